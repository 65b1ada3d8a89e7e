"""How to add an optional part of content-audit to this install."""

import sys
from pathlib import Path

import tomli

from content_audit.core.messages import tr


def how_to_install(extra: str) -> str:
    """pip would not reach the environment of a uv tool, and uv drops each extra that is not named again."""
    receipt = Path(sys.prefix, "uv-receipt.toml")
    if receipt.is_file():
        required = tomli.loads(receipt.read_text("utf-8")).get("tool", {}).get("requirements", [])
        extras = [name for each in required if each["name"] == "content-audit" for name in each.get("extras", [])]
        command = f'uv tool install ".[{",".join(sorted({*extras, extra}))}]"'
    else:
        command = f'pip install ".[{extra}]"'
    return tr("In a clone of content-audit, run `{command}`.", command=command)
