"""The GM's live table: who sits at it, and which scene they play."""

import json
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Literal

from defilade.page.state.party import team_on_show
from defilade.scene.model import Scene

Trouble = Literal["no-relay", "no-route", "insecure", "elsewhere", "no-pair"]

_LONGEST_NAME = 24


@dataclass
class Seat:
    """One device. `wire` is the browser's number for its connection, while it has one."""

    number: int
    key: str
    name: str
    is_screen: bool
    wire: int | None = None
    is_admitted: bool = False
    # A team that it plays in place of the party.
    chosen_team: str | None = None
    # The name of each of its tokens, by id. In another scene they are found by name.
    tokens: dict[str, str] = field(default_factory=dict)
    quarter_turns: int = 0
    # The number of its last request on this connection.
    answered: int = 0

    def team(self, scene: Scene) -> str | None:
        return team_on_show(scene, self.chosen_team)


@dataclass
class Table:
    is_running: bool = False
    # What follows the # in the invitation. It is blank at a table that calls no relay.
    invitation: str = ""
    # The code that a device is to scan, while one is being paired.
    pairing_code: str = ""
    trouble: Trouble | None = None
    seats: list[Seat] = field(default_factory=list)
    # No number is used twice, so a late tap on Admit cannot meet another device.
    last_seat: int = 0
    # The id of the scene that the players are in, and how many they have been in.
    scene_id: str = ""
    scene_number: int = 0
    # What each wire has sent, until the GM's finger lifts. None stands for its end.
    inbox: list[tuple[int, bytes | None]] = field(default_factory=list)

    @property
    def admitted(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_admitted]

    @property
    def waiting(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_admitted]

    def seat_on(self, wire: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.wire == wire), None)

    def add_seat(self, key: str, name: str, is_screen: bool) -> Seat:
        """Its name is made plain, and unlike the GM's and every other."""
        name = " ".join("".join(filter(str.isprintable, name)).split())[:_LONGEST_NAME]
        name = name or ("Screen" if is_screen else "Player")
        taken = {"gm", *(seat.name.casefold() for seat in self.seats)}
        names = (f"{name} ({n})" if n > 1 else name for n in count(1))
        name = next(one for one in names if one.casefold() not in taken)
        self.last_seat += 1
        self.seats.append(Seat(self.last_seat, key, name, is_screen))
        return self.seats[-1]

    def saved(self) -> str:
        """What outlasts a worker, or a reload."""
        return json.dumps({**asdict(self), "inbox": []}) if self.is_running else ""

    def restore(self, saved: str) -> None:
        fields = json.loads(saved) if saved else asdict(Table())
        vars(self).update(fields, seats=[Seat(**seat) for seat in fields["seats"]])
