"""The rule behind a reason: what it says, its numbers, whose it is and how to change it."""

from typing import Literal, NamedTuple

from defilade.rules.active import ActiveRules
from defilade.rules.cover.grading import LEEWAY, grader_for
from defilade.rules.explain import percent
from defilade.rules.schema import Origin
from defilade.rules.senses import SENSES, reach, sight_limit
from defilade.rules.shot import Shot
from defilade.rules.verdict import Reason
from defilade.scene.kinds import KINDS
from defilade.world.distance import feet_text

Where = Literal["game", "thing", "attacker", "target", "override"]


class Rule(NamedTuple):
    """Plain text. `threshold` is empty if no number decides it, and `where` is where to change it.

    That is the Game dialog, the obstacle, one of the two tokens, or the GM's override.
    """

    statement: str
    threshold: str
    whose: str
    change: str
    where: Where


class _Change(NamedTuple):
    words: str
    where: Where


_OVERRIDE = _Change("The GM can set another grade for these two with the override.", "override")
_UNDO_OVERRIDE = _Change("The GM can clear the override, or pick another grade.", "override")
_MEASURING = _Change(
    "Under Game, choose how cover is judged, or change a copy of the game.", "game"
)
_HOUSE = _Change("Under Game, a copy of the game can give it another grade.", "game")
_CREATURES = _Change("Under Game, turn cover from creatures off, or change a copy.", "game")
_OPTION = _Change("An option under Game changes this.", "game")
_THING = _Change("Select the obstacle, and under Edit change its height or what it Gives.", "thing")
_GIVES = _Change("Select the obstacle, and under Edit change what it Gives.", "thing")
_HAZE = _Change("Select what is in the way, and move it or change its height under Edit.", "thing")
_STANCE = _Change("Select the target, and change its stance.", "target")
_SENSES = _Change("Select the attacker, and change its senses under Edit.", "attacker")
_ATTACKER = _Change("Select the attacker, and change this under Edit.", "attacker")
_TARGET = _Change("Select the target, and change this under Edit.", "target")
_ACTION = _Change("Select the target, and end it with one of that token's actions.", "target")

_BY_METHOD = {
    "share": "Cover goes by how much of the target is behind an obstacle, seen from {viewpoint}.",
    "lines": "Cover goes by how much of the target is behind an obstacle, or by how many lines to "
    "the corners of its space are blocked, whichever gives more.",
    "center-line": "The target has cover if an obstacle blocks the line between the two centers, "
    "or covers enough of it.",
}
_NO_CONTACT = "A target that no straight line can reach from {viewpoint} has {last}."
_HAZY = "Looking through {kind} leaves a target {stage}, but gives it no cover."
_OTHER_SENSE = "A creature that targets by {kind} needs no sight of what that sense reaches."

