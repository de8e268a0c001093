"""The two archives of Python that the page unpacks: the libraries, and Defilade itself."""

from collections.abc import Callable, Mapping
from pathlib import Path

from defilade import bundled
from defilade.site import cache, pins
from defilade.site.compiler import compiled
from defilade.site.files import Files, digest, read_folder, tarred, within
from defilade.site.stripping import stripped
from defilade.site.trimming import trimmed

_LIBRARY = f"lib/python{pins.PYTHON}"
_PACKAGES = f"{_LIBRARY}/site-packages"
# The other libraries have few annotations, or read them, or need Python 3.14 to parse them.
_STRIPPED = ("defilade/", "pydantic/", "pydantic_core/")
# A command's arguments are checked against its annotations.
ANNOTATIONS_ARE_READ = ("defilade/page/commands/",)


def program_files() -> Files:
    """The `defilade` package as the browser gets it."""
    package = read_folder(Path(bundled.__file__).parent)
    code = {
        name: data
        for name, data in package.items()
        if not name.startswith(("cli/", "site/", "wiki/", "__main__.py", "_web/", "_static/"))
        and not name.endswith(".pyi")
        # These need Pillow, and the browser measures and cuts pictures itself.
        and name not in ("formats/pixels.py", "formats/art_cutter.py")
        # The browser unpacks ZIP files too.
        and name != "formats/archives.py"
    }
    examples = {
        f"_static/examples/{path.name}": path.read_bytes()
        for path in (bundled.folder("static") / "examples").glob("*.json")
    }
    return within("defilade", code | examples)


def program_archive(program: Files, compiler: Path | None) -> bytes:
    def make() -> bytes:
        # The compiler's own way of dropping docstrings would drop the assertions too.
        files = compiled(compiler, _lean(program), docstrings=True) if compiler else program
        return tarred(within(_PACKAGES, files))

    return cache.remembered("program", _key(program, compiler), make)


def library_archive(
    standard: Mapping[str, bytes],
    packages: Mapping[str, bytes],
    program: Files,
    compiler: Path | None,
    say: Callable[[str], None],
) -> bytes:
    kept = trimmed({**standard, **packages}, program)
    # The code itself travels apart, but Python looks for the file.
    kept |= {name: b"" for name in packages if name.endswith(".so")}

    def make() -> bytes:
        files = kept
        if compiler:
            say("Precompiling the libraries")
            files = compiled(compiler, _lean(kept), docstrings=False)
        return tarred(
            {
                f"{_LIBRARY if name.removesuffix('c') in standard else _PACKAGES}/{name}": data
                for name, data in files.items()
            }
        )

    return cache.remembered("library", _key(kept, compiler), make)


def _lean(files: Files) -> Files:
    return files | {
        name: stripped(name, data, keep_annotations=name.startswith(ANNOTATIONS_ARE_READ))
        for name, data in files.items()
        if name.startswith(_STRIPPED) and name.endswith(".py")
    }


def _key(files: Files, compiler: Path | None) -> str:
    here = Path(__file__)
    recipe = {
        name: here.with_name(name).read_bytes()
        for name in (here.name, "compiler.py", "files.py", "pins.py", "stripping.py")
    }
    return f"{digest(files)}-{digest(recipe)}-{'bytecode' if compiler else 'source'}"
