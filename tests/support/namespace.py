"""A network with nothing but loopback, for programs that reach for the internet on their own."""

import ctypes
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from support.programs import need, unavailable

_CLONE_NEWNET = 0x40000000
_THIS_THREAD = Path("/proc/thread-self/ns/net")


@contextmanager
def loopback_only():
    """`unshare -n` for this thread: the servers, threads and programs that it starts inside share the namespace.

    A server that was started outside cannot be reached from inside. Needs Linux and root.
    """
    if sys.platform != "linux":
        unavailable("network namespaces need Linux")
    ip, libc = need("ip"), ctypes.CDLL(None, use_errno=True)
    with _THIS_THREAD.open("rb") as own:
        if libc.unshare(_CLONE_NEWNET):
            unavailable(f"a network namespace needs root: {os.strerror(ctypes.get_errno())}")
        try:
            subprocess.run([ip, "link", "set", "lo", "up"], check=True)
            require_loopback_only()
            yield
        finally:
            assert libc.setns(own.fileno(), _CLONE_NEWNET) == 0, os.strerror(ctypes.get_errno())


def require_loopback_only():
    # Some kernels put dormant tunnel devices in every namespace, so look at what is up.
    listed = subprocess.run([need("ip"), "-oneline", "link", "show", "up"], capture_output=True, text=True, check=True)
    up = [line.split(": ")[1] for line in listed.stdout.splitlines()]
    assert up == ["lo"], f"run this inside loopback_only(): these interfaces are up: {up}"
