"""`mcp`: offer the gate's tools to any agent, over standard input and output."""

import argparse

from content_audit.cli.extras import require_extra


def configure(parser: argparse.ArgumentParser) -> None:
    """The site is that of the current folder, or of `-C DIR`."""


def run(arguments: argparse.Namespace) -> int:
    require_extra("mcp", "mcp")
    from content_audit.cli.mcp_server import serve

    serve()
    return 0
