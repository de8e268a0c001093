"""Above the tools: the drafts of a picture's walls, and then the gaps in them."""

from defilade.editor.tools.gaps import GapsTool
from defilade.editor.tools.trace import TraceTool
from defilade.formats.imported import counted
from defilade.geometry.plane import Box, distance_to_segment
from defilade.page.app import App
from defilade.page.panels.widgets import button, icon_button, segments
from defilade.render import backdrop, drafts
from defilade.render.markup import Content, Markup, joined, num, tag
from defilade.tracer.drafts import Draft

_MODES = ("wall", "Wall"), ("floor", "Floor"), ("region", "Region")
_GAP_KINDS = ("wall", "Wall"), ("door", "Door"), ("opening", "Opening")


def trace_bar(app: App, tool: TraceTool) -> Markup:
    state, picture = app.tracing, app.viewer.here.picture
    previews = picture and [
        _preview(app, draft, tool.region or picture.box, draft is state.chosen)
        for draft in state.drafts
    ]
    chosen = state.chosen
    if not state.done:
        words: Content = [tag("b", "Tracing\N{HORIZONTAL ELLIPSIS}"), " ", tool.hint]
    elif chosen and chosen.segments:
        advice = "No wall shows there, so draw it later." if _was_missed(tool) else tool.hint
        words = [tag("b", "Only a draft."), " Yellow is a door." * bool(chosen.doors), " ", advice]
    else:
        words = state.problem or [tag("b", "No new walls found."), " ", tool.hint]
    controls = [
        segments("What a tap marks", _MODES, tool.mode, ["trace-mode"]),
        button(
            "Accept", ["accept-draft"], cls="primary", disabled=not (state.done and tool.drafted)
        ),
        icon_button("Stop tracing", ["tool", "select"], "close"),
    ]
    return joined(
        [
            bool(previews) and tag("div", previews, cls="island", id="drafts"),
            _bar(words, controls, busy=not state.done),
        ]
    )


def _was_missed(tool: TraceTool) -> bool:
    last = [tap.at for tap in tool.taps[-1:] if tap.kind == tool.mode == "wall"]
    return any(all(distance_to_segment(at, *line) > 0.5 for line in tool.drafted) for at in last)


def _preview(app: App, draft: Draft, box: Box, is_chosen: bool) -> Markup:
    left, top, right, bottom = box
    view = " ".join(map(num, (left, top, right - left, bottom - top)))
    content = backdrop.art(app.viewer.here), drafts.draft(draft.walls, draft.doors)
    drawn = tag("svg", content, cls="defilade", viewBox=view, aria_hidden="true")
    return button([drawn, draft.name], ["pick-draft", draft.name], pressed=is_chosen)


def gaps_bar(tool: GapsTool) -> Markup:
    """One line of words and one of buttons, even on a phone."""
    done = icon_button("Done", ["tool", "select"], "close")
    if tool.searching:
        return _bar(tag("b", "Looking for gaps\N{HORIZONTAL ELLIPSIS}"), done, busy=True)
    if tool.current is None:
        loose = f"Rings mark {counted(len(tool.loose), 'loose wall end~')}."
        words = [tag("b", "No gaps left."), bool(tool.loose) and f" {loose}"]
        return _bar(words, button("Done", ["tool", "select"], cls="primary"))
    count = len(tool.alike)
    if tool.at_a_hairline:
        what, why = "hairline gap~", "Sight and shots slip through."
        close = "Close all" if count > 1 else "Close it"
        answers = [
            button(close, ["close-gap", "wall", True], cls="primary"),
            button("Leave open", ["close-gap", "opening"]),
            count > 1 and button("Next", ["next-gap"]),
        ]
    else:
        what, why = "wide gap~", tool.hint
        answers = [button(words, ["close-gap", kind]) for kind, words in _GAP_KINDS]
        answers.append(count > 1 and button("All walls", ["close-gap", "wall", True]))
    return _bar([tag("b", counted(count, what), "."), " ", why], [answers, done])


def _bar(words: Content, controls: Content, busy: bool = False) -> Markup:
    said = tag("p", words, role="status")
    return tag(
        "div", said, tag("div", controls), cls="island", id="tracing", aria_busy=str(busy).lower()
    )
