from pathlib import Path

import pytest

from defilade.site import third_party
from defilade.site.assembly import Site, assemble


@pytest.fixture(scope="session")
def site() -> Site:
    return assemble(print)


@pytest.fixture(scope="session")
def packages() -> third_party.Packages:
    return third_party.unpacked_packages(print)


@pytest.fixture
def empty_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("DEFILADE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
