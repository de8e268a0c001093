"""Every third-party part of the site, by address and hash."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    licence: str
    url: str
    sha256: str

    @property
    def filename(self) -> str:
        return self.url.rpartition("/")[2]


def _npm(name: str, version: str, licence: str, sha256: str) -> Pin:
    url = f"https://registry.npmjs.org/{name}/-/{name.rpartition('/')[2]}-{version}.tgz"
    return Pin(name, version, licence, url, sha256)


def _wheel(licence: str, folder: str, filename: str, sha256: str) -> Pin:
    name, version = filename.split("-")[:2]
    url = f"https://files.pythonhosted.org/packages/{folder}/{filename}"
    return Pin(name, version, licence, url, sha256)


# The Python inside Pyodide, and the first bytes of the .pyc files that it accepts.
PYTHON = "3.14"
BYTECODE_MAGIC = "2b0e0d0a"
PYODIDE_BUILD = "pyodide-build==0.39.2"
KERNEL_TOOLS = ("cython==3.3.2", "ziglang==0.16.0")

PYODIDE = _npm(
    "pyodide",
    "314.0.8",
    "MPL-2.0",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
PYSCRIPT = _npm(
    "@pyscript/core",
    "0.7.31",
    "Apache-2.0",
    "b2ca1a0c0956aebd990a7c8524cca1eb061444a8319a7264d2f31ef30bea276a",
)
IDIOMORPH = _npm(
    "idiomorph",
    "0.8.0",
    "0BSD",
    "c2b48584153f0167b5c98cb815576338ccd82a97378e53fbf29d139dfd67207e",
)
UQR = _npm(
    "uqr",
    "0.1.3",
    "MIT",
    "5636ef70bfb9f2685d885a4c0fbfe53fec9d6e8346361bd3f149146f1a9ec1af",
)
FFLATE = _npm(
    "fflate",
    "0.8.4",
    "MIT",
    "fb742a2bbbd6a68afe814a60ae109e18433e2fee4a6a4980f3dec0141306c952",
)
FAKE_INDEXEDDB = _npm(
    "fake-indexeddb",
    "6.2.9",
    "Apache-2.0",
    "4b2dbfd157a8d2d4e95b59b9d17b7413d2f2c24ee06dc39240450c755decbb06",
)
TRYSTERO = _npm(
    "@trystero-p2p/core",
    "0.26.0",
    "MIT",
    "e74c5cbcd83c63bbfb08418a986fe08b98cb19a3e0002248586a91438c9c47d5",
)
TRYSTERO_NOSTR = _npm(
    "@trystero-p2p/nostr",
    "0.26.0",
    "MIT",
    "8f0cd23847de6a1f29560a61233dc58d3ff73121783ddd31d7fcbca7c4e559a1",
)
SECP256K1 = _npm(
    "@noble/secp256k1",
    "3.2.0",
    "MIT",
    "2722e0b18b696cf6d3463ab10365f97f617fb651e85a7eeed8f12121a1077018",
)
QR_READER = _npm(
    "qr",
    "0.7.2",
    "MIT OR Apache-2.0",
    "27751e55655904c98ca8cbc18518fa25ba1223870e8d8f9c49fb84249c2d92a0",
)
ICONS = _npm(
    "@iconify-json/game-icons",
    "1.2.4",
    "CC-BY-3.0",
    "f5758efb34d91c4f50b941f355f16ee73938625e5996fabc25171288404460a4",
)
# The bundler, by system and processor. It runs on the building machine, and is no part of the site.
ESBUILD = {
    platform: _npm(f"@esbuild/{platform}", "0.28.2", "MIT", sha256)
    for platform, sha256 in {
        "darwin-arm64": "1980cde09749094452b20d36ff267585ccb3f72749c7bc97291cd9996ccf5a2a",
        "darwin-x64": "abb6a7a895aaf2cc0df36fecc3bf0042479ffec51a643a056d54e9109f27db55",
        "linux-arm64": "a96dbfa41d3ef5dbd1ef22b1c10d5187be9267e86093a870f06402a7ec931596",
        "linux-x64": "9573bb2233aab0f9ea7647d5cca9726113cc1768de61d66b17267f4db84488f6",
        "win32-arm64": "b3cffeaa165134f7da679c8619266953afd5f41641a254615a57e757f67c7336",
        "win32-x64": "7286c3611b6f1f4c4d9ec90adcbc478407ff0d28ead96567f361d53e67613e19",
    }.items()
}
WHEELS = (
    _wheel(
        "MIT",
        "8a/8c/824a686c4ba815ddb0722f9e66272088bccd4e1ae1d2f7015375e4a4fc7f",
        "pydantic-2.14.4-py3-none-any.whl",
        "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    ),
    _wheel(
        "MIT",
        "83/47/375ab34f3907a0f40cebe2c3cea3e2c25dcf58e0f591991b85604b7258fc",
        "pydantic_core-2.50.5-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    ),
    _wheel(
        "MIT",
        "99/91/8acff4f5e50511b911bbccb72b8628a49c68ce14148cd9f6431094859a90",
        "annotated_types-0.8.0-py3-none-any.whl",
        "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0",
    ),
    _wheel(
        "PSF-2.0",
        "49/d3/b8441a820a491ddfc024b0b0cf0393375b75ea13866d9c66727e54c2fc80",
        "typing_extensions-4.16.0-py3-none-any.whl",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    _wheel(
        "MIT",
        "de/0c/ea2544850a7c135e15033a5c7a8e7211136184b7ae63e2239d557c2b3019",
        "typing_inspection-0.4.5-py3-none-any.whl",
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
)
_FOR_A_LIVE_TABLE = (TRYSTERO, TRYSTERO_NOSTR, SECP256K1, QR_READER)
ALL = (
    PYODIDE,
    PYSCRIPT,
    IDIOMORPH,
    UQR,
    FFLATE,
    FAKE_INDEXEDDB,
    *_FOR_A_LIVE_TABLE,
    ICONS,
    *WHEELS,
)
