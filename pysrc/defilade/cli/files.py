"""The files that commands read and write. `-` is standard input or output."""

import errno
import os
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path

from defilade.cli import terminal
from defilade.cli.errors import CommandError
from defilade.formats import loader
from defilade.scene import limits
from defilade.scene.errors import SceneError
from defilade.scene.model import ASSET, Scene

STANDARD = "-"


def declare_source(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a scene or any supported map")
    parser.add_argument(
        "--pick", metavar="NAME|N", help="which scene or floor, if the file has several"
    )


def declare_storey(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--storey", metavar="ID|NAME", help=purpose)


def declare_out(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", dest="out", metavar="OUT", default=STANDARD, help="instead of standard output"
    )


def read_scene(file: str, pick: str | None = None) -> Scene:
    """The import notes go to standard error."""
    piped = file == STANDARD
    data = _piped() if piped else loader.read_file(Path(file))
    try:
        choices = loader.choices_in(data, "" if piped else Path(file).stem)
        del data
        scene = loader.chosen(choices, pick, terminal.note)
    except SceneError as error:
        raise SceneError(f"{'standard input' if piped else file}: {error}") from None
    return _without_references(scene)


def write(file: str, text: str) -> None:
    """All of the text or none of it: a failure leaves the old file as it was."""
    if file == STANDARD:
        terminal.emit(text.encode())
        return
    path = Path(file)
    try:
        if file.endswith(("/", os.sep)):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if path.exists() and not path.is_file():
            # A pipe or a device must be written to, not replaced.
            path.write_bytes(text.encode())
        else:
            _replace(Path(os.path.realpath(path)), text.encode())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot write {file}: {error.strerror or error}") from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".defilade-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _piped() -> bytes:
    if sys.stdin is None:
        raise CommandError("cannot read standard input: it is closed")
    try:
        return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read standard input: {error.strerror}") from None


def _without_references(scene: Scene) -> Scene:
    """Only the page has bytes behind an `asset:` reference."""
    held = {key: url for key, url in scene.assets.items() if not url.startswith(ASSET)}
    if len(held) == len(scene.assets):
        return scene
    terminal.note("Left out: a picture that the file refers to but does not hold.")
    return scene.model_copy(update={"assets": held})
