"""A judged shot in words, and the marks that show it on the map."""

import re
from collections.abc import Iterable, Sequence

from defilade.geometry.kernel import OPAQUE, Body, Face, Line, Shadow, View, hits
from defilade.geometry.limited import seen_from
from defilade.geometry.plane import EPSILON
from defilade.rules.cover.finding import Source
from defilade.rules.cover.measure import is_opaque
from defilade.rules.perception import Cause
from defilade.rules.ruleset import Origin
from defilade.rules.shot import Shot, ShotHooks
from defilade.rules.verdict import Mark, Reason
from defilade.world.distance import length_text

_CLOSE_CALL = 0.03
_MOST_NAMES = 3
_LEAST_WORTH_TELLING = 0.005
_MEASURED = ("measured", "low-obstacle", "capped", "at-hand", "passed-over")
_FINDING = ("hiding", "hidden")
_GIVEN = ("using-cover", "bars", "graded", "wholly-covered", "across")
_LAST_WORDS = ("override", "take-cover")
_OPENING_ARTICLE = re.compile(r"(^|[.] )the ")

_CAUSES = {
    "dim": "{target} is in dim light",
    "dark": "{target} is in darkness",
    "darkness": "The view is through {things}",
    "fog": "The view is through {things}",
    "foliage": "The view is through {things}",
    "mist": "The view is through {things}",
    "thin-smoke": "The view is through {things}",
    "veiled": "{share} of {target} is behind {things}",
    "invisible": "{target} is invisible",
    "blinded": "{attacker} is blinded, and cannot see {target}",
    "no-sight": "Every line of sight ends at {things}",
    "blindsight": "{attacker} perceives {target} by blindsight",
    "darkvision": "{attacker} sees {target} by darkvision",
    "low-light": "{attacker} sees {target} by low-light vision",
}

_SOURCES = {
    "using-cover": "{target} is using {things}, which these rules list as {grade}.",
    "creature": "{things} is in the way and covers {share} of {target}: {grade}.",
    "across": "{attacker} must strike past {things}, which covers {share} of {target}: {grade}.",
    "bars": "The attack passes between {things}: {grade}.",
    "graded": "The GM has graded {things}: {grade}.",
    "wholly-covered": "{target} is wholly behind {things} except when it rises to act: {grade}.",
    "leaning": "{target} leans out, showing only head and weapon hand: {grade}.",
    "return-fire": "{target} has a shot at {attacker}, and cannot take it without showing a "
    "little: {grade}.",
    "override": "The GM has ruled on this pair: {grade}.",
    "own-cover": "{attacker} is close enough to {things} to attack unhindered.",
    "no-line": "Every line that these rules draw is blocked, but a part of {target} can still be "
    "reached: {grade}.",
}


