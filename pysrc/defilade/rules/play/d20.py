"""What the d20 games share: attack rolls against armor, and saves against areas."""

from collections.abc import Callable, Iterator

from defilade.rules.play.card import DEFENSE, ROLL, Card, modifier
from defilade.rules.play.checks import Check
from defilade.rules.play.dice import DiceText, parse
from defilade.rules.ruleset import Attack, Options, Stats, number, setting
from defilade.rules.shot import Shot

ROLLED = ("melee", "ranged")


class Fighter(Stats):
    armor: int = number(10, "Armor Class")
    attack: int = number(0, "Attack bonus")


class D20Stats(Fighter):
    save: int = number(0, "Dexterity save")


class RolledAttack(Attack):
    bonus: int | None = number(
        None,
        "Bonus for this attack",
        "In place of the token's attack bonus.",
        kinds=ROLLED,
        rare=True,
    )


class D20Attack(RolledAttack):
    save_dc: int = number(13, "Save DC", kinds=("area",))
    damage: DiceText | None = setting(None, "Damage dice", "Such as 2d6+3.")


D20Shot = Shot[Options, D20Stats, D20Attack]


def cover_bonus(shot: Shot, armor: str = "AC", save: str = "Dexterity save") -> Card:
    if shot.attack.kind == "area":
        return modifier(shot.grade.label, shot.grade.bonus, ROLL, f"to the {save}")
    return modifier(shot.grade.label, shot.grade.bonus, DEFENSE, f"to {armor}")


def attack_roll(
    shot: Shot[Options, Fighter, RolledAttack],
    card: Card,
    armor: str = "AC",
    ties_win: bool = True,
    naturals: Callable[[int, int], bool] | None = None,
) -> Check:
    own = shot.ours.attack if shot.attack.bonus is None else shot.attack.bonus
    bonus, against = own + card.total(ROLL), shot.theirs.armor + card.total(DEFENSE)
    return Check(
        "Attack roll",
        bonus,
        against,
        armor,
        luck=card.luck,
        ties_win=ties_win,
        naturals=naturals,
        outcomes=("hit", "miss"),
    )


def saving_throw(shot: D20Shot, card: Card, save: str = "Dexterity save") -> Check:
    bonus = shot.theirs.save + card.total(ROLL)
    return Check(save, bonus, shot.attack.save_dc, outcomes=("saved", "failed"), is_save=True)


def roll_damage(shot: D20Shot, _: Card) -> Iterator[Card]:
    if shot.attack.damage:
        yield Card(damage=parse(shot.attack.damage))
