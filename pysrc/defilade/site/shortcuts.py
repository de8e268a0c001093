"""Changes to the bundled Python libraries that spare a start work whose result it never uses.

None changes what a library computes. The versions are pinned, and a change that no longer fits
fails the build.
"""

from collections.abc import Mapping

from defilade.site.files import Files, patched

# The page installs no packages. The real module would pull in zipfile, tempfile and email.
_NO_PACKAGE_LOADER = """\
from pathlib import Path
from site import getsitepackages
from pyodide_js import loadedPackages  # A snapshot expects to find this object held.
SITE_PACKAGES = Path(getsitepackages()[0])
DSO_DIR = Path("/usr/lib")
def init_loaded_packages(): pass
"""

# Runs first. Each of these modules is imported at the start for a constant or a rare path, so it
# loads when anything else of it is asked for. web/js/runtime.js turns the collector on again.
_SITE_CUSTOMIZE = """\
import gc, sys
gc.disable()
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
defer("html")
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

_REPLACED = {
    "sitecustomize.py": _SITE_CUSTOMIZE,
    "asyncio/__init__.py": _ASYNCIO,
    "pyodide/_package_loader.py": _NO_PACKAGE_LOADER,
    "_pyodide/docstring.py": "def get_cmeth_docstring(function): return ''\n",
    "pydantic/plugin/_loader.py": "def get_plugins(): return ()\n",
}

_CHANGED = {
    "dataclasses.py": {
        "class _FuncBuilder:": _METHOD_ON_FIRST_USE,
        "exec(txt, self.globals, ns)\n        fns = ns['__create_fn__'](**self.locals)": (
            "fns = [_Unmade(self, *method) for method in zip(self.names, self.src)]"
        ),
        "if not getattr(cls, '__doc__'):": "if False:",
        "init = newcls.__init__": "init = vars(newcls).get('__init__')",
    },
    "concurrent/futures/_base.py": {
        'LOGGER = logging.getLogger("concurrent.futures")': "LOGGER = logging"
    },
    "pydantic_core/core_schema.py": {"    from typing import TypedDict": _PLAIN_TYPED_DICT},
}


def with_shortcuts(standard: Files, packages: Files) -> tuple[Files, Files]:
    """The standard library and the site packages, changed."""
    ours = {name: text.encode() for name, text in _REPLACED.items()}
    both: Mapping[str, bytes] = standard | packages
    for name, changes in _CHANGED.items():
        ours[name] = patched(name, both[name].decode(), changes).encode()
    return (
        standard | {name: data for name, data in ours.items() if name not in packages},
        packages | {name: data for name, data in ours.items() if name in packages},
    )
