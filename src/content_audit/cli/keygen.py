import argparse
from pathlib import Path

from content_audit.content.git import Git
from content_audit.seal.keys import KEY_VARIABLE, generate
from content_audit.storage import create_atomically


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--name", default="seal", help="of the two files (default: seal)")


def run(arguments: argparse.Namespace) -> int:
    private, public = generate(arguments.folder, arguments.name)
    git = Git.find(private.resolve().parent)
    ignored = git is None or git.ignores(private.resolve())
    if not ignored and not create_atomically(private.with_name(".gitignore"), b"*.key\n"):
        print(f"Git does not ignore {private}. Never commit it.")
    print(f"{private}  secret: for --key, or as {KEY_VARIABLE}")
    print(f"{public}  public: commit it, and list it under `seal.trusted` or `approvers`")
    return 0
