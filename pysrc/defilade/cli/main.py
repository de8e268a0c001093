"""The entry point: read the arguments, run a command, and turn failures into messages."""

from argparse import SUPPRESS, Action, ArgumentParser
from collections.abc import Sequence
from typing import Any, NoReturn

from defilade.cli import build, check, convert, render, serve, terminal, trace
from defilade.cli.errors import CommandError
from defilade.scene.errors import SceneError

_COMMANDS = {
    "serve": serve,
    "build": build,
    "check": check,
    "convert": convert,
    "render": render,
    "trace": trace,
}
_BAD_INPUT = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = _parser().parse_args(argv)
        _COMMANDS[args.command].run(args)
    except (SceneError, CommandError) as error:
        terminal.note(f"defilade: {error}")
        return _BAD_INPUT
    except MemoryError:
        terminal.note("defilade: there is not enough memory for this file")
        return _BAD_INPUT
    except BrokenPipeError:
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(**settings, allow_abbrev=False)

    def print_help(self, _file: object = None) -> None:
        terminal.show(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message}\n{self.format_usage().rstrip()}")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        # Imported here, because it is slow and no other command needs it.
        from importlib.metadata import version

        terminal.show(f"defilade {version('defilade')}")
        parser.exit()


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="defilade", description="Exact cover, contact and visibility for tabletop games."
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help="show the version and exit"
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        module.declare(commands.add_parser(name, help=module.SUMMARY, description=module.SUMMARY))
    return parser
