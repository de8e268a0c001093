"""The log: its entries, their headings, and making room in it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from defilade.fight.actions import ActionRequest, find_action
from defilade.rules.context import Context
from defilade.rules.explain import Explanation, sentence
from defilade.rules.judge import attempt_for
from defilade.rules.play.actions import ATTACKS, ActionContext
from defilade.rules.play.events import Event
from defilade.scene import edits, limits
from defilade.scene.fight import LogEntry
from defilade.scene.model import Scene


def logged(scene: Scene, lines: Sequence[str], **about: Any) -> Scene:
    """`about` has more fields of the entry.

    The oldest entry with the same readers makes room, so no team can tell how much it is not told.
    """
    about["round"] = scene.turns and scene.turns.round
    entry = edits.make(LogEntry, lines=_cut(lines), **{k: v for k, v in about.items() if v})
    log: list[LogEntry] = [*scene.log, entry]
    alike = [i for i, old in enumerate(log) if _readers(old) == _readers(entry)]
    kept = [i for i in alike if not log[i].dropped]
    if len(kept) > limits.LOG_ENTRIES:
        gone = set(alike).difference(kept[-limits.LOG_ENTRIES :])
        notice = _notice_of([log[i] for i in sorted(gone)])
        log = [
            notice if i == max(gone) else old
            for i, old in enumerate(log)
            if i not in gone - {max(gone)}
        ]
    return scene.model_copy(update={"log": tuple(log)})


def with_event(event: Event, heading: Sequence[str], told: Mapping[str, Sequence[str]]) -> Scene:
    """The event's scene, with the event in its log. `told` has what each team learns of it."""
    return logged(
        event.scene,
        [*heading, *event.lines],
        told={team: _cut(lines) for team, lines in told.items() if lines},
        kind=event.kind,
        attacker=event.attacker,
        real_dice=event.real_dice,
        changes=event.changes,
    )


def heading(context: Context, request: ActionRequest) -> list[str]:
    """Who does what. For an attack, that is its ruling as the map now stands."""
    action = find_action(context.rules.game, request.action)
    if action.id in ("damage", "heal"):
        return []
    attempt = attempt_for(context, request.actor, request.target, request.attack)
    if action not in ATTACKS:
        return [f"{sentence(attempt.actor.label)}: {action.label}"]
    lines = [_casting(attempt)] if attempt.area else []
    if attempt.chosen:
        shot, named = attempt.shot, f" ({request.attack_name})" if request.attack_name else ""
        parties = f"{sentence(shot.attacker.label)} to {shot.target.label}"
        lines.append(f"{parties}: {shot.grade.label}{named}")
        lines += (reason.text for reason in Explanation(shot).reasons[:1])
    return lines


def uses_real_dice(scene: Scene, team: str | None, own: Collection[str] = ()) -> bool:
    """Whether the last attack of one player's `own` tokens did, or else the side's, or anyone's."""
    side = {token.id for token in scene.tokens if token.team == team}
    attacks = [entry for entry in reversed(scene.log) if entry.kind == "attack"]
    ours = [entry for entry in attacks if entry.attacker in side]
    mine = [entry for entry in ours if entry.attacker in own]
    return any(entry.real_dice for entry in (mine or ours or attacks)[:1])


def _casting(attempt: ActionContext) -> str:
    context, area = attempt.context, attempt.area
    assert area
    name = area.name or f"{'an' if area.shape == 'emanation' else 'a'} {area.shape}"
    if (maker := context.figures.get(area.source or "")) is None:
        return sentence(name)
    return f"{maker.label} {'casts' if context.rules.game.genre == 'fantasy' else 'uses'} {name}"


def _cut(lines: Sequence[str]) -> list[str]:
    shown = [line[: limits.NOTES] for line in lines[: limits.LOG_LINES]]
    more = len(lines) - len(shown)
    return [*shown, f"And {more:,} more lines."] if more else shown


def _readers(entry: LogEntry) -> set[str]:
    return {entry.team} if entry.team else set(entry.told)


def _notice_of(gone: Sequence[LogEntry]) -> LogEntry:
    count, readers = sum(entry.dropped or 1 for entry in gone), sorted(_readers(gone[-1]))
    line = "1 older entry was" if count == 1 else f"{count:,} older entries were"
    lines = [f"{line} dropped to make room."]
    told = dict.fromkeys(readers, lines) or None
    return edits.make(LogEntry, lines=lines, round=gone[-1].round, dropped=count, told=told)