class Explanation:
    def __init__(self, shot: Shot) -> None:
        self.shot, self.found, self.table = shot, shot.found, shot.field.table
        self.survey, self.sources = self.found.survey(), self.found.sources()
        self.view = self.survey.vantage.view
        self._blockers: list[Shadow] = []
        self._sealing: list[Body] = []
        self._sight_line: Line | None = None
        cover, sight = self._cover_reasons(), self._sight_reasons()
        # With no cover to speak of, what cannot be seen is the news.
        unclear = shot.perception.stage or shot.perception.hidden
        self.reasons = (*sight, *cover) if unclear and not self.found.rank else (*cover, *sight)

    def marks(self) -> tuple[Mark, ...]:
        marks = [
            Mark("blocker", (face.a, face.b))
            for shadow in self._blockers
            if isinstance(face := _struck(self.view, shadow), Face)
        ]
        # Clear lines would argue with a grade that something else gives.
        with_lines = [
            source
            for source in self.sources
            if source.lines and not self._is_settled(source)
            if not self.found.rank or any(hit for _, hit in source.lines)
        ]
        if with_lines:
            drawn = max(with_lines, key=lambda s: (s.rank, sum(hit for _, hit in s.lines))).lines
            marks += [_mark("blocked-line" if hit else "clear-line", line) for line, hit in drawn]
        straight = (self.view.eye, self.shot.target.middle)
        if self.found.contact:
            marks.append(_mark("contact", self.found.witness or straight))
        else:
            marks.append(_mark("no-contact", straight))
        if self._sight_line:
            marks.append(_mark("sight", self._sight_line))
        return (*marks, *self.shot.marks)

    def warnings(self) -> tuple[str, ...]:
        return *self._close_calls(), *self._long_reach()

    def _long_reach(self) -> list[str]:
        """Reach belongs to the weapon, so without a stated one this is no refusal."""
        shot = self.shot
        if shot.attack.kind != "melee" or shot.attack.range or not shot.targetable:
            return []
        steps, grid = shot.field.steps_between(shot.attacker, shot.target), shot.field.grid
        if steps <= max(1, ShotHooks.of(self.table.set).reach(shot.ours)):
            return []
        away = length_text(
            min(shot.distance, 2 * grid.distance) if steps == 2 else shot.distance, grid
        )
        return [f"A melee attack on {shot.target.label} needs a reach of {away}."]

    def _close_calls(self) -> tuple[str, ...]:
        measured = [s for s in self.sources if s.rule == "measured"]
        return tuple(
            f"A close call: {percent(source.share)} is covered, and "
            f"{self.table.called(rank)} starts at {percent(start)}."
            for source in measured
            if source.share and not any(s.rule == "override" for s in self.sources)
            for start, rank in self.table.thresholds
            if abs(source.share - start) <= _CLOSE_CALL
            # One that is nearly reached matters only if it would raise the grade.
            and rank >= self.found.rank + (source.share < start - EPSILON)
        )

    def _cover_reasons(self) -> list[Reason]:
        vantage = self.survey.vantage
        reasons = [] if vantage.clear else [self._wholly_behind()]
        # Of those that tie, a rule's last word comes first, and a measurement last.
        for source in [*self.found.added[::-1], *self.survey.sources, *self.survey.ignored]:
            if self._is_settled(source) or (source.rule == "across" and not vantage.clear):
                continue
            if source.rule in _MEASURED:
                source = self._measured(source)
            elif source.rule in ("using-cover", "wholly-covered"):
                shown = self._foremost([s for s in vantage.shadows if s.body in source.bodies])
                source = source._replace(bodies=shown or source.bodies)
            if source.text or source.rule in _SOURCES:
                reasons.append(self._reason(source))
        final = self.shot.grade.id
        reasons.sort(key=lambda r: (r.rule != "override", r.grade != final, r.rule in _MEASURED))
        if not any(reason.grade for reason in reasons):
            text = self._say("Nothing gives {target} cover from {attacker}.", ())
            reasons.insert(0, Reason(text=text, rule="clear", origin="text", grade=final))
        giving = [reason for reason in reasons if reason.grade not in (None, "none")]
        ranks = [self.table.rank(reason.grade or "") for reason in giving]
        apart = len({reason.obstacles for reason in giving}) > 1
        if apart and max(ranks) == self.found.rank and giving[0].rule not in _LAST_WORDS:
            text = "Grades do not add up: only the highest counts."
            reasons.append(Reason(text=text, rule="highest", origin=self.table.origin("highest")))
        return reasons

    def _is_settled(self, source: Source) -> bool:
        """A grade that is given needs no measurement beside it, unless that gives more."""
        return source.rule in (*_MEASURED, "using-cover") and any(
            given.rule in _GIVEN
            and given is not source
            and (source.rule in _MEASURED or given.rank > source.rank)
            and given.rank >= source.rank
            and any(body in source.bodies for body in given.bodies)
            for given in self.sources
        )

    def _wholly_behind(self) -> Reason:
        bodies = self._sealing = self._foremost(self.survey.vantage.shadows)
        if self.survey.peek:
            text = self._say("The rest of {target} is behind {things}.", bodies)
            ids = _ids(bodies)
            return Reason(text=text, rule="mostly-behind", origin="ruling", obstacles=ids)
        if self.found.rank < self.table.last:
            # A rule or the GM has let the attack through, so the wall gives no grade.
            text = self._say("The straight way to {target} is stopped by {things}.", bodies)
            ids = _ids(bodies)
            return Reason(text=text, rule="no-contact", origin="ruling", obstacles=ids)
        where = "any of {attacker}'s viewpoints" if len(self.survey.views) > 1 else "{attacker}"
        text = "{target} is wholly behind {things}, with no clear line from " + where + "."
        if doors := self._deciding_doors():
            text, bodies = "{target} is behind {things}, which is shut.", doors
        said = self._say(text, bodies)
        source = Source("no-contact", self.table.last, bodies, 1.0, origin="text", text=said)
        return self._reason(source)

    def _deciding_doors(self) -> list[Body]:
        """A door that would give a line if it were open is the reason, whatever else is near."""
        solids = self.survey.shapes.where(self.shot.field.stops)
        doors = solids.where(lambda body: body.kind == "door")
        for view in self.survey.views if doors else ():
            if own := view.shadows(doors):
                shadows = view.shadows(solids)
                for door in dict.fromkeys(shadow.body for shadow in own):
                    if view.clear([shadow for shadow in shadows if shadow.body is not door]):
                        return [door]
        return []

    def _measured(self, source: Source) -> Source:
        """With the words for the measure that decides, and only the obstacles that count."""
        stopped = [line for line, hit in source.lines if hit]
        if not stopped and (source.share or 0) < _LEAST_WORTH_TELLING and not source.rank:
            return source
        by_lines = source.rule == "passed-over" or source.by_lines >= max(1, source.rank)
        shapes = self.survey.shapes.of(set(source.bodies))
        shadows = [s for s in self.survey.vantage.shadows if s.body in source.bodies]
        bodies = self._foremost(shadows)
        if by_lines:
            met = (body for line in stopped for _, body in hits(line, shapes))
            bodies = list(dict.fromkeys(met)) or bodies
        text, origin = "{share} of {target} is behind {things}", self._origin(source)
        if source.rule == "passed-over":
            text, origin = "A line to {target} passes over {things}", self.table.origin(source.rule)
        elif by_lines:
            text = (
                _blocked_lines(len(stopped), len(source.lines), self.table.method) + " by {things}"
            )
            origin = self.table.origin("lines") if origin == "ruling" else origin
        elif source.rule == "at-hand":
            text = "{target} is right behind {things}, which covers {share} of it"
        if source.rule == "capped" and source.rank:
            text += ", which gives {grade} at most."
        else:
            text += ": {grade}." if source.rank else ": too little for cover."
        bodies = bodies or list(source.bodies[:1])
        said = self._say(text, bodies, source)
        low = source.rule == "measured" and any(body in self.survey.used for body in bodies)
        return Source(
            "low-obstacle" if low else source.rule,
            source.rank,
            bodies,
            source.share,
            origin=origin,
            text=said,
        )

    def _origin(self, source: Source) -> Origin:
        table, base = self.table, self.table.set
        if source.rule in _MEASURED:
            if [g.share for g in base.grades] != [g.share for g in table.grades]:
                return "house"
            return source.origin if table.method == base.method else "option"
        if source.rule in ("creature", "leaning"):
            rank = getattr(table, source.rule)
            if rank != table.rank(getattr(base, source.rule)):
                return "house"
            return table.origin(source.rule) if source.rank >= rank else "ruling"
        return source.origin

    def _sight_reasons(self) -> list[Reason]:
        reasons = []
        if self.found.sight and not self.found.contact and not self.found.witness:
            opaque = self.survey.shapes.having(OPAQUE)
            for view in self.survey.views:
                if clear := view.clear(view.shadows(seen_from(view.eye, opaque))):
                    self._sight_line = view.witness(clear)
                    break
            text = self._say("There is a line of sight to {target}, but no line of contact.", ())
            reasons.append(Reason(text=text, rule="sight", origin=self.table.origin("sight")))
        # A wall that has been named for breaking contact need not be named again for sight.
        told = self._sealing and not self.found.contact and all(map(is_opaque, self._sealing))
        # The worst comes first, and whether a hider is found before all.
        causes = sorted(
            self.shot.perception.causes, key=lambda c: (c.name not in _FINDING, -c.stage)
        )
        return reasons + [self._cause(c) for c in causes if c.name != "no-sight" or not told]

    def _cause(self, cause: Cause) -> Reason:
        bodies = cause.bodies
        if cause.name == "no-sight":
            opaque = seen_from(self.view.eye, self.survey.shapes.having(OPAQUE))
            bodies = self._foremost(self.view.shadows(opaque))
        stage = self.table.set.stages[cause.stage].label.lower()
        ending = f": {stage}." if cause.stage else "."
        measured = Source(cause.name, 0, share=cause.share)
        text = sentence(cause.text) or self._say(_CAUSES[cause.name] + ending, bodies, measured)
        ids = _ids(bodies)
        return Reason(
            text=text, rule=cause.name, origin=self.table.origin(cause.name), obstacles=ids
        )

    def _foremost(self, shadows: Sequence[Shadow]) -> list[Body]:
        foremost = self.view.foremost(shadows)
        self._blockers += foremost
        return list(dict.fromkeys(shadow.body for shadow in foremost))

    def _reason(self, source: Source) -> Reason:
        template = _SOURCES.get(source.rule, "")
        if source.rule == "using-cover" and source.origin == "ruling":
            template = "{target} is using {things}, which counts as {grade}."
        if source.rule == "creature" and self.table.set.creatures_by_line:
            template = "The line passes through the space of {things}: {grade}."
        if source.rule == "creature" and not source.rank:
            template = "{things} is in the way, but creatures give no cover under these rules."
        return Reason(
            text=sentence(source.text) or self._say(template, source.bodies, source),
            rule=source.rule,
            origin=self._origin(source),
            obstacles=_ids(source.bodies),
            share=None if source.share is None else round(source.share, 6),
            grade=None if source.rule == "own-cover" else self.table.grades[source.rank].id,
        )

    def _say(self, template: str, bodies: Iterable[Body], source: Source | None = None) -> str:
        names = list(dict.fromkeys(self.shot.field.name_of(body) for body in bodies))
        text = template.format(
            attacker=self.shot.attacker.label,
            target=self.shot.target.label,
            things=listed(names) or "obstacles",
            share=percent(source.share or 0) if source else "",
            grade=self.table.called(source.rank) if source else "",
        )
        return sentence(text)


