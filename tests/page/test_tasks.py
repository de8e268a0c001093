"""Work that waits on storage, and the frame that follows it."""

import asyncio

import pytest

from defilade.storage.store import StorageError


@pytest.mark.parametrize("problem", [None, StorageError("It is full.")], ids=["done", "failed"])
def test_a_scene_has_opened_by_the_frame_that_its_last_task_asks_for(ui, monkeypatch, problem):
    """A browser may draw that frame at once, and asks for no other."""

    async def save():
        if problem:
            raise problem

    async def open_and_save():
        ui.app.scenes.openings.begin("crypt")
        ui.app.tasks.spawn(save())
        await asyncio.gather(*ui.app.tasks.running)

    effects = []
    monkeypatch.setattr(ui.session, "wake", lambda: effects.extend(ui.paint()["effects"]))
    ui.loop.run_until_complete(open_and_save())
    assert ["opened"] in effects
