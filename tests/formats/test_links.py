import zlib
from base64 import urlsafe_b64encode

import pytest

from defilade import SceneError
from defilade.formats import links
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


@pytest.mark.parametrize("link", ["#map=3.4.abcd0", packed(b'{"format":"defilade","version":3}')])
def test_a_newer_link_is_refused(link):
    with pytest.raises(SceneError, match="newer Defilade"):
        opened(link)


def test_a_link_holds_a_scene_and_never_another_link():
    with pytest.raises(SceneError, match="not valid JSON"):
        opened(packed(URL.encode()))
