"""What the GM should know about a players' copy before handing it out."""

from itertools import permutations

from defilade.players.answers import MOST_ASKED
from defilade.players.copies import Copy, secret_terrain
from defilade.players.walls import is_disguised
from defilade.rules.explain import listed
from defilade.rules.shot import take_shot
from defilade.scene import edits
from defilade.scene.model import Scene, blank_scene
from defilade.world.terrain import Terrain

_MOST_NAMED = 6


def cautions(stored: Scene, copy: Copy, team: str | None) -> list[str]:
    found = [_about_terrain(stored, copy), _about_lights(stored, copy), _about_doors(stored, copy)]
    if team is None:
        here = copy.field.figures
        out = [t.label for t in stored.tokens if t.id not in here and not t.secret]
        unseen = [t.label for t in copy.scene.tokens if t.invisible]
        found += [
            _about(out, "Left out, as hiding undetected: {}. Choose their team to show them."),
            _about(unseen, "Readers will see {}, invisible. Choose a team, or mark them secret."),
        ]
    elif len(copy.field.figures) > MOST_ASKED:
        found.append(
            f"Among so many tokens, only the {MOST_ASKED} nearest to the shot are sure to keep "
            "their cover from what stands on unexplored ground."
        )
    return [words for words in found if words]


def _about(names: list[str], words: str) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return words.format(listed(names[:_MOST_NAMED] + more)) if names else ""


def _about_terrain(stored: Scene, copy: Copy) -> str:
    secrets, field = secret_terrain(stored), copy.field
    if not secrets:
        return ""
    lead = "Secret walls and clouds are left out, so readers"
    advice = "Only a secret door is drawn as a wall."
    if len(field.figures) > MOST_ASKED:
        return f"{lead} may get other answers than you. {advice}"
    ids = field.world.fresh_ids("secret")
    whole = field.at(edits.add(copy.scene, *(edits.revise(s, id=next(ids)) for s in secrets)))
    bare = edits.amend(blank_scene(), grid=stored.grid, storeys=stored.storeys)
    index = Terrain.of(edits.add(bare, *secrets)).index
    for a, b in permutations(field.figures.values(), 2):
        if index.near(a.center, b.center, max(a.size, b.size) + 1):
            ours, theirs = (take_shot(one, a, b) for one in (whole, field))
            if (ours.grade, ours.stage) != (theirs.grade, theirs.stage):
                return f"{lead} get another answer than you for {a.label} to {b.label}. {advice}"
    return ""


def _about_lights(stored: Scene, copy: Copy) -> str:
    world = copy.field.world
    ids = world.fresh_ids("secret")
    lights = (edits.revise(light, id=next(ids)) for light in stored.lights if light.secret)
    lit = world.at(edits.add(copy.scene, *lights))
    figures = world.figures.values() if lit is not world else ()
    darker = [f.label for f in figures if lit.light_on(f) != world.light_on(f)]
    return _about(darker, "Secret lights are left out, so readers have less light on {}.")


def _about_doors(stored: Scene, copy: Copy) -> str:
    """One across a passage, say, has no wall's line to vanish into."""
    ends = {door.points[0]: door.points[-1] for door in filter(is_disguised, stored.obstacles)}
    walls = [(o.points[0], o.points[-1]) for o in copy.scene.obstacles] if ends else []
    alone = sum(ends.get(a) == b or ends.get(b) == a for a, b in walls)
    words = (
        f"Secret doors that continue no wall: {alone}. Each shows as a short wall, which readers "
        "may suspect. Move it into the line of a room's wall."
    )
    return words if alone else ""
