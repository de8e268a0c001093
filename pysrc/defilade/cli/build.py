"""`defilade build`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from defilade.cli import audience, files, terminal
from defilade.cli.errors import CommandError

SUMMARY = "Write the static site, or all of it as one HTML file."

_SINGLE_NAME = "defilade.html"


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "out", nargs="?", metavar="OUT", help="a directory or, with --single-file, an .html path"
    )
    parser.add_argument(
        "--single-file", action="store_true", help=f"write one file, by default ./{_SINGLE_NAME}"
    )
    parser.add_argument("--scene", metavar="FILE", help="the map that the single file opens with")
    audience.declare(parser)


def run(args: Namespace) -> None:
    if args.scene is not None and not args.single_file:
        raise CommandError("--scene needs --single-file")
    if args.scene is None and audience.is_given(args):
        raise CommandError("--team, --whole-map and --gm need --scene")
    if not args.out and not args.single_file:
        raise CommandError("name a directory for the site, as in: defilade build site")
    from defilade.site.errors import BuildError

    try:
        if args.single_file:
            _single_file(Path(args.out or "."), args)
        else:
            _site(Path(args.out))
    except BuildError as error:
        raise CommandError(str(error)) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        where = error.filename or args.out or _SINGLE_NAME
        raise CommandError(f"cannot write {where}: {error.strerror or error}") from None


def _site(directory: Path) -> None:
    from defilade.site.builder import build

    build(directory, terminal.show)


def _single_file(path: Path, args: Namespace) -> None:
    from defilade.page.held_scene import marked_for_players
    from defilade.site.single_file import build_single_file

    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        path /= _SINGLE_NAME
    scene = None if args.scene is None else audience.copy_for(files.read_scene(args.scene), args)
    if scene and not args.gm:
        scene = marked_for_players(scene)
    build_single_file(path, scene, terminal.show)
