from pathlib import Path

from defilade.site.cache import remembered


def test_a_result_is_made_once_for_each_key(empty_cache: Path) -> None:
    assert remembered("kind", "a", lambda: b"first") == b"first"
    assert remembered("kind", "a", lambda: b"second") == b"first"
    assert remembered("kind", "b", lambda: b"third") == b"third"


def test_a_damaged_result_is_made_again(empty_cache: Path) -> None:
    remembered("kind", "a", lambda: b"first")
    entry = empty_cache / "built/kind/a"
    entry.write_bytes(entry.read_bytes()[:-1])
    assert remembered("kind", "a", lambda: b"second") == b"second"


def test_results_do_not_pile_up(empty_cache: Path) -> None:
    for key in range(20):
        remembered("kind", str(key), lambda: b"result")
    assert len(list((empty_cache / "built/kind").iterdir())) == 6
