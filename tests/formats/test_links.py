import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest

from defilade import SceneError, dumps
from defilade.formats import links
from defilade.formats.squeezing import PRIMER
from tests.formats.samples import duel, every_field, opened

SCENE = opened(duel())[0]
CODE = links.pack(SCENE)
URL = f"https://example.org/maps/?embed#map={CODE}"


def packed(data):
    code = urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    return f"#map=1.{len(code)}.{code}0"


@pytest.mark.parametrize(
    "message",
    [
        f"{URL}\r\n",
        f"Look at this: {URL}. Is that cover?",
        f"<{URL}>",
        f"[the map]({URL})",
        f'<iframe src="{URL}" width="600"></iframe>',
        f"{URL[:70]}\n  {URL[70:]}",
        f"#map={CODE.replace('.', '%2E')}",
    ],
    ids=["line", "sentence", "brackets", "markdown", "embed", "wrapped", "escaped"],
)
def test_a_link_opens_as_it_comes_out_of_a_message(message):
    assert opened(message)[0] == SCENE


def test_a_link_cut_anywhere_says_so():
    for end in range(len("https://"), len(URL) - 1):
        with pytest.raises(SceneError, match="cut short"):
            opened(URL[:end])


def test_a_changed_character_is_noticed():
    other = "A" if URL[-30] != "A" else "B"
    with pytest.raises(SceneError, match="damaged"):
        opened(URL[:-30] + other + URL[-29:])


def test_pictures_stay_out_but_their_place_is_kept():
    scene = opened(every_field())[0]
    shared = opened(links.FRAGMENT + links.pack(scene))[0]
    assert (shared.assets, shared.picture) == ({}, scene.picture)


@pytest.mark.parametrize("link", ["#map=3.4.abcd0", packed(b'{"format":"defilade","version":4}')])
def test_a_newer_link_is_refused(link):
    with pytest.raises(SceneError, match="newer Defilade"):
        opened(link)


def test_a_link_holds_a_scene_and_never_another_link():
    with pytest.raises(SceneError, match="not valid JSON"):
        opened(packed(URL.encode()))


def test_a_link_of_the_first_packing_still_opens():
    assert opened(packed(dumps(SCENE).encode()))[0] == SCENE


def test_the_words_that_links_refer_back_to_never_change():
    assert zlib.crc32(PRIMER) == 2009915167


@pytest.mark.parametrize("seed", range(20))
def test_squeezing_loses_no_digit_and_no_id(seed):
    rng = Random(seed)

    def number():
        parts = rng.choice([1, 3, 256, 140, 10**4, 10**9])
        return rng.choice([round, lambda n, _: n])(rng.randint(-90 * parts, 90 * parts) / parts, 6)

    ids = rng.sample(["1", "2", "o1", "o2", "o3", "o03", "o9", "o10", "a\n1", "a\n2", "\u0663"], 8)
    walls = [{"id": key, "points": [[number(), 1], [2, number()]]} for key in sorted(ids)]
    scene = opened({**duel(), "obstacles": walls, "lights": [{"x": 0, "y": 0, "points": "1 2"}]})[0]
    assert dumps(opened(links.FRAGMENT + links.pack(scene))[0]) == dumps(scene)


@pytest.mark.parametrize(
    "data",
    [
        b"[]",
        b"{",
        b'{"obstacles":[{"points":"0 1 1"}]}',
        b'{"obstacles":[{"id":"a","points":"1 2"}]}',
    ],
)
def test_a_squeezed_link_that_makes_no_sense_is_damaged(data):
    with pytest.raises(SceneError, match="damaged"):
        opened(packed(data).replace("=1.", "=2."))