_RULES: dict[str, tuple[str, _Change]] = {
    "clear": (
        "Only something solid between the two gives cover, and what merely hides gives none.",
        _OVERRIDE,
    ),
    "highest": ("Of several sources of cover, only the best one counts.", _OVERRIDE),
    "measured": ("{method}", _MEASURING),
    "low-obstacle": ("{method}", _THING),
    "at-hand": (
        "An obstacle within {reach} of the target gives cover more easily than a distant one, "
        "even if lines at eye height pass over it.",
        _THING,
    ),
    "across": (
        "A low obstacle between two neighbors covers each from the other, as seen from the "
        "middle of the attacker's space.",
        _THING,
    ),
    "capped": (
        "An obstacle with a grade of its own gives no more than that. One that the rules list "
        "gives more only if it hides far more than usual.",
        _GIVES,
    ),
    "passed-over": ("A line that passes over an obstacle on its way gives {grade}.", _THING),
    "using-cover": (
        "A target within {reach} behind this kind of obstacle ({kinds}) has {grade}, unless "
        "far more or far less of it is hidden than usual.",
        _GIVES,
    ),
    "unusual-share": (
        "A listed grade is for a person who stands behind the obstacle at its usual height, on "
        "level ground. With far more or far less hidden than that, the share gives the grade.",
        _THING,
    ),
    "standing-in": (
        "A target in a doorway or a dug trench has the grade that is listed for a doorframe or a "
        "trench, however it was drawn.",
        _HOUSE,
    ),
    "creature": ("A creature in the way gives {creature}, however much it hides.", _CREATURES),
    "bars": ("Bars let attacks and sight through, and give {grade} at any distance.", _HOUSE),
    "graded": (
        "An obstacle that the GM has graded gives that grade to any attack that crosses it.",
        _GIVES,
    ),
    "wholly-covered": (
        "A target that fights from behind cover must show itself to act, so it has {grade} "
        "until it is Ducked.",
        _STANCE,
    ),
    "leaning": ("A target that is leaning out from behind a wall has {grade}.", _STANCE),
    "return-fire": (
        "Whoever could shoot you can be shot by you, with {grade}, unless they are Ducked.",
        _STANCE,
    ),
    "mostly-behind": (
        "A target that looks out from behind a wall can be attacked where it shows.",
        _STANCE,
    ),
    "no-line": (
        "Blocked lines alone never make {last}: while any part of the target can be reached, it "
        "has {grade} at most.",
        _MEASURING,
    ),
    "no-contact": (_NO_CONTACT, _THING),
    "own-cover": ("An attacker shoots over or through low cover that is right beside it.", _THING),
    "override": ("The GM's grade for a pair is final, wherever the two move.", _UNDO_OVERRIDE),
    "wraps": ("A blast that goes round corners leaves a target in its radius {grade}.", _OVERRIDE),
    # Rules that only some games have.
    "take-cover": (
        "Take Cover makes standard cover greater, gives standard cover beside an obstacle, and "
        "gives a prone target greater cover from ranged attacks.",
        _ACTION,
    ),
    "shield": ("A shield gives {grade} from attacks on the side that it faces.", _TARGET),
    "blanket": ("A prone target under a ballistic blanket has the cover the GM grants.", _TARGET),
    "ignores-cover": ("Areas and suppressing fire ignore all cover short of {last}.", _OPTION),
    "anti-tank": ("An anti-tank weapon ignores all cover short of {last}.", _OVERRIDE),
    "training": ("Ranged Weapons Training of 4 or more lowers cover by one grade.", _ATTACKER),
    "penetration": (
        "A penetrating round ignores an obstacle's cover, and loses its hardness in damage.",
        _Change("Select the obstacle, and change its hardness under Edit.", "thing"),
    ),
    "low-object": ("A Low Object gives {grade} to a creature that shares its square.", _GIVES),
    # Sight.
    "sight": ("Something clear and solid, such as glass, stops attacks but not sight.", _GIVES),
    "no-sight": ("A target that no line of sight reaches is {stage}.", _HAZE),
    "veiled": (
        "Smoke, haze or a curtain obscures a target by how much of it is hidden, and gives no "
        "cover.",
        _OPTION,
    ),
    **dict.fromkeys(("darkness", "fog", "foliage", "mist", "thin-smoke"), (_HAZY, _HAZE)),
    "dim": ("A target in dim light is {stage}, unless a sense makes up for it.", _SENSES),
    "dark": ("A target with no light on it is {stage}, unless a sense makes up for it.", _SENSES),
    "invisible": ("An invisible target is {stage}, unless a sense makes up for it.", _TARGET),
    "blinded": ("To a blinded attacker every target is {stage}, except by blindsight.", _ATTACKER),
    "blindsight": ("Blindsight perceives all in range to which it has line of contact.", _SENSES),
    "darkvision": ("Darkvision sees dim light as bright, and darkness as {dark} light.", _SENSES),
    "low-light": ("Low-light vision sees dim light as bright.", _SENSES),
    "devils-sight": ("Devil's Sight sees plainly in darkness, magical or not.", _SENSES),
    "truesight": ("Truesight sees the invisible, and plainly in any darkness.", _SENSES),
    "see-invisible": ("To one who sees the invisible, such a target is {stage}.", _SENSES),
    "too-far": ("Beyond the range of the attacker's sight, a target is {stage}.", _SENSES),
    "driven-back": (
        "Magical darkness is gone wherever a light of higher priority reaches.",
        _Change("Select the darkness or the light, and change its priority under Edit.", "thing"),
    ),
    "observer-in-dark": ("To one who stands in darkness, everyone is concealed.", _OPTION),
    **dict.fromkeys(("hearing", "scent", "touch"), (_OTHER_SENSE, _ATTACKER)),
    "hiding": (
        "A creature that hides stays unnoticed by each observer until that one sees it plainly "
        "or finds it.",
        _ACTION,
    ),
    "hiding-in-cover": (
        "A creature that hides behind three-quarters cover or better counts as lightly obscured.",
        _ACTION,
    ),
    "hidden": (
        "A Hidden creature with superior concealment must be located before it is attacked.",
        _ACTION,
    ),
}
_GRADED_BY_MEASURE = ("clear", "measured", "low-obstacle", "at-hand", "across", "passed-over")


