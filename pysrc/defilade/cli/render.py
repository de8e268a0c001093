"""`defilade render`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from defilade.cli import files, terminal
from defilade.cli.errors import CommandError
from defilade.players.cautions import cautions
from defilade.players.copies import Copier
from defilade.rules.battlefield import Battlefield
from defilade.rules.catalog import LABELS
from defilade.rules.judge import attempt_for
from defilade.rules.table import under_rules
from defilade.scene import edits
from defilade.scene.errors import quote
from defilade.scene.model import Area, Focus, Scene, Token, teams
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
    audience("--team", metavar="NAME", help="show only the tokens that this team perceives")
    audience("--gm", action="store_true", help="keep the GM's secrets in")
    files.declare_storey(parser, "the storey to draw, instead of the attacker's")
    add("--dark", action="store_true", help="use the dark theme")


def run(args: Namespace) -> None:
    from defilade.render.picture import picture_of

    if args.target is not None and args.source is None:
        raise CommandError("--to needs --from")
    if Path(args.out).suffix.lower() in _NOT_SVG:
        raise CommandError(f"{args.out}: this command writes only SVG, so name an .svg file")
    scene = _focused(files.read_scene(args.file, args.pick), args)
    storey = opening_storey(scene)
    if args.storey is not None:
        storey = storey_named(scene, args.storey, "--storey")
    if not args.gm:
        scene = _for_players(scene, args.team, asked=args.source is not None)
    files.write(
        args.out, picture_of(scene, theme="dark" if args.dark else "light", storey=storey).svg
    )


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
    if team is not None and team not in teams(scene):
        known = ", ".join(map(quote, teams(scene))) or "none"
        raise CommandError(f"--team: no token is in the team {quote(team)} (the scene has {known})")
    field = Battlefield.of(scene)
    copy = Copier().copy(field, team)
    named = (scene.focus.source, scene.focus.target) if scene.focus else ()
    for missing in (name for name in named if name and not copy.field.world.find(name)):
        cause = _why_missing(field, missing, team)
        if asked:
            raise CommandError(f"{cause}, so players do not get this shot. Add --gm to draw it")
        terminal.note(f"The scene's own shot is not drawn: {cause}. Add --gm to draw it.")
        break
    for words in cautions(scene, copy, team):
        terminal.note(words)
    return copy.scene


def _why_missing(field: Battlefield, name: str, team: str | None) -> str:
    thing = field.world.find(name)
    if isinstance(thing, Token | Area) and thing.secret:
        return f"the {type(thing).__name__.lower()} {quote(name)} is secret"
    if not isinstance(thing, Token):
        return f"the area {quote(name)} would give its maker away"
    if team is None:
        return f"the token {quote(name)} is hiding undetected"
    return f"the team {quote(team)} does not perceive {quote(name)}"
