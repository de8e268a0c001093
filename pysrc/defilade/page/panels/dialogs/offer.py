"""Picking among the scenes or floors of a file."""

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, field, row
from defilade.render.markup import Content


def body(app: App) -> Content:
    offer = app.offer
    return [
        aside("Each one that you open becomes a scene of its own."),
        [
            field(
                FormField("", choice.name or f"Scene {i + 1}", "flag"),
                i in offer.picked,
                ["pick", i],
            )
            for i, choice in enumerate(offer.choices)
        ],
        row(
            button("Open the ticked ones", ["open-picked", False], cls="primary"),
            button(f"Open all {len(offer.choices)}", ["open-picked", True]),
        ),
    ]