def rule_behind(shot: Shot, reason: Reason) -> Rule:
    """The rule that one of the shot's reasons applies, as this table plays it."""
    rules = shot.context.rules
    if own := _own_rule(shot, reason):
        return own
    statement, change = _RULES[reason.rule]
    if reason.rule == "creature" and rules.rank(reason.grade or "none") > rules.creature:
        statement = "A creature two sizes larger than both of the others gives {grade}."
    if change.where == "thing" and not reason.obstacles and reason.grade:
        # Bare ground cannot be selected.
        change = _OVERRIDE
    threshold, whose = _threshold(shot, reason), _whose(rules, reason.origin)
    if reason.origin == "text" and "%" in threshold and rules.origin("measured") != "text":
        whose += " The percentages are not from them: they are our ruling, or your table's."
    return Rule(
        _filled(statement.replace("{method}", _BY_METHOD[rules.method]), shot, reason),
        threshold,
        whose,
        *change,
    )


def is_shared_rule(name: object) -> bool:
    """Whether a reason's `rule` could have this name without a game's file giving it."""
    return name in _RULES


def grade_starts(rules: ActiveRules, rank: int, on_hexes: bool = False) -> str:
    """A short phrase for what gives a grade, such as "1 corner line blocked or 40% covered"."""
    if rank == 0:
        return "Anything less"
    if rank == rules.last:
        return "No line of contact"
    ways = _measured_ways(rules, rank, on_hexes) or _other_ways(rules, rank)
    phrase = _either(ways) or "the GM's word"
    return phrase[0].upper() + phrase[1:]


def _own_rule(shot: Shot, reason: Reason) -> Rule | None:
    """The rule behind a reason that the game's own file gives."""
    rules = shot.context.rules
    listed = rules.game.cover_rules if reason.grade else rules.game.sight_rules
    own = next((rule for rule in listed if rule.id == reason.rule), None)
    if own is None:
        return None
    statement = (own.explanation or reason.text).replace("{grade}", rules.called(reason.grade or 0))
    owners = {name.partition(".")[0] for name in own.when}
    change = _OPTION if "option" in owners else _TARGET if "target" in owners else _OVERRIDE
    return Rule(statement, "", _whose(rules, reason.origin), *change)


def _filled(statement: str, shot: Shot, reason: Reason) -> str:
    context, rules = shot.context, shot.context.rules
    stages = [cause.stage for cause in shot.perception.causes if cause.name == reason.rule]
    stage = rules.stages[max(stages, default=0)].label.lower()
    parts = (context.terrain.parts.get(key) for key in reason.obstacles)
    kinds = dict.fromkeys(
        KINDS[part.body.kind].label for part in parts if part and part.body.kind in KINDS
    )
    return statement.format(
        grade=rules.called(reason.grade or 0),
        last=rules.called(rules.last),
        creature=rules.called(rules.creature),
        viewpoint="the attacker's center" if rules.alone else "the attacker's best spot",
        reach=feet_text(context.grid.feet_per_square, context.grid),
        kinds=", ".join(kinds),
        kind=KINDS[reason.rule].label if reason.rule in KINDS else reason.rule,
        stage=f"in {stage}" if stage.endswith("concealment") else stage,
        dark=rules.game.sight.darkvision_sees,
    )


def _whose(rules: ActiveRules, origin: Origin) -> str:
    game = rules.game.name
    base = rules.games.names.get(rules.game.based_on or "", game)
    return {
        "text": f"This is in the rules of {base}.",
        "ruling": f"This is our ruling, where the rules of {base} are silent.",
        "option": "This comes from an option that your table has set.",
        "house": f"This is one of your house rules, {game}.",
        "gm": "This is the GM's decision.",
    }[origin]


