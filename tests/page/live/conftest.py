import pytest

from tests.page.live.table import FIGHT, Table


@pytest.fixture
def table(visit):
    """It is Ash's turn, then Birch's, then Thorn's."""
    return Table(visit().load(**FIGHT))


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def mira(table):
    return table.seat("Mira", "a")


@pytest.fixture
def tom(table):
    return table.seat("Tom", "b")
