import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from defilade.site.builder import build
from defilade.site.errors import BuildError
from defilade.site.files import read_folder
from defilade.site.output import is_whole, write_folder

pytestmark = pytest.mark.usefixtures("empty_cache")

OLD = {"index.html": b"old", "app-1/js/main.js": b"1"}
NEW = {"index.html": b"new", "app-2/js/main.js": b"2"}


@pytest.fixture
def out(tmp_path: Path) -> Path:
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_a_rebuild_removes_its_old_files_and_no_others(out: Path) -> None:
    write_folder(out, OLD)
    (out / "notes.txt").write_bytes(b"mine")
    (out / "app-1/mine.txt").write_bytes(b"mine")
    write_folder(out, NEW)
    assert read_folder(out) == {**NEW, "notes.txt": b"mine", "app-1/mine.txt": b"mine"}
    assert not (out / "app-1/js").exists()


def test_the_users_own_index_stops_the_build(out: Path) -> None:
    (out / "index.html").write_bytes(b"my blog")
    with pytest.raises(BuildError, match=r"already has index\.html"):
        write_folder(out, NEW)
    assert [path.name for path in out.iterdir()] == ["index.html"]
    assert (out / "index.html").read_bytes() == b"my blog"


def test_a_record_cannot_name_files_outside_the_folder(out: Path) -> None:
    outside = out.parent / "thesis.txt"
    outside.write_text("mine")
    (out / ".defilade-files.json").write_text(json.dumps(["../thesis.txt", str(outside)]))
    write_folder(out, NEW)
    assert outside.read_text() == "mine"


def test_builds_into_one_folder_take_turns(out: Path) -> None:
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: write_folder(out, files), [OLD, NEW] * 4))
    assert read_folder(out) in (OLD, NEW)


def test_a_lost_file_is_noticed(out: Path) -> None:
    write_folder(out, NEW)
    assert is_whole(out)
    (out / "index.html").unlink()
    assert not is_whole(out)


def test_a_file_is_refused_as_the_folder(out: Path) -> None:
    (out / "site").write_text("mine")
    with pytest.raises(BuildError, match="is a file"):
        build(out / "site", print)
