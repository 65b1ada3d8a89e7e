"""A real llama.cpp server. These tests take minutes, so they exist only when LLAMA_MODEL names a GGUF file."""

import os
import socket
import subprocess
import time
from contextlib import suppress

import httpx2
import pytest

from support.programs import need

MODEL = os.environ.get("LLAMA_MODEL")
CONTEXT = 4096
collect_ignore_glob = [] if MODEL else ["test_*.py"]


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    """The server's address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder, url = tmp_path_factory.mktemp("llama"), f"http://127.0.0.1:{port}"
    command = [
        need("llama-server"),
        "-m",
        MODEL,
        "--host",
        "127.0.0.1",
        "--port",
        port,
        "-t",
        1,
        "-c",
        CONTEXT,
        "-np",
        1,
    ]
    with (folder / "log").open("wb") as log:
        server = subprocess.Popen(list(map(str, command)), env={"HOME": str(folder)}, stdout=log, stderr=log)
    try:
        ends = time.monotonic() + 120
        while not _ready(url):
            assert server.poll() is None and time.monotonic() < ends, (folder / "log").read_text()[-2000:]
            time.sleep(0.5)
        yield url
    finally:
        server.kill()
        server.wait()


def _ready(url):
    with suppress(httpx2.HTTPError):
        return httpx2.get(f"{url}/health", trust_env=False).is_success
    return False
