"""The pages of the sheet, which is empty while it is folded."""

from typing import get_args

from defilade.page.panels import sheet
from defilade.page.panels.play_bar import play_bar
from defilade.page.state.layout import Tab
from tests.page.driver import Parsed


def every_page(ui):
    """The markup that each tab would show now, with Attack's Roll. The page is left as it was."""
    layout, card, pages = ui.app.layout, ui.app.card, []
    before = layout.tab, layout.expanded, card.wants_dice
    card.wants_dice = True
    for tab in get_args(Tab):
        layout.open(tab)
        pages.append(sheet.details(ui.app) + (play_bar(card) if tab == "attack" else ""))
    layout.tab, layout.expanded, card.wants_dice = before
    return pages


def all_markup(ui):
    """What is on the screen, and what any tab would add."""
    return " ".join([*ui.regions.values(), *every_page(ui)])


def all_text(ui):
    return " ".join(Parsed(all_markup(ui)).text.split())
