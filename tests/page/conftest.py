import asyncio
import itertools
import time
from math import cos, radians, sin

import pytest

from tests.page.driver import DUEL, MemoryStore, Page


@pytest.fixture(autouse=True)
def _steady_clock(monkeypatch):
    """Each reading takes the same time, so a busy machine slices long work as an idle one does."""
    readings = itertools.count()
    monkeypatch.setattr(time, "perf_counter", lambda: next(readings) / 2**14)


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def visit(store):
    """Opens another tab. All share one store."""
    loop = asyncio.new_event_loop()
    yield lambda embedded=False, **how: Page(loop, None if embedded else store, **how)
    loop.close()


@pytest.fixture
def ui(visit):
    return visit().load()


@pytest.fixture(params=[0, 90, 180, 270])
def at(request):
    """Turns a point about the origin."""
    c, s = round(cos(radians(request.param))), round(sin(radians(request.param)))
    return lambda x, y: (x * c - y * s, x * s + y * c)


@pytest.fixture
def duel(visit):
    return visit().load(**DUEL)
