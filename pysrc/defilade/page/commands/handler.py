"""A command: what it does, the right that it needs, and the types of its arguments."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from inspect import unwrap
from typing import Any, NamedTuple

from pydantic import ConfigDict, TypeAdapter

from defilade.editor.rights import Right
from defilade.scene.errors import SceneError, explained

# What a field sends: its text, or whether it is ticked. A button may send a number or nothing.
Entered = str | bool | int | float | None


class Handler(NamedTuple):
    """`run` takes the page's state and then the arguments, which must fit its annotations.

    A `right` that depends on them is a function of the same.
    """

    right: Right | Callable[..., Right]
    run: Callable[..., Any]

    def checked(self, name: str, arguments: Sequence[Any]) -> list[Any]:
        run = unwrap(self.run)
        code, types = run.__code__, run.__annotations__
        names = code.co_varnames[1 : code.co_argcount]
        if not len(names) - len(run.__defaults__ or ()) <= len(arguments) <= len(names):
            raise SceneError(f"{name}: takes {', '.join(names) or 'no arguments'}")
        checked = []
        for parameter, value in zip(names, arguments, strict=False):
            with explained(value, [name, parameter]):
                checked.append(_adapter(types[parameter]).validate_python(value))
        return checked


Commands = Mapping[str, Handler]


def needing(right: Right, runs: Mapping[str, Callable[..., Any]]) -> dict[str, Handler]:
    return {name: Handler(right, run) for name, run in runs.items()}


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation, config=ConfigDict(strict=True, allow_inf_nan=False))
