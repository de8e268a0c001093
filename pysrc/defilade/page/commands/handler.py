"""A command: what it does, the right that it needs, and the types of its arguments."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from inspect import unwrap
from typing import Any, NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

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
        names, adapters, least = _parameters(self.run)
        if not least <= len(arguments) <= len(names):
            raise SceneError(f"{name}: takes {', '.join(names) or 'no arguments'}")
        checked = []
        for parameter, adapter, value in zip(names, adapters, arguments, strict=False):
            try:
                checked.append(adapter.validator.validate_python(value))
            except ValidationError:
                with explained(value, [name, parameter]):
                    raise
        return checked


Commands = Mapping[str, Handler]


def needing(right: Right, runs: Mapping[str, Callable[..., Any]]) -> dict[str, Handler]:
    return {name: Handler(right, run) for name, run in runs.items()}


@cache
def _parameters(run: Callable[..., Any]) -> tuple[Sequence[str], list[TypeAdapter[Any]], int]:
    """Their names and types, and how many have no default."""
    run = unwrap(run)
    names = run.__code__.co_varnames[1 : run.__code__.co_argcount]
    adapters = [_adapter(run.__annotations__[name]) for name in names]
    return names, adapters, len(names) - len(run.__defaults__ or ())


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation, config=ConfigDict(strict=True, allow_inf_nan=False))
