"""The turn order, and the log."""

import random

from defilade.editor.rights import Right
from defilade.fight import initiative, turns
from defilade.page.app import App
from defilade.page.commands.attacks import without_trial_area
from defilade.page.commands.handler import Commands, Entered, Handler, needing
from defilade.page.fields import blank_to_none
from defilade.render.ruling import log_text
from defilade.scene import edits, limits
from defilade.scene.model import Scene, find_token
from defilade.scene.steps import of_a_turn, with_step


def next_turn(app: App) -> None:
    viewer, card = app.viewer, app.card
    scene = _recorded(app, initiative.with_order(app.document.context))
    passed = [find_token(scene, key) for key, _ in turns.coming(scene)[:-1]]
    # In most games one of the party at 0 has a save to make.
    down = [one.label for one in passed if one.hp == 0 and one.team and one.team == scene.party]
    app.hand.take()
    receipt = app.books.next_turn(without_trial_area(app, scene))
    viewer.aim(viewer.acting or viewer.source, None)
    viewer.select_attacker()
    card.clear()
    app.notices.dismiss("report")
    skipped = [f"{name} is down, and is passed over." for name in down if viewer.is_gm]
    card.show(receipt._replace(lines=[*skipped, *receipt.lines]))
    app.layout.cursor = None
    if app.studies.mode == "stands":
        app.studies.choose(None)
    if app.layout.tab in ("edit", "shot") or not turns.is_running(scene):
        app.layout.expanded = False
    if viewer.acting:
        app.host.ask("reveal", viewer.context.figures[viewer.acting].center)


def _next_turn_right(app: App) -> Right:
    return Right.PLAY if app.viewer.may_end_turn else Right.EDIT


def _recorded(app: App, scene: Scene) -> Scene:
    """With a step for the turn that is ending, if the fight is being recorded."""
    wanted = app.viewer.acting and turns.turns_of(scene).recorded
    if not wanted or len(scene.steps) >= limits.STEPS:
        return scene
    return with_step(scene, of_a_turn(app.viewer.focused(scene)))


def _with_order(app: App) -> Scene:
    return initiative.with_order(app.viewer.context)


def _initiative(app: App, token_id: str, value: Entered) -> None:
    scene = _with_order(app)
    for key in initiative.sharing_with(scene, find_token(scene, token_id)):
        scene = turns.with_initiative(scene, key, blank_to_none(value))
    app.viewer.commit(scene)


def _roll_initiative(app: App) -> None:
    outcome = initiative.rolled(app.viewer.context, random.Random(random.getrandbits(48)))
    if outcome.lines:
        app.viewer.commit(outcome.scene, outcome.lines)


def _copies_share(app: App, share: bool) -> None:
    """Those that already have an initiative take that of the first of them."""
    scene = _with_order(app)
    scene = edits.amend(
        scene, turns=edits.revise(turns.turns_of(scene), copies_share=share or None)
    )
    done = set[str]()
    for turn in turns.turns_of(scene).order:
        if turn.initiative is not None and turn.token not in done:
            copies = initiative.sharing_with(scene, find_token(scene, turn.token))
            done.update(copies)
            for key in (key for key in copies if key != turn.token):
                scene = turns.with_initiative(scene, key, turn.initiative)
    app.viewer.commit(scene)


def _reorder(app: App, token_id: str, place: int) -> None:
    app.viewer.commit(turns.moved(_with_order(app), token_id, place))


def _join(app: App, token_id: str) -> None:
    scene = _with_order(app)
    app.viewer.commit(turns.joined(scene, [find_token(scene, token_id).id]))


def _leave(app: App, token_id: str) -> None:
    scene = _with_order(app)
    app.viewer.commit(turns.left(scene, find_token(scene, token_id).id))


def _end_fight(app: App) -> None:
    app.viewer.commit(edits.amend(_recorded(app, app.viewer.scene), turns=None))


def _find(app: App, token_id: str) -> None:
    token = find_token(app.viewer.scene, token_id)
    app.viewer.select([token.id])
    app.host.ask("reveal", (token.x, token.y))


def _copy_log(app: App) -> None:
    app.host.ask("copy", log_text(app.viewer.scene), "The log is copied.")


def _clear_log(app: App) -> None:
    app.viewer.commit(edits.amend(app.viewer.scene, log=()))


COMMANDS: Commands = {
    **needing(Right.LOOK, {"find": _find, "copy-log": _copy_log}),
    "next-turn": Handler(_next_turn_right, next_turn),
    **needing(
        Right.EDIT,
        {
            "initiative": _initiative,
            "roll-initiative": _roll_initiative,
            "copies-share": _copies_share,
            "reorder": _reorder,
            "join-turns": _join,
            "leave-turns": _leave,
            "end-fight": _end_fight,
            "clear-log": _clear_log,
        },
    ),
}
