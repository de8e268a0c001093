"""The bar along the top."""

from defilade.page.app import App
from defilade.page.fields import Choices
from defilade.page.panels.icons import icon
from defilade.page.panels.widgets import button, icon_button, select
from defilade.render.markup import Markup, joined, tag
from defilade.rules.catalog import LABELS


def header(app: App) -> Markup:
    editor = app.editor
    if app.embedded:
        opener = tag(
            "a",
            icon("external"),
            tag("span", "Open in the editor"),
            id="to-editor",
            href=app.address,
            target="_blank",
            rel="noopener",
            cls="button",
        )
        return tag("div", button("Reset", ["reset"], "undo"), opener, cls="island")
    status = app.autosave.status if app.autosave else ""
    title = tag(
        "h1",
        tag("bdi", editor.scene.name or "Untitled scene"),
        tag("small", status, id="save-status", cls="failed" if status == "Not saved" else None),
    )
    rules = select(
        rule_choices(app), editor.scene.rules.id, ["rules"], aria_label="Rule set", id="rule-set"
    )
    return joined(
        [
            tag("div", icon_button("Menu", ["dialog", "menu"], "menu"), title, cls="island title"),
            tag(
                "div",
                rules,
                icon_button("Table options", ["dialog", "rules"], "settings"),
                cls="island rules",
            ),
            tag(
                "div",
                button("Share", ["dialog", "share"], "share", cls="bare share", aria_label="Share"),
                icon_button("Help", ["dialog", "help"], "help", cls="wide-only"),
                cls="island",
            ),
        ]
    )


def rule_choices(app: App) -> Choices:
    scene = app.editor.scene
    houses = {r.id: r.house.name for r in (scene.rules, *scene.other_rules) if r.house}
    return [(key, houses.get(key, label)) for key, label in LABELS.items()]
