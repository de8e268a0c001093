"""A whole scene as one picture, with its verdict, a legend and the scene itself inside."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from defilade.formats import links
from defilade.formats.native import used_assets
from defilade.geometry.kernel import boxes_of
from defilade.geometry.plane import Box
from defilade.render import (
    backdrop,
    captions,
    chips,
    overlays,
    ruling,
    samples,
    signs,
    symbols,
    tokens,
)
from defilade.render.layers import Layers
from defilade.render.markup import NOTHING, Markup, joined, num, path, placed, shortened, tag
from defilade.render.plan import Plan, storeys_in_view
from defilade.render.theme import Theme, export_style
from defilade.rules.battlefield import Battlefield
from defilade.rules.judge import attempt_for, verdict_of
from defilade.rules.verdict import Verdict
from defilade.scene.errors import SceneError
from defilade.scene.kinds import KINDS
from defilade.scene.model import Scene
from defilade.scene.storeys import label_of, only_on, opening_storey, picture_on
from defilade.studies.badges import Badge, badges, foes_of

_WIDTH, _TALLEST, _MARGIN = 900, 760, 18
_LARGEST_CHIP = 0.04
_MOST_REASONS = 4
_MARKS = {"contact": "line of contact", "no-contact": "blocked line", "blocker": "what hides it"}


@dataclass(frozen=True)
class Drawing:
    svg: Markup
    alt: str


def picture_of(
    scene: Scene, theme: Theme = "light", inline: str | None = None, storey: str | None = None
) -> Drawing:
    """With `inline`, a prefix for its ids, it is for the page and leans on the page's styles."""
    box = backdrop.extent(scene)
    height = min(_TALLEST, max(300, round(_WIDTH * (box[3] - box[1]) / (box[2] - box[0]))))
    box = _widened(box, _WIDTH / height)
    pixel = (box[2] - box[0]) / _WIDTH
    field, verdict, found = _judged(scene)
    caption, bottom = _caption(field, verdict, found, height, storey)
    alt = alt_text(scene, verdict)
    body = [
        tag("rect", cls="paper", width=_WIDTH, height=bottom),
        tag(
            "svg",
            _map(field, verdict, found, box, pixel, inline or "", storey),
            viewBox=_view(box),
            width=_WIDTH,
            height=height,
        ),
        caption,
    ]
    head = [] if inline else [tag("title", alt), _style(theme, pixel), _carried(scene, storey)]
    size: dict[str, str | int] = {
        "width": _WIDTH,
        "height": bottom,
        "viewBox": f"0 0 {_WIDTH} {bottom}",
    }
    return Drawing(_document([*head, *body], role="img", aria_label=alt, **size), alt)


def bare_map(scene: Scene, width: int, inline: str | None = None) -> Markup:
    """The map alone, about `width` pixels wide. Unless inline, it follows the system's theme."""
    box = backdrop.extent(scene)
    pixel = (box[2] - box[0]) / width
    dark = Markup(f"@media (prefers-color-scheme:dark){{{export_style('dark', pixel)}}}")
    head = [] if inline else [_style("light", pixel), tag("style", dark)]
    body = _map(*_judged(scene), box, pixel, inline or "", opening_storey(scene), endless=True)
    return _document([*head, body], viewBox=_view(box), aria_hidden="true")


def alt_text(scene: Scene, verdict: Verdict | None) -> str:
    names = ", ".join(shortened(token.label, 30) for token in scene.tokens[:8])
    more = f" and {len(scene.tokens) - 8} more" if len(scene.tokens) > 8 else ""
    lead = f"Battle map{f': {shortened(scene.name, 80)}' if scene.name else ''}"
    lead += f", with {names}{more}." if names else "."
    return f"{lead} {ruling.spoken(scene, verdict)}" if verdict else lead


def _judged(scene: Scene) -> tuple[Battlefield, Verdict | None, dict[str, Badge]]:
    field, focus = Battlefield.of(scene), scene.focus
    if focus is None:
        return field, None, {}
    attempt = attempt_for(field, focus.source, focus.target, focus.attack)
    foes = foes_of(field, attempt.actor, focus.target)
    found = badges(field, attempt.actor, attempt.attack, attempt.area, foes)
    return field, verdict_of(attempt.shot) if attempt.chosen else None, found


def _map(
    field: Battlefield,
    verdict: Verdict | None,
    found: Mapping[str, Badge],
    box: Box,
    pixel: float,
    prefix: str,
    storey: str | None,
    endless: bool = False,
) -> Markup:
    scene, focus = field.scene, field.scene.focus
    pixel = min(pixel, _LARGEST_CHIP)
    layers = Layers(prefix, pixel)
    source, target = (focus.source, focus.target) if focus else (None, None)
    layers.storey, here = storey, only_on(scene, storey)
    shown = layers.shown(field, (source, target), found)
    found = {one.id: found[one.id] for one in shown if one.id in found}
    wanted = list(captions.of_the_pair(field, source, target, found.get(target or "")))
    # Nobody can tap a picture to learn a name.
    if not (endless and focus):
        wanted += captions.of_the_rest(field, shown, (source, target))
    words, leaders = layers.labels(wanted, boxes_of([one.space for one in shown]), pixel, box)
    pair = [token for key in (source, target) for token in scene.tokens if token.id == key]
    roles = {focus.source: "attacker", focus.target or "": "target"} if focus else {}
    discs, trimmings = layers.tokens(field, shown, roles, tokens.team_colors(scene))
    plan = Plan(prefix, None if endless else box)
    above = [
        layers.light(field, source),
        layers.sight(field, source),
        plan.heights(field.world, storey),
        layers.areas(field),
    ]
    return joined(
        [
            placed(plan.layer(field.world, storey).values()),
            placed(layers.regions(here).values()),
            symbols.drawn(here.obstacles, scene.grid),
            [placed(layer.values()) for layer in above],
            overlays.marks(verdict.marks if verdict else ()),
            leaders,
            placed(
                discs[f.id] for f in sorted(shown, key=lambda f: not (f.token and f.token.fallen))
            ),
            placed(trimmings.values()),
            len(pair) == 2 and tokens.pointer(*pair),
            [placed(layer.values()) for layer in (layers.badges(field, source, found), words)],
        ]
    )


