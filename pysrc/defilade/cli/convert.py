"""`defilade convert`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from defilade.cli import files, terminal
from defilade.cli.errors import CommandError
from defilade.formats import loader, native, pictures, uvtt
from defilade.scene.errors import SceneError
from defilade.scene.model import Scene
from defilade.scene.storeys import storey_named

SUMMARY = "Turn any supported map into a scene file, or into Universal VTT."


def declare(parser: ArgumentParser) -> None:
    files.declare_source(parser)
    parser.add_argument("--picture", metavar="ART", help="a PNG, JPEG or WebP to lay under the map")
    parser.add_argument(
        "--to", choices=("scene", "uvtt"), default="scene", help="the format (default: scene)"
    )
    files.declare_storey(
        parser, "the storey that --picture and --to uvtt are for (default: ground)"
    )
    parser.add_argument("--no-pictures", action="store_true", help="leave out the pictures' bytes")
    files.declare_out(parser)


def run(args: Namespace) -> None:
    if args.picture == "":
        raise CommandError("--picture needs the name of a file")
    scene = files.read_scene(args.file, args.pick)
    if args.storey is not None and not args.picture and args.to != "uvtt":
        raise CommandError("--storey needs --picture or --to uvtt")
    storey = storey_named(scene, args.storey, "--storey")
    if args.picture:
        scene = _with_art(scene, Path(args.picture), storey)
    if args.no_pictures:
        scene = scene.model_copy(update={"assets": {}})
    if args.to == "uvtt":
        text, notes = uvtt.write(scene, storey, bare=args.no_pictures)
    else:
        text, notes = native.dumps(scene), []
    for note in notes:
        terminal.note(note)
    files.write(args.out, text)


def _with_art(scene: Scene, path: Path, storey: str | None) -> Scene:
    data = loader.read_file(path)
    try:
        scene, note = pictures.with_art(scene, pictures.art_from(data), path.stem, storey)
    except SceneError as error:
        raise SceneError(f"{path}: {error}") from None
    terminal.note(note)
    return scene
