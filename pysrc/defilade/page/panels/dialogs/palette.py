"""The Add dialog: everything that can be put on the map, each with its drawing."""

import re
from collections.abc import Iterable
from functools import cache

from defilade.editor.tools.area import AREAS
from defilade.editor.tools.draw import PRESETS
from defilade.editor.tools.light import CONES, LIGHTS
from defilade.page import catalog
from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import aside, button, face, field, search, section, sent
from defilade.page.state.layout import MOST_AT_ONCE
from defilade.page.state.recent import recent
from defilade.render import backdrop
from defilade.render.markup import Content, Markup, circle, joined, path, tag
from defilade.render.samples import everyday_sample, sample
from defilade.render.tokens import NO_TEAM
from defilade.scene.creatures import CREATURES
from defilade.scene.everyday import EVERYDAY
from defilade.scene.icons import suggested_icon
from defilade.scene.kinds import KINDS
from defilade.scene.model import Token

# Where a key is not its icon's name.
_ICONS = {"line": "beam", "roster": "party", "trace": "wall"}
_LONGEST_NAME = 60


def body(app: App) -> Content:
    if not app.viewer.is_gm:
        return [_actions(app, ["ruler"]), _group(app, "Area effects", AREAS)]
    (typed, how_many), entry = _asked_for(app), FormField("count", "How many", "number")
    seeking = search("Search things, creatures and tools", app.layout.search, ["search"])
    counting = field(entry, how_many, ["how-many"], data_live=sent(["how-many"]))
    found = _found(app, typed) if typed.strip() else _everything(app)
    return [tag("div", seeking, counting, id="asking"), found]


def _asked_for(app: App) -> tuple[str, int]:
    """What is sought, and how many. A search may say, as in "8 skeletons"."""
    found = re.fullmatch(r"\s*([0-9]{1,2})\s*x?\s+(\S.*)", app.layout.search)
    if found and 1 <= int(found[1]) <= MOST_AT_ONCE:
        return found[2].removesuffix("s") if int(found[1]) > 1 else found[2], int(found[1])
    return app.layout.search, app.layout.how_many


def _everything(app: App) -> Content:
    rules = app.viewer.context.rules.game
    lead = catalog.LEADS[rules.genre]
    tiles = catalog.entries().keys() - catalog.ACTIONS.keys()
    return [
        _actions(app, [key for key in catalog.ACTIONS if _is_offered(app, key)]),
        _group(app, "Recent", [key for key in recent(app.host) if key in tiles]),
        _group(app, f"For {rules.name}", lead),
        [
            _group(app, title, [key for key in keys if key not in lead])
            for title, keys in catalog.GROUPS.items()
        ],
    ]


def _found(app: App, typed: str) -> Content:
    if keys := [key for key in catalog.search(typed) if _is_offered(app, key)]:
        return _group(app, "Found", keys)
    name = " ".join(typed.split())[:_LONGEST_NAME]
    name = name[0].upper() + name[1:]
    how_many = _asked_for(app)[1]
    words = [_face(name), tag("bdi", _times(name, how_many))]
    tile = button(words, ["add", name, how_many], aria_label=name)
    return [
        aside("Nothing here has that name. Add it as a token?"),
        tag("div", tile, cls="palette"),
    ]


def _is_offered(app: App, key: str) -> bool:
    if key == "paste":
        return app.clipboard is not None
    return key != "trace" or bool(backdrop.art(app.viewer.here))


def _actions(app: App, keys: Iterable[str]) -> Markup:
    return tag("div", (_tile(key, key == app.hand.tool.name) for key in keys), cls="palette-tools")


def _group(app: App, title: str, keys: Iterable[str]) -> Content:
    how_many = _asked_for(app)[1]
    tiles = [_tile(key, key == app.hand.tool.name, how_many) for key in keys]
    return bool(tiles) and section(title, tag("div", tiles, cls="palette"))


def _tile(key: str, in_hand: bool, how_many: int = 1) -> Markup:
    label, command, _ = catalog.entries()[key]
    pressed = in_hand if command[0] == "tool" else None
    picture = _face(key) if key in CREATURES else _picture(key)
    words = label
    if key in CREATURES:
        command, words = [*command, how_many], _times(label, how_many)
    return button([picture, words], command, pressed=pressed, aria_label=label)


def _times(name: str, how_many: int) -> str:
    return f"{how_many} \N{MULTIPLICATION SIGN} {name}" if how_many > 1 else name


@cache
def _picture(key: str) -> Markup:
    if key in EVERYDAY:
        return _symbol(everyday_sample(key))
    if key in LIGHTS:
        return _lamp(key)
    if key in KINDS or key in PRESETS:
        return _symbol(sample(**PRESETS.get(key, {"kind": key})))
    return icon(_ICONS.get(key, key))


def _face(name: str) -> Markup:
    """Not cached, since the icons may arrive after the dialog is first opened."""
    token = Token(id="sample", x=0, y=0, icon=suggested_icon(name))
    return face(token, name[:1], NO_TEAM, {})


def _symbol(content: Markup) -> Markup:
    return tag("svg", content, cls="defilade symbol", viewBox="-1 -.7 2 1.4", aria_hidden="true")


def _lamp(name: str) -> Markup:
    if name in CONES:
        beams = [path(f"M-.7 0l{far}-{far / 2.5:g}v{far / 1.25:g}Z", "shine") for far in (1, 1.5)]
        return _symbol(joined([beams, beams, path(circle((-0.7, 0), 0.12), "lamp")]))
    glows = [path(circle((0, 0), 0.2 + squares * 0.04), "shine") for squares in LIGHTS[name]]
    return _symbol(joined([glows, glows, path(circle((0, 0), 0.12), "lamp")]))
