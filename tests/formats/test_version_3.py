"""What version 3 adds to the scene file. Its samples are frozen when it is released."""

import json

import defilade
from defilade.formats import links
from tests.formats.samples import fields_left_out, opened

ADDED_IN_3 = {("Scene", "party"), *((kind, "secret") for kind in ("Terrace", "Floor", "Storey"))}

SQUARE = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
ADDITIONS = {
    "format": "defilade",
    "version": 3,
    "party": "Blue",
    "storeys": [{"id": "s", "elevation": 10.0, "secret": True}],
    "ground": [{"id": "g", "points": SQUARE, "height": -10.0, "secret": True}],
    "floors": [{"id": "f", "points": SQUARE, "secret": True, "storey": "s"}],
}


def test_the_sample_uses_every_new_field():
    assert fields_left_out(ADDITIONS).isdisjoint(ADDED_IN_3)


def test_the_new_fields_outlast_a_file_and_a_link():
    scene = defilade.loads(ADDITIONS)
    for text in defilade.dumps(scene), links.FRAGMENT + links.pack(scene):
        saved = json.loads(defilade.dumps(opened(text)[0]))
        assert {key: saved[key] for key in ADDITIONS} == ADDITIONS
