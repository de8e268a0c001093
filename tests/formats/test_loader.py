import gc
import json

import pytest

import defilade
from defilade import SceneError
from tests.formats import samples
from tests.formats.samples import foundry, opened, own, pack

NAME = "Höhle 洞窟 пещера 🐉"
MAPS = {
    "own": samples.every_field,
    "uvtt": samples.uvtt,
    "foundry 8": lambda: foundry(8, name=NAME),
    "foundry 14": lambda: foundry(14, name=NAME),
    "watabou": lambda: samples.watabou(title=NAME),
}
OPTIONAL = {
    "own": lambda: samples.duel(name=None, grid=None, regions=None, focus=None),
    "uvtt": lambda: samples.uvtt(portals=None, lights=None, environment=None, image=None),
    "foundry": lambda: foundry(9, tokenVision=None, padding=None, shiftX=None, lights=None),
    "levels": lambda: foundry(14, levels=[{"_id": None, "name": None, "textures": None}]),
    "watabou": lambda: samples.watabou(story=None, doors=None, columns=None, water=None),
}


def rewritten(value, change):
    if isinstance(value, dict):
        value = {key: rewritten(item, change) for key, item in value.items()}
    elif isinstance(value, list):
        value = [rewritten(item, change) for item in value]
    return change(value)


@pytest.mark.parametrize("kind", MAPS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends_change_nothing(kind, encoding):
    text = json.dumps(MAPS[kind](), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert opened(text.encode(encoding)) == opened(MAPS[kind]())


@pytest.mark.parametrize("kind", MAPS)
@pytest.mark.parametrize("point", [".", ","])
def test_numbers_written_as_text_change_nothing(kind, point):
    def as_text(value):
        return str(value).replace(".", point) if type(value) in (int, float) else value

    data = rewritten(MAPS[kind](), as_text)
    if kind == "uvtt":
        data["objects_line_of_sight"][0][-1]["y"] += "0"
    assert opened(data) == opened(MAPS[kind]())


def test_a_comma_that_may_group_thousands_is_not_guessed_at():
    with pytest.raises(SceneError, match=r'width: .*"1,400".*thousands or decimals'):
        opened(foundry(width="1,400"))


@pytest.mark.parametrize("kind", OPTIONAL)
def test_a_null_is_a_missing_key(kind):
    def without_nulls(value):
        return {k: v for k, v in value.items() if v is not None} if type(value) is dict else value

    assert opened(OPTIONAL[kind]()) == opened(rewritten(OPTIONAL[kind](), without_nulls))


@pytest.mark.parametrize("kind", [kind for kind in MAPS if kind != "own"])
def test_other_tools_unknown_keys_change_nothing(kind):
    extended = rewritten(MAPS[kind](), lambda v: {**v, "zz": [1]} if type(v) is dict else v)
    assert opened(extended) == opened(MAPS[kind]())


@pytest.mark.parametrize("name", ["Höhle", "„Fuß“", "«\xa0café\xa0»", "€"])
def test_another_encoding_is_refused_with_the_way_out(name):
    with pytest.raises(SceneError, match=r"not UTF-8 text: line 1, column \d+ .* Save the file as"):
        opened(json.dumps(own(name=name), ensure_ascii=False).encode("cp1252"))


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_stray_byte_is_refused_by_its_place(mark):
    text = '{"format": "defilade", "version": 3,\r\n"name": "Höhle?", "notes": "Tür"}'
    with pytest.raises(SceneError, match="line 2, column 15 has the byte 0x92"):
        opened(mark + text.encode().replace(b"?", b"\x92"))


@pytest.mark.parametrize("name", ["é", "ÜÖ", "Ã©", "★\xd7", "洞", "🐉", "\ufffd"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"])
def test_unicode_is_never_guessed_at(name, encoding):
    scene, notes = opened(json.dumps(own(name=name), ensure_ascii=False).encode(encoding))
    assert (scene.name, notes) == (name, "")


def test_a_scene_opens_out_of_a_code_block():
    assert opened(f"```json\n{json.dumps(own(name='A'))}\n```\n")[0].name == "A"


def test_a_key_written_twice_is_reported():
    _, notes = opened('{"format": "defilade", "version": 1, "tokens": [], "tokens": []}')
    assert 'written twice ("tokens")' in notes


def test_the_extension_plays_no_part_and_the_file_names_the_map(tmp_path):
    path = tmp_path / "Höhle.PNG"
    path.write_text(json.dumps(samples.uvtt()))
    scene = defilade.load(path)
    assert (scene.name, len(scene.obstacles)) == ("Höhle", 4)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b" \r\n", "the file is empty"),
        (b'{"format": "defi', "cut short"),
        (b'{"a": 1,\n "b" 2}', "line 2, column 6"),
        (b'{"a": [1,]}', "(?i)comma"),
        (b'{// note\n"a": 1}', "no comments"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too many digits"),
        (b"[1, 2]", "not a map"),
        (b'{"name": "x"}', "not a map"),
        (b'{"obstacles": []}', 'format: must be "defilade"'),
        (b"<svg></svg>", "no scene rides"),
        (b"PK\x03\x04\x14\0", "archive is damaged"),
        (b"Rar!\x1a", "an archive"),
        (b"\xd3\x0e\xf0>" + bytes(300) + b"W\xfb\x80\x8b$uG\xdb", "Export Data"),
        (b"MANIFEST-000002\n", "Export Data"),
        (b"%PDF-1.7", "a PDF"),
        (b"GIF89a\x01\0", "Save it as a PNG"),
        (b"\0\0\0\x1cftypavif", "Save it as a PNG"),
        (b"\0\x20\x91\x04!scenes!abc", "Export Data"),
        (b"\xff\xfe{\0a", "damaged or cut short"),
        ({"format": {1}}, "plain JSON values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_map_is_told_why(source, message):
    with pytest.raises(SceneError, match=message):
        opened(source)
    assert gc.isenabled()


def test_a_missing_file_and_a_foundry_folder_are_explained(tmp_path):
    with pytest.raises(SceneError, match=r"cannot read .*gone\.json: No such file"):
        defilade.load(tmp_path / "gone.json")
    (tmp_path / "CURRENT").write_text("MANIFEST-000002\n")
    with pytest.raises(SceneError, match="Foundry database"):
        defilade.load(tmp_path)


PACK = pack(*(foundry(_id=name, name=name) for name in ("Cave", "Cave 17", "Tower", "1066")))


@pytest.mark.parametrize(
    ("pick", "name"),
    [(None, "Cave"), (2, "Cave 17"), ("3", "Tower"), ("CAVE", "Cave"), ("tow", "Tower")],
)
def test_picking(pick, name):
    scene, notes = opened(PACK, pick)
    assert (scene.name, "first of 4" in notes) == (name, pick is None)


def test_a_name_made_of_digits_can_be_picked():
    assert opened(PACK, "1066")[0].name == "1066"


@pytest.mark.parametrize("pick", [0, 7, "7", "cav", "keep", ""])
def test_a_pick_that_is_not_clear_lists_the_choices(pick):
    with pytest.raises(SceneError, match='1 "Cave"; 2 "Cave 17"; 3 "Tower"'):
        opened(PACK, pick)


def test_a_backup_offers_every_entry_even_a_damaged_one():
    backup = {"format": "defilade-backup", "version": 1, "scenes": [7, own(name="B")]}
    assert opened(backup, 2)[0].name == "B"
    with pytest.raises(SceneError, match="must be an object"):
        opened(backup, 1)
    with pytest.raises(SceneError, match="newer Defilade"):
        opened({**backup, "version": 4})
