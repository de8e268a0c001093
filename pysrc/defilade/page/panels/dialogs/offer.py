"""Picking among the scenes or floors of a file."""

from defilade.page.app import App
from defilade.page.fields import FormField
from defilade.page.panels.widgets import aside, button, field, row
from defilade.render.markup import Content


def body(app: App) -> Content:
    offered, ticked = app.arrivals.offered, app.arrivals.ticked
    scenes = sum(not choice.floor_of for choice in offered)
    return [
        aside("Each one that you open becomes a scene of its own."),
        [
            field(
                FormField(
                    "",
                    (choice.name or f"Scene {i + 1}")
                    + ", with all its storeys" * bool(choice.whole),
                    "flag",
                ),
                i in ticked,
                ["tick", i],
            )
            for i, choice in enumerate(offered)
        ],
        row(
            button("Open the ticked ones", ["open-ticked", False], cls="primary"),
            scenes > 1 and button(f"Open all {scenes}", ["open-ticked", True]),
        ),
    ]
