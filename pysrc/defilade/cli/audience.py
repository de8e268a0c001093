"""The flags that say whom `render` and `build --scene` are for."""

from argparse import ArgumentParser, Namespace

from defilade.cli import terminal
from defilade.scene.model import Scene


def declare(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--team", metavar="NAME", help="what this team knows, instead of the scene's party")
    add("--whole-map", action="store_true", help="all but what is marked secret")
    add("--gm", action="store_true", help="keep the GM's secrets in")


def is_given(args: Namespace) -> bool:
    return args.team is not None or args.whole_map or args.gm


def copy_for(scene: Scene, args: Namespace) -> Scene:
    # Imported here, so that the other commands start without Pillow.
    from defilade.site.publishing import players_copy

    return scene if args.gm else players_copy(scene, args.team, args.whole_map, terminal.note)
