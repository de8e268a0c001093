"""Takes docstrings and functions' annotations out of source, and leaves every line in its place.

Python 3.14 compiles each function's annotations into a second function, which is downloaded and
loaded whether or not anything reads it. Classes keep theirs, since those declare their fields.
"""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

# From where to where, and what goes there.
_Edit = tuple[int, int, bytes]

_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef
_UP_TO_COLON = re.compile(rb"(?:[\s)]|#.*)*(?=:)")


def stripped(path: str, source: bytes, *, keep_annotations: bool = False) -> bytes:
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def span(node: ast.stmt | ast.expr | ast.arg) -> tuple[int, int]:
        assert node.end_lineno is not None
        assert node.end_col_offset is not None
        return starts[node.lineno] + node.col_offset, starts[node.end_lineno] + node.end_col_offset

    def annotations(function: ast.FunctionDef | ast.AsyncFunctionDef) -> Iterator[_Edit]:
        own = function.args
        for argument in (*own.posonlyargs, *own.args, own.vararg, *own.kwonlyargs, own.kwarg):
            if argument and argument.annotation:
                yield *span(argument), argument.arg.encode()
        if function.returns:
            start, end = span(function.returns)
            colon = _UP_TO_COLON.match(source, end)
            assert colon
            yield source.rindex(b"->", 0, start), colon.end(), b""

    edits: list[_Edit] = []
    for node in _blocks(ast.parse(source, path)):
        if isinstance(node, (ast.Module, ast.ClassDef, *_FUNCTIONS)) and ast.get_docstring(node):
            # Nothing may come before a module's `from __future__`.
            edits.append((*span(node.body[0]), b"" if isinstance(node, ast.Module) else b"pass"))
        if isinstance(node, _FUNCTIONS) and not keep_annotations:
            edits += annotations(node)
    pieces: list[bytes] = []
    done = 0
    for start, end, text in sorted(edits):
        pieces += source[done:start], text, b"\\\n" * source.count(b"\n", start, end)
        done = end
    return b"".join([*pieces, source[done:]])


def _blocks(node: ast.AST) -> Iterator[ast.AST]:
    """It and the statements inside it. `ast.walk` would spend most of its time on expressions."""
    yield node
    for name in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, name, ()):
            yield from _blocks(child)
