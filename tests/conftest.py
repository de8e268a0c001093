"""Collects garbage as seldom as the page does."""

import gc

gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
