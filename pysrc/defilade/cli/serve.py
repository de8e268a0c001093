"""`defilade serve`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from defilade.cli import terminal
from defilade.cli.errors import CommandError

SUMMARY = "Build the site if needed, and serve it to this computer."


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help="0 takes any free port")


def run(args: Namespace) -> None:
    from defilade.site.errors import BuildError
    from defilade.site.server import serve

    try:
        serve(args.port, terminal.show)
    except BuildError as error:
        raise CommandError(str(error)) from None


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError(f"must be a number from 0 to 65535 (found {text!r})")
    return int(text)
