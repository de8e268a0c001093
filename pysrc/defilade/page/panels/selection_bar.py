"""The bar for whatever is selected."""

from defilade.page.app import App
from defilade.page.panels.token_bar import edit_button, token_bar
from defilade.page.panels.widgets import button
from defilade.render.markup import NOTHING, Markup, tag
from defilade.scene.everyday import noun_for
from defilade.scene.model import Area, Light, Marking, Obstacle, Region, Terrace, Thing, Token


def selection_bar(app: App) -> Markup:
    viewer = app.viewer
    chosen = [thing for thing in viewer.chosen if viewer.may_move(thing)]
    if not chosen or (viewer.implied and not (viewer.acting or app.device)):
        return NOTHING
    if token := viewer.lone_token:
        return token_bar(app.card, token, app.layout)
    turns = viewer.is_gm and all(isinstance(thing, Obstacle | Region) for thing in chosen)
    removes = viewer.is_gm or all(isinstance(thing, Area) for thing in chosen)
    parts = [
        edit_button(title_of(chosen), app.layout),
        turns and button("Turn", ["turn"], "turn", cls="stacked"),
        viewer.is_gm and button("Duplicate", ["duplicate"], "duplicate", cls="stacked"),
        removes and button("Delete", ["delete"], "delete", cls="stacked"),
    ]
    return tag("div", parts, cls="island", id="selection-bar", role="group", aria_label="Selected")


def title_of(things: list[Thing]) -> str:
    """What they are, in a word or two."""
    first = things[0]
    runs = {(one.run or one.id) if isinstance(one, Terrace) else one.id for one in things}
    if len(runs) > 1:
        noun = "tokens" if all(isinstance(one, Token) for one in things) else "things"
        return f"{len(things):,} {noun}"
    if isinstance(first, Token):
        return first.label
    if isinstance(first, Obstacle | Region):
        name = (first.name or noun_for(first)).removeprefix("the ")
        return name[:1].upper() + name[1:]
    if isinstance(first, Marking):
        return "Label" if len(first.points) == 1 else "Arrow"
    if isinstance(first, Light):
        return "Light"
    return (first.shape if isinstance(first, Area) else first.kind or "terrace").capitalize()
