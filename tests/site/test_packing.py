import marshal
import sys
from importlib import import_module
from pathlib import Path

import pytest

from defilade.site.pack_finder import install
from defilade.site.packing import LIBRARY, PACKAGES, packed, unpacked


def pyc(source: str) -> bytes:
    return bytes(16) + marshal.dumps(compile(source, "source.py", "exec"))


FILES = {
    f"{LIBRARY}/encodings/ascii.pyc": pyc(""),
    f"{LIBRARY}/packed_alone.pyc": pyc("SIDES = 6"),
    f"{PACKAGES}/packed_dice/__init__.pyc": pyc("from .roll import SIDES"),
    f"{PACKAGES}/packed_dice/roll.pyc": pyc("from packed_alone import SIDES"),
    f"{PACKAGES}/packed_dice/faces.json": b"[]",
}


def test_data_and_what_python_needs_first_stay_loose() -> None:
    files = packed("test", FILES)
    assert {Path(path).name for path in files} == {
        "ascii.pyc",
        "faces.json",
        "test.pack",
        "test.pth",
    }
    assert unpacked(files) == FILES


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no os.pread")
def test_packed_modules_import_as_if_they_were_files(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (tmp_path / "pack").write_bytes(packed("test", FILES)[f"{PACKAGES}/test.pack"])
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    install(str(tmp_path / "pack"))
    dice = import_module("packed_dice")
    assert dice.SIDES == 6
    assert dice.__path__ == [f"/{PACKAGES}/packed_dice"]
    assert dice.roll.__file__ == f"/{PACKAGES}/packed_dice/roll.pyc"
    with pytest.raises(ModuleNotFoundError):
        import_module("packed_dice.missing")
