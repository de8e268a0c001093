"""Putting an everyday thing or a creature on the map, in one step."""

from itertools import count

from defilade.editor import landing, placing, reshaping
from defilade.editor.snapping import tidy
from defilade.editor.viewer import Viewer
from defilade.geometry.frames import Frame
from defilade.geometry.kernel import ring
from defilade.geometry.plane import Box, Point, middle_of
from defilade.scene import edits, limits
from defilade.scene.creatures import CREATURES
from defilade.scene.everyday import EVERYDAY, Everyday
from defilade.scene.icons import icons, suggested_icon
from defilade.scene.kinds import REGION_KINDS
from defilade.scene.model import Obstacle, Region, Scene, Token, teams
from defilade.scene.unconfirmed import confirmed
from defilade.scene.words import SIZES, unnumbered

# In squares.
_STRETCH = 3
# How far out the points of one lobe of a bush are.
_LOBE = (0.8, 0.96, 1, 0.96)


def add_thing(viewer: Viewer, look: str, view: Box) -> Obstacle | Region:
    """Add it by the target, or else near the middle of the `view`, and select it."""
    thing, grid = EVERYDAY[look], viewer.scene.grid
    feet = grid.to_book_feet(grid.distance)
    size = (_STRETCH, 0.0) if thing.form == "line" else (thing.length / feet, thing.width / feet)
    frame = landing.by_the_target(viewer, *size) or landing.on_free_ground(
        viewer, middle_of([view[:2], view[2:]]), *size
    )
    fields = {
        "kind": thing.kind,
        "points": list(map(tidy, _outline(thing, frame))),
        "top": round(grid.from_feet(thing.height), 9),
        "storey": viewer.storey,
    }
    new: Obstacle | Region
    if thing.kind in REGION_KINDS:
        new = edits.make(Region, id=viewer.fresh_id("r"), name=f"the {thing.label}", **fields)
    else:
        filled = thing.form != "line"
        new = edits.make(Obstacle, id=viewer.fresh_id("w"), look=look, filled=filled, **fields)
    viewer.commit(reshaping.added(viewer.scene, new))
    viewer.select([new.id])
    return new


def add_creature(viewer: Viewer, name: str, view: Box, how_many: int = 1) -> list[Token]:
    """Add some of any name, and select them. The first on a map is to attack the next."""
    scene = viewer.scene
    size = SIZES[CREATURES[name].size if name in CREATURES else "medium"]
    foe = scene.tokens[0] if len(scene.tokens) == 1 else None
    at = None
    if foe and foe.storey == viewer.storey:
        at = landing.facing(viewer, foe, size, upright=view[3] - view[1] > view[2] - view[0])
    x, y = at or landing.on_free_ground(viewer, middle_of([view[:2], view[2:]]), size, size).center
    token = edits.make(
        Token,
        id=viewer.actor_id(),
        name=name,
        x=x,
        y=y,
        size=size,
        team=_team(scene, name, how_many),
        icon=suggested_icon(name),
    )
    tokens = _copies(viewer, viewer.world.set_down(token), how_many)
    viewer.commit(reshaping.added(scene, *tokens))
    if foe:
        viewer.aim(viewer.source or foe.id, tokens[0].id)
    elif viewer.source is None:
        viewer.aim(tokens[0].id, None)
    viewer.select((token.id for token in tokens), picked=how_many > 1)
    return tokens


def add_copies(viewer: Viewer, token: Token, how_many: int) -> list[Token]:
    """Add more like it, round it, and select them."""
    token = edits.revise(confirmed(token), name=unnumbered(token.label))
    tokens = _copies(viewer, token, how_many)
    viewer.commit(reshaping.added(viewer.scene, *tokens))
    viewer.select((token.id for token in tokens), picked=True)
    return tokens


def _copies(viewer: Viewer, token: Token, how_many: int) -> list[Token]:
    """Each has a number, but for the first of its name if that comes alone."""
    taken, stem = {one.label for one in viewer.scene.tokens}, token.label[: limits.TEXT - 10]
    numbered = (f"{stem} {number}" for number in count(2 if stem in taken else 1))
    names = (name for name in numbered if name not in taken)
    is_first = how_many == 1 and taken.isdisjoint((stem, f"{stem} 1"))
    tokens = [
        edits.revise(token, id=viewer.actor_id(), name=stem if is_first else next(names))
        for _ in range(how_many)
    ]
    is_free = how_many == 1 and viewer.world.find(token.id) is None
    return tokens if is_free else placing.placed(viewer.context, tokens, placing.NEW)


def _outline(thing: Everyday, frame: Frame) -> list[Point]:
    if thing.form == "line":
        return [frame.at(-1, 0), frame.at(1, 0)]
    if thing.kind not in REGION_KINDS:
        return frame.outline(thing.form == "round")
    # A region has no drawing but its outline, so that is a leafy one.
    bumps = enumerate(ring((0, 0), 1, 32))
    return [frame.at(u * _LOBE[i % 4], v * _LOBE[i % 4]) for i, (u, v) in bumps]


def _team(scene: Scene, name: str, how_many: int) -> str | None:
    """The first two are foes. A later one joins the last of its name, of its sort, or of all.

    It never joins the party unasked, since the players would then see what it sees. Nor does one
    side take in both monsters and people while there is no other.
    """
    others = [token for token in scene.tokens if not scene.party or token.team != scene.party]
    names = {token.id: token.label.rstrip("0123456789 ") for token in others}
    alike = [token for token in others if names[token.id] == name]
    akin = [token for token in others if _is_monster(names[token.id]) == _is_monster(name)]
    if len(scene.tokens) < 2 or not others or (not akin and len(teams(scene)) == 1):
        is_foe = scene.tokens or (how_many > 1 and _is_monster(name))
        sides = ("Red", "Blue", "Green") if is_foe else ("Blue", "Red")
        return next(side for side in sides if side not in {scene.party, *teams(scene)})
    return (alike or akin or others)[-1].team


def _is_monster(name: str) -> bool:
    if name in CREATURES:
        return "monster" in CREATURES[name].words.split()
    icon = suggested_icon(name)
    return icon is not None and icons()[icon].group == "monsters"