def _threshold(shot: Shot, reason: Reason) -> str:
    context, rules, rule = shot.context, shot.context.rules, reason.rule
    least = f"{rules.options.least_cover}%"
    if rule in _GRADED_BY_MEASURE:
        return _ladder(
            rules, rules.rank(reason.grade or "none"), context.grid.type.startswith("hex")
        )
    if rule == "creature" and rules.game.measure.creatures_by_line:
        return "The line between the two centers must cross its space."
    if rule == "creature" and rules.creature:
        lesser = [start for start, rank in rules.thresholds if rank < rules.creature]
        below = lesser and lesser[0] < rules.least_cover
        more = f" From {percent(lesser[0])}, it gives a lesser grade." if below else ""
        return f"It must be on the line between the two, and cover {least} of the target.{more}"
    if rule == "bars":
        return f"They must be on the line between the two, and span {least} of the target."
    if rule in ("using-cover", "graded"):
        return "It must be on the line between the two, and cover 5% of the target."
    if rule == "unusual-share":
        return f"The listed grade holds within {round(LEEWAY * 100)} points of the usual share."
    if rule == "own-cover":
        near, high = (feet_text(feet, context.grid) for feet in (context.grid.feet_per_square, 5))
        return f"It must be within {near}, and no more than {high} high or have an opening."
    if rule == "veiled":
        light, heavy = rules.options.lightly_from, rules.options.heavily_from
        return f"Lightly obscured from {light}%, and heavily from {heavy}% if it is thick enough."
    if rule == "shield":
        arc = rules.options.model_dump()["shield_arc"]
        return f"It covers an arc of {arc} degrees."
    if rule in SENSES or rule == "too-far":
        sensed = reach(shot.attacker, rule) if rule in SENSES else sight_limit(shot.attacker)
        return f"It reaches {sensed:g} {context.grid.units}."
    return ""


def _ladder(rules: ActiveRules, rank: int, on_hexes: bool) -> str:
    """Every way to a grade, and where the next one that can be measured starts."""
    sentences = []
    higher = (r for r in range(rank + 1, rules.last) if _measured_ways(rules, r, on_hexes))
    if rank:
        ways = [*_measured_ways(rules, rank, on_hexes), *_other_ways(rules, rank)]
        sentences.append(f"{rules.grades[rank].label} comes from {_either(ways)}.")
    if following := next(higher, None):
        ways = _measured_ways(rules, following, on_hexes)
        sentences.append(f"{rules.grades[following].label} needs {_either(ways)}.")
    return " ".join(sentences)


def _measured_ways(rules: ActiveRules, rank: int, on_hexes: bool) -> list[str]:
    ways = []
    if rules.method == "lines":
        counts = range(1, 7 if on_hexes else 5)
        if least := next((n for n in counts if rules.rank_of_lines(n, on_hexes) == rank), None):
            need = grader_for(rules, "square").lines_need[rank]
            also = f" with {percent(need)} covered" if need > 0 else ""
            ways.append(f"{least} of {counts[-1]} corner lines blocked{also}")
    elif rules.method == "center-line" and rules.rank_of_lines(1, False) == rank:
        ways.append("the center line blocked")
    if rank == 1 and rules.game.measure.lines_pass_over and rules.method != "share":
        ways.append("a line over an obstacle")
    ways += [f"{percent(start)} covered" for start, to in rules.thresholds if to == rank]
    if rules.game.measure.at_hand == rules.grades[rank].id:
        ways.append(f"{rules.options.least_cover}% covered from right behind an obstacle")
    return ways


def _other_ways(rules: ActiveRules, rank: int) -> list[str]:
    grade, taking_cover = rules.grades[rank].id, rules.game.mechanics.taking_cover
    named = (g if isinstance(g, str) else g["standing"] for g in rules.named.values())
    ways = {
        "an obstacle listed for it": grade in named,
        "a creature in the way": rules.options.creatures and rank == rules.creature,
        "bars": rank == rules.bars,
        "leaning out": rank == rules.leaning,
        "Take Cover": taking_cover is not None and grade == taking_cover.improves_to,
        "showing only to act": rank == rules.last - 1,
    }
    return [way for way, applies in ways.items() if applies]


def _either(ways: list[str]) -> str:
    if len(ways) < 3:
        return " or ".join(ways)
    return f"{', '.join(ways[:-1])}, or {ways[-1]}"
