import os
import shutil

import pytest

_REQUIRED = os.environ.get("CONTENT_AUDIT_REQUIRE_PROGRAMS") == "1"


def unavailable(reason):
    """Skips on a contributor's machine, and fails under .ci/run, which installs everything."""
    (pytest.fail if _REQUIRED else pytest.skip)(reason)


def need(name):
    """The path of an outside program that the test drives."""
    return shutil.which(name) or unavailable(f"{name} is not installed")
