"""`defilade render`."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Literal

from defilade.cli import files, terminal
from defilade.cli.errors import CommandError
from defilade.geometry.plane import Box
from defilade.players.art import with_art_cut
from defilade.players.cautions import cautions
from defilade.players.handouts import handout
from defilade.render.theme import Theme
from defilade.rules.battlefield import Battlefield
from defilade.rules.catalog import LABELS
from defilade.rules.judge import attempt_for
from defilade.rules.table import under_rules
from defilade.scene import edits, limits
from defilade.scene.errors import quote
from defilade.scene.model import Area, Focus, Scene, Token, check_team
from defilade.scene.storeys import opening_storey, storey_named

SUMMARY = "Draw the map, and a shot on it, as an SVG picture."

_NOT_SVG = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".pdf")


def declare(parser: ArgumentParser) -> None:
    files.declare_source(parser)
    add = parser.add_argument
    add("-o", dest="out", metavar="OUT.svg", required=True, help="where to write the picture")
    add("--from", dest="source", metavar="ID", help="a token or an area, instead of the scene's")
    add("--to", dest="target", metavar="ID", help="its target")
    add("--rules", metavar="ID", help=f"instead of the scene's: {', '.join(LABELS)}")
    audience = parser.add_mutually_exclusive_group().add_argument
    audience("--team", metavar="NAME", help="show only what this team knows")
    audience("--gm", action="store_true", help="keep the GM's secrets in")
    files.declare_storey(parser, "the storey to draw, instead of the attacker's")
    add("--crop", metavar="PART", default="map", help="map, fight, or LEFT,TOP,RIGHT,BOTTOM")
    add("--width", metavar="PIXELS", type=int, default=900, help="the picture's width")
    add("--step", metavar="N|all", help="one of the scene's steps, or a picture of each")
    add("--dark", action="store_true", help="use the dark theme")


def run(args: Namespace) -> None:
    from defilade.render.picture import WIDTHS, Cropping, picture_of

    if args.target is not None and args.source is None:
        raise CommandError("--to needs --from")
    if Path(args.out).suffix.lower() in _NOT_SVG:
        raise CommandError(f"{args.out}: this command writes only SVG, so name an .svg file")
    if not WIDTHS[0] <= args.width <= WIDTHS[1]:
        raise CommandError(f"--width: must be from {WIDTHS[0]} to {WIDTHS[1]}")
    if args.step is not None and args.source is not None:
        raise CommandError("--step draws the step's own shot, so leave out --from")
    part = _part(args.crop)
    scene = _focused(files.read_scene(args.file, args.pick), args)
    storey = opening_storey(scene) if args.step is None else None
    if args.storey is not None:
        storey = storey_named(scene, args.storey, "--storey")
    if not args.gm:
        scene = _for_players(scene, args.team, asked=args.source is not None)
    for step, out in _outputs(scene, args.step, args.out):
        theme: Theme = "dark" if args.dark else "light"
        files.write(
            out, picture_of(scene, theme, None, storey, Cropping(part, args.width, step)).svg
        )


def _part(typed: str) -> Box | Literal["map", "fight"]:
    if (word := typed.strip().casefold()) in ("map", "fight"):
        return "map" if word == "map" else "fight"
    with suppress(ValueError):
        left, top, right, bottom = box = tuple(map(float, typed.split(",")))
        if min(right - left, bottom - top) >= 1 and all(abs(n) <= limits.COORDINATE for n in box):
            return left, top, right, bottom
    raise CommandError(
        "--crop: must be map, fight, or LEFT,TOP,RIGHT,BOTTOM in squares, at least one each way "
        f"(found {quote(typed)})"
    )


def _outputs(scene: Scene, wanted: str | None, out: str) -> list[tuple[int | None, str]]:
    count, path = len(scene.steps), Path(out)
    if wanted is None:
        return [(None, out)]
    if not count:
        raise CommandError("--step: the scene has no steps")
    if wanted in map(str, range(1, count + 1)):
        return [(int(wanted) - 1, out)]
    if wanted.casefold() != "all":
        raise CommandError(f"--step: must be all, or from 1 to {count} (found {quote(wanted)})")
    if out == files.STANDARD or not path.name:
        raise CommandError("--step all writes several files, so -o must name one")
    return [(n, str(path.with_stem(f"{path.stem}-{n + 1}"))) for n in range(count)]


def _focused(scene: Scene, args: Namespace) -> Scene:
    focus, switched = scene.focus, under_rules(scene, args.rules)
    if args.source is not None:
        attempt_for(Battlefield.of(switched), args.source, args.target, {})
        if not focus or (focus.source, focus.target) != (args.source, args.target):
            focus = Focus(source=args.source, target=args.target)
    if focus and switched is not scene:
        # The other choices belong to the rule set that was left.
        kind = {name: value for name, value in focus.attack.items() if name == "kind"}
        focus = edits.revise(focus, attack=kind)
    return switched.model_copy(update={"focus": focus})


def _for_players(scene: Scene, team: str | None, asked: bool) -> Scene:
    if team is not None:
        check_team(scene, team, "--team")
    field = Battlefield.of(scene)
    copy = handout(field, team)
    named = (scene.focus.source, scene.focus.target) if scene.focus else ()
    for missing in (name for name in named if name and not copy.field.world.find(name)):
        cause = _why_missing(field, missing, team)
        if asked:
            raise CommandError(f"{cause}, so players do not get this shot. Add --gm to draw it")
        terminal.note(f"The scene's own shot is not drawn: {cause}. Add --gm to draw it.")
        break
    for words in cautions(scene, copy, team):
        terminal.note(words)
    if team is None:
        return copy.scene
    from defilade.formats.art_cutter import cut_picture

    return with_art_cut(copy.scene, cut_picture)


def _why_missing(field: Battlefield, name: str, team: str | None) -> str:
    thing = field.world.find(name)
    if isinstance(thing, Token | Area) and thing.secret:
        return f"the {type(thing).__name__.lower()} {quote(name)} is secret"
    if not isinstance(thing, Token):
        return f"the area {quote(name)} would give its maker away"
    if team is None:
        return f"the token {quote(name)} is hiding undetected"
    return f"the team {quote(team)} does not perceive {quote(name)}"
