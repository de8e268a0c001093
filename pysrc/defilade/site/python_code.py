"""The two archives of Python that the page unpacks: the libraries, and Defilade itself."""

from collections.abc import Callable, Mapping
from pathlib import Path

from defilade import bundled
from defilade.site import cache
from defilade.site.compiler import compiled
from defilade.site.files import Files, digest, read_folder, tarred, within
from defilade.site.packing import FINDER, LIBRARY, PACKAGES, packed
from defilade.site.stripping import stripped
from defilade.site.trimming import trimmed

# The other libraries have few annotations, or read them, or need Python 3.14 to parse them.
_STRIPPED = ("defilade/", "pydantic/", "pydantic_core/")
# A command's arguments are checked against its annotations.
ANNOTATIONS_ARE_READ = ("defilade/page/commands/",)
# The files that decide what goes into an archive.
_RECIPE = "python_code compiler files pack_finder packing pins stripping"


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
        if not compiler:
            return tarred(within(PACKAGES, program))
        sources = _lean(program) | {f"{FINDER}.py": _own_source("pack_finder")}
        # The compiler's own way of dropping docstrings would drop the assertions too.
        files = compiled(compiler, sources, docstrings=True)
        return tarred(packed("program", within(PACKAGES, files)))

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

    def placed(files: Files) -> Files:
        return {
            f"{LIBRARY if name.removesuffix('c') in standard else PACKAGES}/{name}": data
            for name, data in files.items()
        }

    def make() -> bytes:
        if not compiler:
            return tarred(placed(kept))
        say("Precompiling the libraries")
        files = placed(compiled(compiler, _lean(kept), docstrings=False))
        return tarred(packed("library", files))

    return cache.remembered("library", _key(kept, compiler), make)


def _lean(files: Files) -> Files:
    return files | {
        name: stripped(name, data, keep_annotations=name.startswith(ANNOTATIONS_ARE_READ))
        for name, data in files.items()
        if name.startswith(_STRIPPED) and name.endswith(".py")
    }


def _key(files: Files, compiler: Path | None) -> str:
    recipe = {name: _own_source(name) for name in _RECIPE.split()}
    return f"{digest(files)}-{digest(recipe)}-{'bytecode' if compiler else 'source'}"


def _own_source(module: str) -> bytes:
    return Path(__file__).with_name(f"{module}.py").read_bytes()
