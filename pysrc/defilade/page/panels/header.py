"""The bar along the top."""

from defilade.editor.viewer import Viewer
from defilade.page.fields import Choices
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import button, icon_button, select
from defilade.page.state.host import Host
from defilade.page.state.my_scenes import MyScenes
from defilade.page.state.screen_settings import ScreenSettings
from defilade.render.markup import Markup, joined, shortened, tag
from defilade.rules.catalog import LABELS
from defilade.scene.model import Scene


def header(viewer: Viewer, host: Host, scenes: MyScenes | None, screen: ScreenSettings) -> Markup:
    if scenes is None:
        opener = tag(
            "a",
            icon("external"),
            tag("span", "Open in the editor"),
            id="to-editor",
            href=host.address,
            target="_blank",
            rel="noopener",
            cls="button",
        )
        swap = icon_button("Swap attacker and target", ["swap"], "swap")
        return tag("div", swap, button("Reset", ["reset"], "undo"), opener, cls="island")
    title = tag(
        "h1",
        tag("bdi", viewer.scene.name or "Untitled scene"),
        tag("small", scenes.status, id="save-status", cls="failed" if scenes.trouble else None),
    )
    rules = select(
        rule_choices(viewer.scene),
        viewer.scene.rules.id,
        ["rules"],
        aria_label="Rule set",
        id="rule-set",
        disabled=not viewer.is_gm,
    )
    return joined(
        [
            tag("div", icon_button("Menu", ["dialog", "menu"], "menu"), title, cls="island title"),
            tag(
                "div",
                rules,
                viewer.is_gm and icon_button("Table options", ["dialog", "rules"], "settings"),
                cls="island rules",
            ),
            tag(
                "div",
                bool(screen.window and viewer.is_gm) and _screen(viewer.scene, screen),
                button("Share", ["dialog", "share"], "share", cls="bare share", aria_label="Share"),
                icon_button("Help", ["dialog", "help"], "help", cls="wide-only"),
                cls="island",
            ),
        ]
    )


def _screen(scene: Scene, settings: ScreenSettings) -> Markup:
    """While the players' screen is open, it says whose view they have."""
    whose = shortened(settings.team(scene) or "Nobody", 12)
    name = "What the players' screen shows"
    return button(
        whose, ["dialog", "screen"], "screen", cls="bare share", aria_label=name, title=name
    )


def rule_choices(scene: Scene) -> Choices:
    houses = {r.id: r.house.name for r in (scene.rules, *scene.other_rules) if r.house}
    return [(key, houses.get(key, label)) for key, label in LABELS.items()]
