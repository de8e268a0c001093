"""A scene as one picture, with its verdict, a legend and the scene itself inside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Literal, NamedTuple

from defilade.analysis.badges import Badge, badges, foes_of
from defilade.formats import links
from defilade.formats.native import used_assets
from defilade.geometry.kernel import boxes_of
from defilade.geometry.plane import Box
from defilade.players.copies import Copy
from defilade.render import (
    backdrop,
    captions,
    chips,
    fog,
    icon_shapes,
    markings,
    overlays,
    ruling,
    symbols,
    tokens,
)
from defilade.render.dashes import cut_dashes, window_for
from defilade.render.framing import box_of
from defilade.render.layers import Layers
from defilade.render.legend import legend
from defilade.render.markup import NOTHING, Markup, joined, num, placed, shortened, tag
from defilade.render.plan import Plan, storeys_in_view
from defilade.render.theme import Theme, export_style
from defilade.rules.context import Context
from defilade.rules.judge import attempt_for, verdict_of
from defilade.rules.verdict import Verdict
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene, Token
from defilade.scene.steps import at_step, caption_of, moves_to
from defilade.scene.storeys import find_storey, only_on, opening_storey, picture_on
from defilade.world.stacks import placement_of, unstacked

WIDTHS = 300, 4000
# Up to this width a picture is laid out pixel for pixel. A wider one gets sharper, up to twice.
_USUAL_WIDTH = 900
_TALLEST, _FLATTEST = 1.25, 1 / 3
_LARGEST_CHIP = 0.04


@dataclass(frozen=True)
class Drawing:
    svg: Markup
    alt: str


class Cropping(NamedTuple):
    """What a picture takes in, and how many pixels wide it is. `step` counts from 0."""

    part: Box | Literal["map", "fight"] = "map"
    width: int = _USUAL_WIDTH
    step: int | None = None


class Sheet(NamedTuple):
    """A picture that is ready to be drawn: of the scene `shown`, with `carried` inside.

    The map's `box` fills `size`, in pixels before the picture is scaled to its `width`. A step has
    words that are `told`, and the `moves` that led to it.
    """

    carried: Scene
    shown: Scene
    storey: str | None
    box: Box
    size: tuple[int, int]
    width: int
    told: str
    moves: Sequence[tuple[Token, Token]]

    @property
    def alt(self) -> str:
        return _with_caption(self.told, alt_text(self.shown, judged(self.shown)[1]))


def picture_of(
    whole: Scene,
    theme: Theme = "light",
    inline: str | None = None,
    storey: str | None = None,
    cropping: Cropping | None = None,
) -> Drawing:
    """A picture with all of the scene in it, whatever it shows. To hand one out, see exports.py."""
    return drawing_of(sheet_of(whole, storey, cropping or Cropping()), theme, inline)


def sheet_of(whole: Scene, storey: str | None, cropping: Cropping) -> Sheet:
    """Lay a picture out. A step is on its attacker's storey, unless another is named."""
    part, width, step = cropping
    scene = whole if step is None else at_step(whole, step)
    if step is not None and storey is None:
        storey = opening_storey(scene)
    storey = storey if find_storey(scene, storey) else None
    box = box_of(whole, part, step is not None) if isinstance(part, str) else part
    across = min(width, max(_USUAL_WIDTH, width // 2))
    tallest = _TALLEST if isinstance(part, tuple) else 0.845
    shape = min(tallest, max(_FLATTEST, (box[3] - box[1]) / (box[2] - box[0])))
    height = round(across * shape)
    box = _widened(box, across / height)
    moves = [] if step is None else list(moves_to(whole, step))
    return Sheet(whole, scene, storey, box, (across, height), width, _told(whole, step), moves)


def drawing_of(sheet: Sheet, theme: Theme = "light", inline: str | None = None) -> Drawing:
    """Draw it. With `inline`, a prefix for its ids, it is for the page and needs its styles."""
    whole, scene, storey, box, (across, height), width, told, moves = sheet
    pixel = (box[2] - box[0]) / across
    context, verdict, found = judged(scene)
    caption, bottom = legend(context, verdict, found, height, storey, across, told)
    if any(icon_shapes.worn_by(token, scene.assets) for token in scene.tokens):
        credit, bottom = _icon_credit(bottom, across)
        caption = joined([caption, credit])
    alt = _with_caption(told, alt_text(scene, verdict))
    trails = markings.trails(moves, storey)
    drawn = _map(context, verdict, found, box, pixel, inline or "", storey, trails=trails)
    body = [
        tag("rect", cls="paper", width=across, height=bottom),
        tag("svg", drawn, viewBox=_view(box), width=across, height=height),
        caption,
    ]
    head = (
        []
        if inline
        else [
            tag("title", alt),
            _style(theme, pixel, scene),
            _carried(whole, _art_in_view(scene, storey)),
        ]
    )
    size: dict[str, str | int] = {
        "width": width,
        "height": round(bottom * width / across),
        "viewBox": f"0 0 {across} {bottom}",
    }
    return Drawing(_document([*head, *body], role="img", aria_label=alt, **size), alt)


def bare_map(scene: Scene, width: int, inline: str | None = None) -> Markup:
    """The map alone, about `width` pixels wide.

    Unless inline, it stands in for the page's first frame: it follows the system's theme, and has
    no icons yet.
    """
    if not inline:
        plain = tuple(token.model_copy(update={"icon": None}) for token in scene.tokens)
        scene = scene.model_copy(update={"tokens": plain})
    box = backdrop.extent(scene)
    pixel = (box[2] - box[0]) / width
    dark = Markup(f"@media (prefers-color-scheme:dark){{{export_style('dark', pixel)}}}")
    head = [] if inline else [_style("light", pixel, scene), tag("style", dark)]
    body = _map(*judged(scene), box, pixel, inline or "", opening_storey(scene), endless=True)
    return _document([*head, body], viewBox=_view(box), aria_hidden="true")


def _icon_credit(top: int, across: int) -> tuple[Markup, int]:
    """The last lines under a picture that has icons, and their bottom."""
    credit = icon_shapes.SHORT_CREDIT
    letters = int(len(credit) * (across - 36) / chips.text_width(credit, 12))
    rows = wrap(credit, letters, break_on_hyphens=False)
    lines = (tag("text", row, cls="small", x=18, y=top + 16 * i) for i, row in enumerate(rows))
    return tag("g", tag("desc", icon_shapes.CREDIT), lines), top + 16 * len(rows)


def _told(scene: Scene, step: int | None) -> str:
    if step is None:
        return ""
    return f"Step {step + 1} of {len(scene.steps)}. {caption_of(scene, step)}".strip()


def _with_caption(told: str, alt: str) -> str:
    return f"{told.rstrip('.')}. {alt}" if told else alt


def alt_text(scene: Scene, verdict: Verdict | None) -> str:
    names = ", ".join(shortened(token.label, 30) for token in scene.tokens[:8])
    more = f" and {len(scene.tokens) - 8} more" if len(scene.tokens) > 8 else ""
    lead = f"Battle map{f': {shortened(scene.name, 80)}' if scene.name else ''}"
    lead += f", with {names}{more}." if names else "."
    return f"{lead} {ruling.spoken(scene, verdict)}" if verdict else lead


def judged(scene: Scene) -> tuple[Context, Verdict | None, dict[str, Badge]]:
    """The verdict on the scene's own shot, and the attacker's badges for the other foes."""
    context, focus = Context.of(scene), scene.focus
    if focus is None:
        return context, None, {}
    attempt = attempt_for(context, focus.source, focus.target, focus.attack)
    foes = foes_of(context, attempt.actor, focus.target)
    found = badges(context, attempt.actor, attempt.attack, attempt.area, foes)
    return context, verdict_of(attempt.shot) if attempt.chosen else None, found


def _map(
    context: Context,
    verdict: Verdict | None,
    found: Mapping[str, Badge],
    box: Box,
    pixel: float,
    prefix: str,
    storey: str | None,
    endless: bool = False,
    trails: Markup = NOTHING,
) -> Markup:
    scene, focus = context.scene, context.scene.focus
    pixel = min(pixel, _LARGEST_CHIP)
    layers = Layers(prefix, pixel)
    source, target = (focus.source, focus.target) if focus else (None, None)
    layers.storey, here = storey, only_on(scene, storey)
    shown = layers.shown(context, (source, target), found)
    layers.placements = placements = unstacked(shown)
    found = {one.id: found[one.id] for one in shown if one.id in found}
    wanted = list(captions.of_the_pair(context, source, target, found.get(target or "")))
    # Nobody can tap a picture to learn a name.
    if not (endless and focus):
        wanted += captions.of_the_rest(context, shown, (source, target))
    taken = boxes_of([one.space for one in shown]) + markings.taken(here.markings, pixel)
    plan = Plan(prefix, None if endless else box)
    taken += plan.taken(context.world, storey)
    words, leaders = layers.labels(wanted, taken, pixel, box)
    pair = [token for key in (source, target) for token in scene.tokens if token.id == key]
    roles = {focus.source: "attacker", focus.target or "": "target"} if focus else {}
    discs, trimmings = layers.tokens(context, shown, roles, tokens.team_colors(scene))
    lying = sorted(shown, key=lambda one: not (one.token and one.token.fallen))
    from_below = [*(one.id for one in lying if one.id not in placements), *placements]
    arrows, notes = layers.markings(here)
    unexplored, gloom = layers.fog(None if scene.audience is None else Copy.as_handed_out(context))
    above = [
        layers.light(context, source),
        layers.sight(context, source),
        plan.heights(context.world, storey),
        gloom,
    ]
    overlaid = joined(placed(layer.values()) for layer in above)
    whole = joined(
        [
            placed(plan.layer(context.world, storey).values()),
            placed(unexplored.values()),
            placed(layers.regions(context, here).values()),
            symbols.drawn(here.obstacles, scene.grid),
            tag("g", overlaid, clip_path=f"url(#{prefix}known)") if unexplored else overlaid,
            placed(layers.areas(context).values()),
            overlays.marks(verdict.marks if verdict else ()),
            leaders,
            trails,
            placed(arrows.values()),
            placed(discs[key] for key in from_below),
            placed(trimmings.values()),
            len(pair) == 2 and tokens.pointer(*(placement_of(one, placements) for one in pair)),
            [
                placed(layer.values())
                for layer in (layers.badges(context, source, found), words, notes)
            ],
        ]
    )
    return cut_dashes(whole, window_for(box))


def _document(content: Sequence[Markup], **attributes: str | int) -> Markup:
    return tag("svg", content, xmlns="http://www.w3.org/2000/svg", cls="defilade", **attributes)


def _style(theme: Theme, pixel: float, scene: Scene) -> Markup:
    """What a picture needs to stand alone."""
    return joined(
        [
            tag("style", Markup(export_style(theme, pixel))),
            tag("defs", backdrop.weaves(), scene.audience is not None and fog.clouds()),
        ]
    )


def _art_in_view(scene: Scene, storey: str | None) -> set[str]:
    return {p.hash for key in storeys_in_view(scene, storey) if (p := picture_on(scene, key))}


def _carried(scene: Scene, drawn: set[str]) -> Markup:
    """The scene, with the portraits and the art that this picture may leave out."""
    keys = used_assets(scene) if scene.storeys or scene.steps else {}
    rest = [tag("image", data_key=k, href=url) for k, url in keys.items() if k not in drawn]
    try:
        code = tag("metadata", links.pack(scene), id="defilade-scene")
        return joined([code, bool(rest) and tag("defs", rest)])
    except SceneError:
        # Too large for a link. The picture is still worth having.
        return NOTHING


def _widened(box: Box, aspect: float) -> Box:
    left, top, right, bottom = box
    wider = max(0, (bottom - top) * aspect - (right - left)) / 2
    taller = max(0, (right - left) / aspect - (bottom - top)) / 2
    return left - wider, top - taller, right + wider, bottom + taller


def _view(box: Box) -> str:
    return " ".join(map(num, (box[0], box[1], box[2] - box[0], box[3] - box[1])))
