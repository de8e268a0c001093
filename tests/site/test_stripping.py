import ast

import pytest

from defilade.page.commands.dispatch import tables
from defilade.site.python_code import ANNOTATIONS_ARE_READ, program_files
from defilade.site.stripping import stripped

AWKWARD = '''"""A module.

Of three lines."""
from __future__ import annotations
class Point:
    """A class."""
    x: float
    async def move(self, é: "ü", /, *by: int, far: (
        int | None  # -> :
    ) = 2, **more: int) -> (  # a comment
        dict[str, int]  # another: one
    ):
        """Only
        this."""
try:
    def first(x: int = 1) -> int: """On its line."""; return x
except ValueError:
    def second() -> tuple[
        int,
    ]: return (1,)
'''


def lines(tree: ast.AST) -> list[tuple[str, int]]:
    return [(type(node).__name__, getattr(node, "lineno", 0)) for node in ast.walk(tree)]


def stripped_as_a_tree(source: bytes) -> ast.AST:
    tree = ast.parse(source)
    if ast.get_docstring(tree):
        del tree.body[0]
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            node.returns = None
            if ast.get_docstring(node):
                node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    return tree


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_docstrings_and_annotations_go_and_no_line_moves(newline: str) -> None:
    source = AWKWARD.replace("\n", newline).encode()
    assert_stripped(source)
    assert b"x: float" in stripped("a.py", source)


def test_the_same_holds_for_the_pages_panels() -> None:
    for path, source in program_files().items():
        if path.startswith("defilade/page/panels/"):
            assert_stripped(source)


def assert_stripped(source: bytes) -> None:
    found, wanted = ast.parse(stripped("a.py", source)), stripped_as_a_tree(source)
    assert ast.dump(found) == ast.dump(wanted)
    assert lines(found) == lines(wanted)


def test_every_command_keeps_its_annotations() -> None:
    for table in tables():
        for name, handler in table.items():
            assert handler.run.__module__.replace(".", "/").startswith(ANNOTATIONS_ARE_READ), name
    assert b"x: int" in stripped("a.py", b"def f(x: int): 1", keep_annotations=True)
