"""Reports, warnings and errors. While a dialog is open they are shown in it."""

from collections.abc import Iterable

from defilade.page.panels.widgets import button, icon_button, row
from defilade.page.state.notices import Notices
from defilade.render.markup import Content, Markup, joined, tag


def notices(state: Notices, in_dialog: bool) -> Markup:
    return joined(
        tag(
            "div",
            tag(
                "div",
                (tag("p", line) for line in notice.lines),
                cls="lines",
                tabindex=0 if len(notice.lines) > 3 else None,
            ),
            notice.kind != "tip" and icon_button("Dismiss", ["dismiss", key], "close"),
            bool(notice.actions) and row(button(*action) for action in notice.actions),
            cls=f"notice {notice.kind}",
            role="alert" if notice.kind == "error" else "status",
            id=f"notice-{key}",
        )
        for key, notice in state.shown.items()
        if not (in_dialog and key in ("report", "tip", "update", "art"))
    )


def standing_notice(element_id: str, lines: Iterable[Content], answers: Content) -> Markup:
    """One that follows from the page's state, and stays until that changes."""
    words = tag("div", (tag("p", line) for line in lines), cls="lines")
    buttons = answers and row(answers)
    return tag("div", words, buttons, cls="notice", role="status", id=element_id)
