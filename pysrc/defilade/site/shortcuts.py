"""Changes to the bundled Python libraries that spare a start work whose result it never uses.

None changes what a library computes. The versions are pinned, and a change that no longer fits
fails the build. Each must save 2% of a start, as `python -m bench.patches` measures it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from defilade.site.errors import BuildError
from defilade.site.files import Files, digest, patched

_FIRST = "sitecustomize.py"

# Each of these modules is imported at the start for a constant or a rare path, so it loads when
# anything else of it is asked for.
_DEFERRED_IMPORTS = """\
import sys
def defer(name, **constants):
    def load(attribute):
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(__import__(name), attribute)
    stand_in = sys.modules[name] = type(sys)(name)
    vars(stand_in).update(constants, __getattr__=load)
defer("_colorize")
defer("logging", DEBUG=10)
defer("signal")
defer("socket", AF_UNSPEC=0, AI_PASSIVE=1)
defer("subprocess", PIPE=-1)
"""

# The browser is the event loop, so the loops built on sockets are left out.
_ASYNCIO = """\
from .coroutines import *
from .events import *
from .exceptions import *
from .futures import *
from .locks import *
from .queues import *
from .tasks import *
from .timeouts import *
DefaultEventLoopPolicy = events._BaseDefaultEventLoopPolicy
run = None  # Pyodide puts its own here.
"""

# Most dataclasses are never compared or printed, and half are never even made.
_METHOD_ON_FIRST_USE = """\
class _Unmade:
    def __init__(self, builder, name, source):
        self.builder, self.__name__, self.source = builder, name, source
    def __get__(self, instance, owner):
        name, scope = self.__name__, {}
        cls = next(base for base in owner.__mro__ if vars(base).get(name) is self)
        values = {**self.builder.locals, "cls": cls}
        text = f"def make({','.join(values)}):\\n{self.source}\\n return {name}"
        exec(text, self.builder.globals, scope)
        method = scope["make"](**values)
        method.__qualname__ = self.__qualname__
        method.__annotate__ = vars(self).get("__annotate__")
        setattr(cls, name, method)
        return method.__get__(instance, owner)
class _FuncBuilder:"""

# These hundred classes only describe dictionaries to type checkers.
_PLAIN_TYPED_DICT = """\
    class TypedDict:
        def __init_subclass__(cls, **options): pass
        def __new__(cls, *items, **named): return dict(*items, **named)"""


@dataclass(frozen=True)
class Shortcut:
    # Code that runs before anything else.
    first: str = ""
    # New text by path.
    replaced: Mapping[str, str] = field(default_factory=dict)
    # Passages and their replacements, by path.
    changed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The digest of each file that it replaces or whose insides it relies on.
    written_for: Mapping[str, str] = field(default_factory=dict)


SHORTCUTS = {
    "imports": Shortcut(
        first=_DEFERRED_IMPORTS,
        changed={
            "concurrent/futures/_base.py": {
                'LOGGER = logging.getLogger("concurrent.futures")': "LOGGER = logging"
            }
        },
        written_for={
            "_colorize.py": "913c810bb92b",
            "logging/__init__.py": "2ef03b6c3d7a",
            "signal.py": "56f697546e45",
            "socket.py": "6c06a29db3bd",
            "subprocess.py": "9ddd3624ef18",
        },
    ),
    "asyncio": Shortcut(
        replaced={"asyncio/__init__.py": _ASYNCIO},
        written_for={
            "asyncio/__init__.py": "c18ce11ff60b",
            "asyncio/events.py": "6bbfeea6e8c0",
            "pyodide/webloop.py": "0a0979124386",
        },
    ),
    "dataclasses": Shortcut(
        changed={
            "dataclasses.py": {
                "class _FuncBuilder:": _METHOD_ON_FIRST_USE,
                "exec(txt, self.globals, ns)\n        fns = ns['__create_fn__'](**self.locals)": (
                    "fns = [_Unmade(self, *method) for method in zip(self.names, self.src)]"
                ),
                "if not getattr(cls, '__doc__'):": "if False:",
                "init = newcls.__init__": "init = vars(newcls).get('__init__')",
            }
        },
        written_for={
            "dataclasses.py": "98ec6c060098",
        },
    ),
    "typed-dicts": Shortcut(
        changed={
            "pydantic_core/core_schema.py": {"    from typing import TypedDict": _PLAIN_TYPED_DICT}
        }
    ),
}


def with_shortcuts(standard: Files, packages: Files) -> tuple[Files, Files]:
    """The standard library and the site packages, changed."""
    original = standard | packages
    if _FIRST in original:
        raise BuildError(f"Cannot add {_FIRST}: the libraries now have their own.")
    files = original | {_FIRST: "".join(each.first for each in SHORTCUTS.values()).encode()}
    for shortcut in SHORTCUTS.values():
        for name, changes in shortcut.changed.items():
            files[name] = patched(name, _file(name, files).decode(), changes).encode()
        for name in (*shortcut.replaced, *shortcut.written_for):
            if (found := digest({name: _file(name, original)})) != shortcut.written_for.get(name):
                raise BuildError(
                    f"Cannot adapt {name}: its shortcut was written for another version. "
                    f"If it still fits, record the digest {found} in site/shortcuts.py."
                )
        files |= {name: text.encode() for name, text in shortcut.replaced.items()}
    return (
        {name: data for name, data in files.items() if name not in packages},
        {name: data for name, data in files.items() if name in packages},
    )


def _file(name: str, files: Files) -> bytes:
    if name not in files:
        raise BuildError(f"Cannot adapt {name}: the libraries no longer have it.")
    return files[name]
