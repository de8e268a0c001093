"""Just enough of a driver for the system's Firefox and WebKit, which Playwright cannot drive.

Both are given a proxy that leads nowhere, so they reach nothing but loopback.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import pytest

T = TypeVar("T")
PATIENCE_SECONDS = 120
# As in Chromium: optimize only the hottest WebAssembly, and emulate no GPU.
_WEBKIT_QUICK_START = {
    "JSC_thresholdForOMGOptimizeAfterWarmUp": "5000000",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}


@dataclass(frozen=True)
class Engine:
    visit: Callable[[str], object]
    # Takes a script and its arguments, as WebDriver's "execute async script" does.
    execute: Callable[[dict[str, Any]], Any]

    def evaluate(self, function: str, argument: object = None) -> Any:
        script = f"""const [argument, done] = arguments;
            Promise.resolve(argument).then({function}).then(
                (value) => done(JSON.stringify({{ value }})),
                (error) => done(JSON.stringify({{ error: String(error) }})));"""
        outcome = json.loads(self.execute({"script": script, "args": [argument]}))
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")


@contextmanager
def firefox(home: Path) -> Iterator[Engine]:
    """Over Marionette, Firefox's own protocol, since Debian has no geckodriver."""
    program = _installed("firefox-esr")
    with _dead_end() as proxy:
        preferences: dict[str, object] = {"marionette.port": 0, "network.proxy.type": 1}
        preferences["network.proxy.failover_direct"] = False
        for scheme in ("http", "ssl"):
            preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
            preferences[f"network.proxy.{scheme}_port"] = proxy
        lines = (
            f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items()
        )
        (home / "user.js").write_text("".join(lines))
        options = ("--headless", "--marionette", "--no-remote", "--profile", str(home))
        with _running([program, *options], home):
            port = _eventually(lambda: int((home / "MarionetteActivePort").read_text()))
            with (
                socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS + 10) as connection,
                connection.makefile("rb") as replies,
            ):

                def receive() -> Any:
                    length = b""
                    while (byte := replies.read(1)).isdigit():
                        length += byte
                    return json.loads(replies.read(int(length)))

                def call(command: str, parameters: dict[str, Any]) -> Any:
                    message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                    connection.sendall(b"%d:%s" % (len(message), message))
                    *_, error, result = receive()
                    assert not error, error
                    return result.get("value")

                receive()
                call("NewSession", {"timeouts": {"script": PATIENCE_SECONDS * 1000}})
                yield Engine(
                    lambda url: call("Navigate", {"url": url}),
                    lambda script: call("ExecuteAsyncScript", script),
                )


@contextmanager
def webkit(home: Path) -> Iterator[Engine]:
    program = _installed("WebKitWebDriver")
    with _dead_end() as port:
        pass

    def call(path: str, body: dict[str, Any]) -> Any:
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}{path}", json.dumps(body).encode()
        )
        try:
            with urllib.request.urlopen(request, timeout=PATIENCE_SECONDS + 10) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read().decode()) from error

    with (
        _dead_end() as proxy,
        _screen(home) as display,
        _running(
            [program, "--host=127.0.0.1", f"--port={port}"],
            home,
            DISPLAY=display,
            **_WEBKIT_QUICK_START,
        ),
    ):
        nowhere = dict.fromkeys(("httpProxy", "sslProxy"), f"127.0.0.1:{proxy}")
        wanted = {
            "timeouts": {"script": PATIENCE_SECONDS * 1000},
            "proxy": {"proxyType": "manual", "noProxy": ["127.0.0.1"], **nowhere},
        }
        opened = _eventually(lambda: call("/session", {"capabilities": {"alwaysMatch": wanted}}))
        session = f"/session/{opened['sessionId']}"
        yield Engine(
            lambda url: call(f"{session}/url", {"url": url}),
            lambda script: call(f"{session}/execute/async", script),
        )


@contextmanager
def _screen(home: Path) -> Iterator[str]:
    command = [_installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with _running(command, home) as log:
        yield f":{_eventually(lambda: int(log.read_text().splitlines()[-1]))}"


@contextmanager
def _running(command: list[str], home: Path, **settings: str) -> Iterator[Path]:
    """Run a program in a process group of its own, which ends with the block. Yields its log."""
    log = home / f"{Path(command[0]).name}.log"
    environment = {**os.environ, "HOME": str(home), **settings}
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        ) as process,
    ):
        try:
            yield log
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _dead_end() -> Iterator[int]:
    """A port that is ours, and refuses every connection."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield deaf.getsockname()[1]


def _installed(name: str) -> str:
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def _eventually(attempt: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS / 2
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError, IndexError):
            return attempt()
        time.sleep(0.1)
    return attempt()
