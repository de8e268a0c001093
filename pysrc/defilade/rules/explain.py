"""A judged shot in words, and the marks that show it on the map."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from defilade.geometry.kernel import OPAQUE, Body, Face, Line, Shadow, View, hits
from defilade.geometry.limited import seen_from
from defilade.geometry.plane import EPSILON
from defilade.rules.close_calls import close_calls
from defilade.rules.cover.measure import is_opaque
from defilade.rules.cover.result import Source
from defilade.rules.perception import Cause
from defilade.rules.schema import Origin
from defilade.rules.shot import Shot
from defilade.rules.stages import LIGHT, STAGES
from defilade.rules.verdict import Mark, Reason
from defilade.world.distance import length_text

_MOST_NAMES = 3
# Three short lines on a phone.
_LONGEST = 99
_LEAST_WORTH_TELLING = 0.005
_MEASURED = ("measured", "low-obstacle", "capped", "at-hand", "passed-over")
_FINDING = ("hiding", "hidden")
_GIVEN = ("using-cover", "bars", "graded", "wholly-covered", "across", "standing-in")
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
    "devils-sight": "{attacker} sees {target} by Devil's Sight",
    "truesight": "{attacker} sees {target} by truesight",
    "see-invisible": "{target} is invisible, but {attacker} sees the invisible",
    "too-far": "{target} is farther than {attacker} can see",
    "driven-back": "A stronger light drives back {things}",
}

_NOT_COVER = {
    "dim": "Dim light makes {target} harder to see, but gives no cover.",
    "dark": "Darkness hides {target}, but gives no cover.",
    "invisible": "{target} is invisible, but that gives no cover.",
    "see-invisible": "{target} is invisible, but that gives no cover.",
    "too-far": "{target} is too far off to see, but that gives no cover.",
    "blinded": "{attacker} is blinded, but that gives {target} no cover.",
    "no-sight": "{target} is out of sight behind {things}, but that gives no cover.",
    **dict.fromkeys(
        ("darkness", "fog", "foliage", "mist", "thin-smoke", "veiled"),
        "{target} is obscured by {things}, but that gives no cover.",
    ),
}

_SOURCES = {
    "using-cover": "{target} is using {things}, which these rules list as {grade}.",
    "creature": "{things} is in the way, and a creature gives {grade}.",
    "across": "{attacker} must strike past {things} between them: {grade}.",
    "bars": "The attack passes between {things}: {grade}.",
    "graded": "The GM has graded {things}: {grade}.",
    "wholly-covered": "{target} is behind {things}, and shows only when it acts: {grade}.",
    "leaning": "{target} is leaning out from cover, which counts as {grade}.",
    "return-fire": "{target} cannot shoot at {attacker} without showing a little: {grade}.",
    "override": "The GM has ruled on this pair: {grade}.",
    "own-cover": "{attacker} is close enough to {things} to attack unhindered.",
    "no-line": "Every corner line is blocked, but part of {target} can be reached: {grade}.",
}

_RAISED = "{share} of {target} is behind {things}: {grade}, and not the usual {usual}."
_LOWERED = "Only {share} of {target} is behind {things}: {grade}, and not the usual {usual}."
_CAPPED = "{target} is behind {things}, which can give no more than {grade}."


class Explanation:
    def __init__(self, shot: Shot) -> None:
        self.shot, self.found, self.rules = shot, shot.found, shot.context.rules
        self.detail, self.sources = self.found.detail(), self.found.sources()
        self.view = self.detail.vantage.view
        self._blockers: list[Shadow] = []
        self._sealing: list[Body] = []
        self._sight_line: Line | None = None
        # The measurements that have a sentence.
        self._measures: list[Source] = []
        self.reasons = (*self._cover_reasons(), *self._sight_reasons())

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
        return (*dict.fromkeys(marks), *self.shot.marks)

    def warnings(self) -> tuple[str, ...]:
        close = (
            f"A close call: {percent(share, [start])} is covered, and "
            f"{self.rules.called(rank)} starts at {percent(start)}."
            for share, start, rank in close_calls(self.shot, self._measures)
        )
        return *close, *self._long_reach()

    def _long_reach(self) -> list[str]:
        """Reach belongs to the weapon, so without a stated one this is no refusal."""
        shot = self.shot
        if shot.attack.kind != "melee" or shot.attack.range or not shot.targetable:
            return []
        steps, grid = shot.context.steps_between(shot.attacker, shot.target), shot.context.grid
        if steps <= max(1, self.rules.reach(shot.attacker.token)):
            return []
        away = length_text(
            min(shot.distance, grid.from_squares(2)) if steps == 2 else shot.distance, grid
        )
        return [f"A melee attack on {shot.target.label} needs a reach of {away}."]

    def _cover_reasons(self) -> list[Reason]:
        """The first says why the grade is what it is."""
        final, reasons = self.shot.grade.id, self._each_source()
        overruling = {s.rule for s in self.found.added if s.final or s.rule == "take-cover"}
        reasons.sort(
            key=lambda r: (r.grade != final, r.rule not in overruling, r.rule in _MEASURED)
        )
        if not any(reason.grade == final for reason in reasons):
            reasons.insert(0, self._nothing_gives_cover())
        if self.found.rank == self.rules.last:
            return [reason for reason in reasons if reason.grade == final]
        if overruling:
            return [
                _overruled(r, reasons[0])
                if r.grade not in (None, final) and (r.grade != "none" or r.rule in overruling)
                else r
                for r in reasons
            ]
        giving = [reason for reason in reasons if reason.grade not in (None, "none")]
        if len({(reason.obstacles, reason.grade) for reason in giving}) > 1:
            text = "Grades do not add up: only the highest counts."
            reasons.append(Reason(text=text, rule="highest", origin=self.rules.origin("highest")))
        return reasons

    def _each_source(self) -> list[Reason]:
        """The latest rule first, since it has the last word."""
        vantage = self.detail.vantage
        reasons = [] if vantage.clear else [self._wholly_behind()]
        for source in [*self.found.added[::-1], *self.detail.sources, *self.detail.ignored]:
            if self._is_settled(source) or (source.rule == "across" and not vantage.clear):
                continue
            if source.rule in _MEASURED:
                self._measures.append(source)
                source = self._measured(source)
            elif source.rule in ("using-cover", "wholly-covered"):
                shown = self._foremost([s for s in vantage.shadows if s.body in source.bodies])
                source = source._replace(bodies=shown or source.bodies)
            if source.text or source.rule in _SOURCES:
                reasons.append(self._reason(source))
        return reasons

    def _nothing_gives_cover(self) -> Reason:
        """What hides the target is named, since that is what a table would take for cover."""
        causes = [c for c in self.shot.perception.causes if c.stage and c.name in _NOT_COVER]
        text = self._say("Nothing gives {target} cover from {attacker}.", ())
        if worst := max(causes, key=lambda cause: cause.stage, default=None):
            text = self._say(_NOT_COVER[worst.name], self._hiders(worst))
        return Reason(text=text, rule="clear", origin="text", grade=self.shot.grade.id)

    def _is_settled(self, source: Source) -> bool:
        """A grade that is given needs no measurement beside it, unless that gives more."""
        if source.rule == "using-cover" and any(
            other.listed is not None and set(other.bodies) & set(source.bodies)
            for other in self.sources
        ):
            # The measurement that overrules the name tells of both.
            return True
        return source.rule in (*_MEASURED, "using-cover") and any(
            given.rule in _GIVEN
            and given is not source
            and (source.rule in _MEASURED or given.rank > source.rank)
            and given.rank >= source.rank
            and any(body in source.bodies for body in given.bodies)
            for given in self.sources
        )

    def _wholly_behind(self) -> Reason:
        bodies = self._sealing = self._foremost(self.detail.vantage.shadows)
        if self.detail.peek:
            text = self._say("The rest of {target} is behind {things}.", bodies)
            ids = _ids(bodies)
            return Reason(text=text, rule="mostly-behind", origin="ruling", obstacles=ids)
        if self.found.rank < self.rules.last:
            # A rule or the GM has let the attack through, so the wall gives no grade.
            text = self._say("The straight way to {target} is stopped by {things}.", bodies)
            ids = _ids(bodies)
            return Reason(text=text, rule="no-contact", origin="ruling", obstacles=ids)
        text = "{target} is wholly behind {things}, with no line of contact from {attacker}."
        if doors := self._deciding_doors():
            text, bodies = "{target} is behind {things}, which is shut.", doors
        said = self._say(text, bodies)
        source = Source("no-contact", self.rules.last, bodies, 1.0, origin="text", text=said)
        return self._reason(source)

    def _deciding_doors(self) -> list[Body]:
        """A door that would give a line if it were open is the reason, whatever else is near."""
        solids = self.detail.shapes.where(self.shot.context.stops)
        doors = solids.where(lambda body: body.kind == "door")
        for view in self.detail.views if doors else ():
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
        if source.listed is not None:
            return self._unusual(source, source.listed)
        by_lines = source.rule == "passed-over" or source.by_lines >= max(1, source.rank)
        shapes = self.detail.shapes.of(set(source.bodies))
        shadows = [s for s in self.detail.vantage.shadows if s.body in source.bodies]
        bodies = self._foremost(shadows)
        if by_lines:
            met = (body for line in stopped for _, body in hits(line, shapes))
            bodies = list(dict.fromkeys(met)) or bodies
        origin = self._origin(source)
        if source.rule == "passed-over":
            origin = self.rules.origin(source.rule)
        elif by_lines and origin == "ruling":
            origin = self.rules.origin("lines")
        text = self._by_lines(source) if by_lines else self._by_share(source)
        bodies = bodies or list(source.bodies[:1])
        said = self._say(text, bodies, source)
        low = source.rule == "measured" and any(body in self.detail.used for body in bodies)
        return Source(
            "low-obstacle" if low else source.rule,
            source.rank,
            bodies,
            source.share,
            origin=origin,
            text=said,
        )

    def _unusual(self, source: Source, listed: int) -> Source:
        """With the words for a named obstacle that hides far more or far less than usual."""
        shadows = [s for s in self.detail.vantage.shadows if s.body in source.bodies]
        bodies = self._foremost(shadows) or source.bodies[:1]
        said = self._say(_RAISED if source.rank > listed else _LOWERED, bodies, source)
        return Source("unusual-share", source.rank, bodies, source.share, text=said)

    def _by_lines(self, source: Source) -> str:
        stopped, drawn = sum(hit for _, hit in source.lines), len(source.lines)
        if source.rule == "passed-over":
            return "A line to {target} passes over {things}: {grade}."
        if source.rule == "capped":
            return _CAPPED
        if self.rules.method == "center-line":
            return "The line between the centers is blocked by {things}: {grade}."
        verb = "is" if stopped == 1 else "are"
        count = f"{stopped} of the {drawn} corner lines {verb} blocked by {{things}}"
        on_hexes = self.shot.context.grid.type.startswith("hex")
        if self.rules.rank_of_lines(stopped, on_hexes) > source.rank:
            return count + ", but too much of {target} shows: {grade}."
        if stopped == drawn:
            return "Every corner line is blocked by {things}, but {target} still shows: {grade}."
        return count + ": {grade}."

    def _by_share(self, source: Source) -> str:
        """A share is printed only where it is in its grade's range, or with the reason why not."""
        if source.rule == "capped":
            return _CAPPED
        if source.rule == "at-hand":
            return "{target} is right behind {things}: that close, {share} covered is {grade}."
        if not source.rank:
            start = percent(self.rules.thresholds[0][0])
            ending = "to count" if self.found.rank else f"for cover, which starts at {start}"
            return "Only {share} of {target} is behind {things}: too little " + ending + "."
        if source.share == 1:
            return _SOURCES["wholly-covered"]
        return "{share} of {target} is behind {things}: {grade}."

    def _origin(self, source: Source) -> Origin:
        rules = self.rules
        if source.rule in _MEASURED:
            origin = rules.origin("measured")
            if origin != "house" and rules.method != rules.game.measure.method:
                return "option"
            return origin if source.origin == "ruling" else source.origin
        if source.rule in ("creature", "leaning"):
            usual = rules.creature if source.rule == "creature" else rules.leaning
            origin = rules.origin(source.rule)
            return origin if source.rank >= usual or origin == "house" else "ruling"
        return source.origin

    def _sight_reasons(self) -> list[Reason]:
        reasons = []
        if self.found.sight and not self.found.contact and not self.found.witness:
            opaque = self.detail.shapes.having(OPAQUE)
            for view in self.detail.views:
                if clear := view.clear(view.shadows(seen_from(view.eye, opaque))):
                    self._sight_line = view.witness(clear)
                    break
            text = self._say("There is a line of sight to {target}, but no line of contact.", ())
            reasons.append(Reason(text=text, rule="sight", origin=self.rules.origin("sight")))
        # A wall that has been named for breaking contact need not be named again for sight.
        told = self._sealing and not self.found.contact and all(map(is_opaque, self._sealing))
        # The worst comes first, and whether a hider is found before all.
        causes = sorted(
            self.shot.perception.causes, key=lambda c: (c.name not in _FINDING, -c.stage)
        )
        return reasons + [self._cause(c) for c in causes if c.name != "no-sight" or not told]

    def _hiders(self, cause: Cause) -> Sequence[Body]:
        if cause.name != "no-sight":
            return cause.bodies
        opaque = seen_from(self.view.eye, self.detail.shapes.having(OPAQUE))
        return self._foremost(self.view.shadows(opaque))

    def _cause(self, cause: Cause) -> Reason:
        bodies, options = self._hiders(cause), self.rules.options
        stage = _literal(self.rules.stages[cause.stage].label.lower())
        template = _CAUSES.get(cause.name, "") + (f": {stage}." if cause.stage else ".")
        if cause.share is not None:
            heavy = options.heavily_from / 100
            if cause.share >= heavy - EPSILON and STAGES[cause.stage] == LIGHT:
                template = f"Most of {{target}} is behind {{things}}: {stage} at worst."
            template = template.replace("{share}", percent(cause.share, [heavy]))
        text = sentence(cause.text) or self._say(template, bodies)
        ids = _ids(bodies)
        return Reason(
            text=text, rule=cause.name, origin=self.rules.origin(cause.name), obstacles=ids
        )

    def _foremost(self, shadows: Sequence[Shadow]) -> list[Body]:
        foremost = self.view.foremost(shadows)
        self._blockers += foremost
        return list(dict.fromkeys(shadow.body for shadow in foremost))

    def _reason(self, source: Source) -> Reason:
        template = _SOURCES.get(source.rule, "")
        if source.rule == "using-cover" and source.origin == "ruling":
            template = "{target} is using {things}, which counts as {grade}."
        if source.rule == "creature":
            template = self._creature(source.rank)
        return Reason(
            text=sentence(source.text) or self._say(template, source.bodies, source),
            rule=source.rule,
            origin=self._origin(source),
            obstacles=_ids(source.bodies),
            share=None if source.share is None else round(source.share, 6),
            grade=None if source.rule == "own-cover" else self.rules.grades[source.rank].id,
        )

    def _creature(self, rank: int) -> str:
        if not rank:
            return "{things} is in the way, but creatures give no cover under these rules."
        if name := self.rules.game.creature_cover_name:
            return f"{{things}} gives {{target}} {_literal(name)}: {{grade}}."
        if rank < self.rules.creature:
            return "{things} is only a little in the way: {grade}."
        if rank > self.rules.creature:
            return "{things} is in the way, and so large a creature gives {grade}."
        return _SOURCES["creature"]

    def _say(self, template: str, bodies: Iterable[Body], source: Source | None = None) -> str:
        names = list(dict.fromkeys(self.shot.context.name_of(body) for body in bodies))
        starts = [start for start, _ in self.rules.thresholds]
        words = {
            "attacker": self.shot.attacker.label,
            "target": self.shot.target.label,
            "share": percent(source.share or 0, starts) if source else "",
            "grade": self.rules.called(source.rank) if source else "",
            "usual": self.rules.called(source.listed or 0) if source else "",
        }
        text = template.format(things=listed(names) or "obstacles", **words)
        if len(text) > _LONGEST and len(names) > 1:
            text = template.format(things=f"{names[0]} and more", **words)
        return sentence(text)


def sentence(text: str) -> str:
    """Names such as "the wall" get a capital where they open a sentence. Others stay as given."""
    return _OPENING_ARTICLE.sub(r"\1The ", text)


def listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(share: float, thresholds: Iterable[float] = ()) -> str:
    """0% and 100% are kept for none and all, and a share is not rounded up to a threshold."""
    if share < 1e-9 or share > 1 - 1e-9:
        return f"{share:.0%}"
    unreached = [round(start * 100) - 1 for start in thresholds if share < start - EPSILON]
    return f"{max(1, min(99, round(share * 100), *unreached))}%"


def _literal(text: str) -> str:
    """A game's own words, made safe to put in a template."""
    return text.replace("{", "{{").replace("}", "}}")


def _overruled(reason: Reason, by: Reason) -> Reason:
    """Marks a grade that a rule or the GM has replaced, so that it does not seem to stand."""
    note = "without Take Cover" if by.rule == "take-cover" else "set aside here"
    return replace(reason, text=f"{reason.text.removesuffix('.')} ({note}).")


def _ids(bodies: Iterable[Body]) -> tuple[str, ...]:
    """One thing may be several bodies, and bare ground is no thing."""
    return tuple(dict.fromkeys(body.id for body in bodies if body.id))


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
