"""Common creatures, by name and size alone. Those in the 5e SRD have the size that it gives."""

from typing import NamedTuple


class Creature(NamedTuple):
    """`size` is a key of `words.SIZES`, and `words` also find it."""

    size: str
    words: str


FANTASY_CREATURES = {
    "Archer": Creature("medium", "bowman ranger scout hunter elf"),
    "Fighter": Creature("medium", "warrior knight paladin barbarian dwarf hero"),
    "Wizard": Creature("medium", "mage sorcerer warlock witch caster"),
    "Rogue": Creature("medium", "thief assassin spy"),
    "Cleric": Creature("medium", "priest healer acolyte"),
    "Guard": Creature("medium", "sentry watchman"),
    "Bandit": Creature("medium", "thug brigand outlaw"),
    "Goblin": Creature("small", "monster"),
    "Kobold": Creature("small", "monster"),
    "Orc": Creature("medium", "monster"),
    "Ogre": Creature("large", "monster"),
    "Troll": Creature("large", "monster"),
    "Giant": Creature("huge", "monster"),
    "Dragon": Creature("huge", "monster wyrm"),
    "Skeleton": Creature("medium", "monster undead"),
    "Zombie": Creature("medium", "monster undead"),
    "Wolf": Creature("medium", "animal beast dog hound"),
    "Bear": Creature("large", "animal beast"),
    "Horse": Creature("large", "animal beast mount steed"),
    "Giant spider": Creature("large", "monster beast"),
    "Rat": Creature("tiny", "animal beast vermin"),
}
MODERN_CREATURES = {
    "Soldier": Creature("medium", "trooper marine rifleman operator"),
    "Sniper": Creature("medium", "marksman shooter"),
    "Police": Creature("medium", "officer cop"),
    "Civilian": Creature("medium", "hostage bystander commoner person"),
    "Robot": Creature("medium", "droid android"),
    "Alien": Creature("medium", "monster"),
    "Drone": Creature("small", "robot"),
}
CREATURES = FANTASY_CREATURES | MODERN_CREATURES
