"""A real Nostr relay of the tests' own, which they can kill and start again."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path

_PATIENCE_SECONDS = 60


class Relay:
    def __init__(self, folder: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._folder, self._process = folder, None
        self.url = f"ws://127.0.0.1:{self._port}"
        write_settings(folder, f"127.0.0.1:{self._port}")

    def __enter__(self) -> "Relay":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        """Unless it runs."""
        if self._process is None:
            self._process = subprocess.Popen(
                command(), cwd=self._folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._answers():
            assert self._process.poll() is None, "The relay did not start"
            assert time.monotonic() < deadline, "The relay does not answer"
            time.sleep(0.1)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def _answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


def write_settings(folder: Path, address: str) -> None:
    storage = {
        "sqlalchemy.url": "sqlite+aiosqlite:///events.sqlite3",
        "validators": ["nostr_relay.validators.is_signed"],
    }
    settings = {"storage": storage, "gunicorn": {"bind": address, "loglevel": "error"}}
    # JSON is YAML too.
    (folder / "relay.yaml").write_text(json.dumps(settings))


def command() -> list[str]:
    """To be run in the folder that has the settings."""
    program = Path(sys.executable).with_name("nostr-relay")
    return [str(program), "--config", "relay.yaml", "serve", "--use-uvicorn"]