def _caption(
    field: Battlefield,
    verdict: Verdict | None,
    found: Mapping[str, Badge],
    top: int,
    storey: str | None,
) -> tuple[Markup, int]:
    """The words and the legend, and where they end."""
    scene, rows = field.scene, [("title", field.scene.name or "Battle map")]
    if verdict:
        rows = [
            ("title", ruling.headline(scene, verdict)),
            ("words", f"{verdict.cover_effect}. {ruling.facts(scene, verdict)}."),
            *(("words", reason.text) for reason in verdict.reasons[:_MOST_REASONS]),
        ]
    parts, y = [path(f"M0 {top}h{_WIDTH}", "rule")], top + 10
    for cls, text in rows:
        size = 19 if cls == "title" else 14
        for row in _wrapped(shortened(text, 400), size):
            y += size + 7
            parts.append(tag("text", row, cls=cls, x=_MARGIN, y=y))
    x, y = float(_MARGIN), y + 30
    for sample, words in (*_legend(field, verdict, storey), *_signs(field, found)):
        width = 46 + chips.text_width(words, 12)
        if x + width > _WIDTH - _MARGIN:
            x, y = _MARGIN, y + 26
        parts.append(tag("g", sample, transform=f"translate({num(x + 15)} {y - 4}) scale(22)"))
        parts.append(tag("text", words, cls="small", x=x + 35, y=y))
        x += width
    scale = f"One square is {scene.grid.distance:g} {scene.grid.units}"
    scale = f"{shortened(label_of(scene, storey), 40)}. {scale}" if scene.storeys else scale
    footer = f"{shortened(field.table.label, 60)}. {scale}. Drawn by Defilade."
    parts.append(tag("text", footer, cls="small", x=_MARGIN, y=y + 26))
    return joined(parts), y + 42


def _legend(
    field: Battlefield, verdict: Verdict | None, storey: str | None
) -> Iterator[tuple[Markup, str]]:
    scene = only_on(field.scene, storey)
    if scene.focus and scene.focus.source in field.figures:
        yield path("M-.6-.35h1.2v.7h-1.2Z", "unseen"), "out of sight"
        if any(obstacle.kind == "window" for obstacle in scene.obstacles):
            yield (
                tag("path", d="M-.6-.35h1.2v.7h-1.2Z", fill="url(#weave-untouched)"),
                "seen, not touched",
            )
    for role in dict.fromkeys(mark.role for mark in verdict.marks) if verdict else ():
        if role in _MARKS:
            yield path("M-.5 0h1", role), _MARKS[role]
    kinds = {thing.kind for things in (scene.obstacles, scene.regions) for thing in things}
    for kind in KINDS:
        if kind in kinds:
            yield tag("g", samples.sample(kind), transform="scale(.7)"), KINDS[kind].label
    styles = {symbols.style_of(obstacle, scene.grid) for obstacle in scene.obstacles}
    for style, (top, words) in samples.WALL_HEIGHTS.items():
        if style in styles:
            yield tag("g", samples.sample("wall", top=top), transform="scale(.7)"), words.lower()


def _signs(field: Battlefield, found: Mapping[str, Badge]) -> Iterator[tuple[Markup, str]]:
    table, small = field.table, "scale(.045)"
    for rank in sorted({badge.rank for badge in found.values()}):
        words = shortened(table.grades[rank].label.lower(), 40)
        yield tag("g", signs.grade_sign(rank, table), transform=small), words
    shown = {signs.sight_sign(badge, table) for badge in found.values()}
    shown |= set(map(signs.posture_sign, field.scene.tokens))
    if field.scene.ground or any(figure.feet for figure in field.figures.values()):
        yield tag("g", signs.height_sign("+5"), transform=small), f"height in {field.grid.units}"
    if field.scene.storeys:
        yield tokens.from_afar(tag("circle", cls="team-7", r=0.47), 1), "on another storey"
    for name, (_, words) in signs.SIGNS.items():
        if name in shown:
            yield tag("g", signs.sign(name), transform=small), words.lower()


def _wrapped(text: str, size: int) -> Iterator[str]:
    while text:
        end = len(text)
        while chips.text_width(text[:end], size) > _WIDTH - 2 * _MARGIN:
            space = text.rfind(" ", 0, end)
            end = space if space > 0 else end - 1
        yield text[:end]
        text = text[end:].lstrip()


def _document(content: Sequence[Markup], **attributes: str | int) -> Markup:
    return tag("svg", content, xmlns="http://www.w3.org/2000/svg", cls="defilade", **attributes)


def _style(theme: Theme, pixel: float) -> Markup:
    """What a picture needs to stand alone."""
    return joined(
        [tag("style", Markup(export_style(theme, pixel))), tag("defs", backdrop.weaves())]
    )


def _carried(scene: Scene, storey: str | None) -> Markup:
    """The scene, with the art and the portraits that this storey's view may leave out."""
    keys = used_assets(scene) if scene.storeys else {}
    drawn = {p.hash for key in storeys_in_view(scene, storey) if (p := picture_on(scene, key))}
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
