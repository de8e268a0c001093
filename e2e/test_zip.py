"""The page's reading and writing of ZIP files, held to what Python makes of the same ones."""

import struct
from base64 import b64decode, b64encode
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from defilade.formats.archives import unpacked
from defilade.scene.errors import SceneError
from e2e.hosting import serve_folder
from e2e.visiting import module_script
from tests.formats.samples import zipped

UNZIP = """async (archives) => {
    const { unzip } = await import("./unzip.js");
    return archives.map((text) => {
        try {
            const files = unzip(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)), "Cave.ds");
            return files.map(([path, bytes]) => [path, btoa(String.fromCharCode(...bytes))]);
        } catch (error) {
            return error.message;
        }
    });
}"""
ZIP = """async (files) => {
    const { zipOf } = await import("./zip.js");
    const blob = await zipOf(files.map(([name, text]) => [name, new Blob([text])]));
    return [...new Uint8Array(await blob.arrayBuffer())];
}"""
TEXT = b"A wall, a door and a window. " * 9
NOISE = Random(0).randbytes(250_000)
# Where these are in a file's record, in the directory at the archive's end.
FLAGS, SIZE = 8, 24


@pytest.fixture(scope="module")
def scripts(browser, tmp_path_factory):
    """A page that starts no Python, beside the two modules."""
    folder = tmp_path_factory.mktemp("modules")
    (folder / "index.html").write_text("")
    for name in ("zip.js", "unzip.js"):
        (folder / name).write_text(module_script(name))
    with serve_folder(folder) as address, browser.new_page() as page:
        page.goto(address)
        yield page


def unzipped(scripts, *archives):
    """For each, its files or the refusal."""
    results = scripts.evaluate(UNZIP, [b64encode(data).decode() for data in archives])
    return [
        one if isinstance(one, str) else [(path, b64decode(text)) for path, text in one]
        for one in results
    ]


def with_field(archive, field, value):
    """With other bytes in the last file's record."""
    at = archive.rindex(b"PK\x01\x02") + field
    return archive[:at] + value + archive[at + len(value) :]


def declaring(size, content):
    return with_field(zipped({"a": content}), SIZE, struct.pack("<I", size))


def streamed(files):
    """As a program writes it that cannot go back: with each size after its file, in 64 bits."""

    class Pipe(BytesIO):
        def seek(self, *_):
            raise OSError

    with ZipFile(stream := Pipe(), "w", ZIP_DEFLATED) as archive:
        archive.comment = b"Made for the table"
        for path, content in files.items():
            with archive.open(path, "w", force_zip64=True) as file:
                file.write(content)
    return stream.getvalue()


def renamed(files, old, new):
    return zipped(files).replace(old, new)


READABLE = {
    "empty": zipped({}),
    "in order": zipped({"b": TEXT, "2": b"", "1": b"x", "__proto__": b"y", "é/地図": TEXT}),
    "litter": zipped({"a/": b"", "__MACOSX/a": TEXT, "a/.DS_Store": TEXT, "a\\.x": b"", "b": TEXT}),
    "stored inside stored": zipped(
        {"a": TEXT, "Inn.ds": zipped({"map": TEXT}, ZIP_STORED)}, ZIP_STORED
    ),
    "one level deep": zipped({"a.zip": zipped({"b.zip": zipped({"c": TEXT})})}),
    "a lone map": zipped({"map": TEXT}),
    "streamed": streamed({"a": TEXT, "b.zip": zipped({"c": TEXT})}),
    "one name twice": renamed({"first": TEXT, "other": b"x"}, b"other", b"first"),
    "the most files": zipped({str(n): b"" for n in range(2000)}),
}
REFUSED = {
    "too many files": (zipped({str(n): b"" for n in range(2001)}), "the limit of 400 MB"),
    "too many with those inside": (
        zipped({"a.zip": zipped({str(n): b"" for n in range(2000)})}),
        "or 2,000 files",
    ),
    "too large": (declaring(400_000_001, NOISE * 2), "the limit of 400 MB"),
    "too large with those inside": (
        zipped({"a.zip": declaring(399_900_000, NOISE * 2)}),
        "the limit of 400 MB",
    ),
    "more than it declares": (declaring(10, bytes(20_000_000)), "damaged"),
    "cut short": (zipped({"a": TEXT})[:-30], "damaged or cut short"),
    "only a start": (b"PK\x03\x04", "damaged or cut short"),
    "a password": (with_field(zipped({"a": TEXT}), FLAGS, b"\x01"), "has a password"),
    "bzip2": (zipped({"a": TEXT}, ZIP_BZIP2), "unusual packing"),
}


@pytest.mark.parametrize("name", READABLE)
def test_the_page_unpacks_what_python_does(scripts, name):
    assert unzipped(scripts, READABLE[name]) == [unpacked(READABLE[name], "Cave")]


@pytest.mark.parametrize("name", REFUSED)
def test_the_page_refuses_in_pythons_words(scripts, name):
    archive, words = REFUSED[name]
    with pytest.raises(SceneError, match=words) as refusal:
        unpacked(archive, "Cave")
    assert unzipped(scripts, archive) == [f"{refusal.value}."]


def test_a_name_is_utf_8_even_if_the_archive_does_not_say_so(scripts):
    archive = renamed({"caf__.png": TEXT}, b"caf__", "café".encode())
    assert unzipped(scripts, archive) == [[("café.png", TEXT)]]


def test_a_file_that_is_shorter_than_it_declares_or_is_listed_twice_is_damaged(scripts):
    single = zipped({"a": NOISE[:1000]})
    start, end = single.rindex(b"PK\x01\x02"), single.rindex(b"PK\x05\x06")
    counts = struct.pack("<HHI", 2, 2, 2 * (end - start))
    twice = single[:end] + single[start : end + 8] + counts + single[end + 16 :]
    refusals = unzipped(scripts, declaring(len(TEXT) + 1, TEXT), twice)
    assert refusals == ["the archive is damaged or cut short."] * 2


@pytest.mark.parametrize("packing", [ZIP_STORED, ZIP_DEFLATED])
def test_no_damaged_byte_gives_wrong_contents_or_loses_a_file(scripts, packing):
    archive = zipped({"one": TEXT, "two": NOISE[:60]}, packing)
    damaged = [
        archive[:at] + bytes([byte ^ bits]) + archive[at + 1 :]
        for at, byte in enumerate(archive)
        for bits in (0x01, 0x02, 0x03, 0x80)
    ]
    results = unzipped(scripts, *damaged)
    refusals = [one for one in results if isinstance(one, str)]
    assert len(refusals) > len(results) / 2
    assert all(one.startswith("the archive ") for one in refusals)
    opened = {tuple(content for _, content in one) for one in results if isinstance(one, list)}
    assert opened == {(TEXT, NOISE[:60])}


def test_python_reads_what_the_page_packs(scripts):
    files = [["Café-1.svg", "<svg/>"], ["Café-2.svg", ""]]
    with ZipFile(BytesIO(bytes(scripts.evaluate(ZIP, files)))) as archive:
        assert [[name, archive.read(name).decode()] for name in archive.namelist()] == files