def sentence(text: str) -> str:
    """Names such as "the wall" get a capital where they open a sentence. Others stay as given."""
    return _OPENING_ARTICLE.sub(r"\1The ", text)


def listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(share: float) -> str:
    """0% and 100% are kept for none and all."""
    if share < 1e-9 or share > 1 - 1e-9:
        return f"{share:.0%}"
    return f"{min(99, max(1, round(share * 100)))}%"


def _ids(bodies: Iterable[Body]) -> tuple[str, ...]:
    """One thing may be several bodies, and bare ground is no thing."""
    return tuple(dict.fromkeys(body.id for body in bodies if body.id))


def _blocked_lines(stopped: int, drawn: int, method: str) -> str:
    if method == "center-line":
        return "The line between the centers is blocked"
    if stopped == drawn > 2:
        return f"All {drawn} corner lines are blocked"
    if stopped == drawn:
        return "Every corner line is blocked"
    return f"{stopped} of the {drawn} corner lines {'is' if stopped == 1 else 'are'} blocked"


def _mark(role: str, line: Line) -> Mark:
    return Mark(role, tuple((round(x, 4), round(y, 4)) for x, y, _ in line))


def _struck(view: View, shadow: Shadow) -> Face | None:
    """The stretch of a face that casts the shadow, and a little to each side."""
    face = shadow.caster
    if not isinstance(face, Face):
        return None
    (x, y, _), (ux, uy) = view.eye, view.forward
    parts = []
    for side in (shadow.left, shadow.right):
        dx, dy = ux * view.distance - uy * side, uy * view.distance + ux * side
        at_a, at_b = (dx * (py - y) - dy * (px - x) for px, py in (face.a, face.b))
        parts.append(at_a / (at_a - at_b) if at_a != at_b else 0.5)
    spare = 0.4 / max(0.4, abs(face.b[0] - face.a[0]) + abs(face.b[1] - face.a[1]))
    return face.part(max(0.0, min(parts) - spare), min(1.0, max(parts) + spare))
