import json
import re

import pytest

from defilade import SceneError
from tests.formats.samples import opened, png, zipped

ALCHEMIST = {"walls": [{"wall3D": {}, "type": 0}], "pixelsPerTile": 150, "grid": "5 5"}
COMMAND = f"!dungeonalchemist {json.dumps(ALCHEMIST)}"
DUNGEONDRAFT = {"header": {"creation_build": "1.2"}, "world": {"levels": {"0": {}}}}
FILES = [
    (json.dumps(ALCHEMIST).encode(), "Dungeon Alchemist.*for Foundry"),
    (json.dumps({**ALCHEMIST, "walls": []}).encode(), "Dungeon Alchemist.*for Foundry"),
    (COMMAND.encode(), "Dungeon Alchemist.*for Foundry"),
    (COMMAND.encode("utf-16"), "Dungeon Alchemist.*for Foundry"),
    (json.dumps(DUNGEONDRAFT).encode(), "Dungeondraft.*Universal VTT"),
]
each_file = pytest.mark.parametrize(("data", "advice"), FILES, ids=range(len(FILES)))


@each_file
def test_the_refusal_names_the_tool_and_the_export_to_use(data, advice):
    with pytest.raises(SceneError, match=advice):
        opened(data)


@each_file
def test_so_does_the_report_when_the_file_comes_with_its_picture(data, advice):
    _, notes = opened(zipped({"map.txt": data, "map.png": png(100, 100)}))
    assert re.search(advice, notes)
