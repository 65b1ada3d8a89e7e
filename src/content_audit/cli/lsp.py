"""`lsp`: show findings in an editor as you type."""

import argparse

from content_audit.cli.extras import require_extra


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport; some editors pass this flag")


def run(arguments: argparse.Namespace) -> int:
    require_extra("lsp", "pygls")
    from content_audit.features.editor.server import serve

    serve()
    return 0
