"""Finds the command, imports only that one, and is the one place where an error becomes a message."""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, chdir, nullcontext, suppress
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from content_audit.cli.commands import ALIASES, COMMANDS, overview
from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, speaking, tr
from content_audit.version import __version__

_ERROR = 2
_INTERRUPTED = 130


def run() -> NoReturn:
    """The installed command."""
    # Importing and reading make many objects and hardly a cycle, so frequent collections only cost time.
    gc.set_threshold(1_000_000)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = main()
    _drop_unwritten_output()
    gc.freeze()  # Nor is a last collection worth its time.
    sys.exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    with speaking("en"):
        try:
            words = list(sys.argv[1:] if argv is None else argv)
            with _take_verbose(words):
                code = _dispatch(words)
            sys.stdout.flush()
            return code
        except SystemExit as stop:  # From argparse, after help or a usage error.
            return stop.code if isinstance(stop.code, int) else _ERROR
        except KeyboardInterrupt:
            print(tr("Interrupted."), file=sys.stderr)
            return _INTERRUPTED
        except BrokenPipeError:
            return _ERROR
        except Exception as error:
            from content_audit.cli.failures import report

            report(error)
            return _ERROR


def _dispatch(words: list[str]) -> int:
    folder = _take_folder(words)
    if len(words) == 2 and words[0] == "help" and words[1] in COMMANDS:
        words = [words[1], "--help"]
    if not words or words[0] in ("-h", "--help", "help"):
        print(overview())
        return 0 if words else _ERROR
    if words[0] in ("-V", "--version"):
        print(f"content-audit {__version__}")
        return 0
    # Anything else is short for `audit PIECE`, which suggests a command or an alias when it finds no piece.
    name = ALIASES.get(words[0], words[0])
    name, rest = (name, words[1:]) if name in COMMANDS else ("audit", words)
    if rest and ALIASES.get(rest[0]) == name:
        rest = rest[1:]
    command = importlib.import_module(f"content_audit.cli.{name}")
    parser = argparse.ArgumentParser(f"content-audit {name}", description=COMMANDS[name], allow_abbrev=False)
    command.configure(parser)
    with chdir(folder) if folder else nullcontext():
        try:
            arguments = _parse(parser, rest)
        except SystemExit as stop:
            if stop.code:
                _after_misuse(name, words)
            raise
        return _run(command, arguments)


def _run(command: ModuleType, arguments: argparse.Namespace) -> int:
    """A program that asked for JSON gets JSON, whatever goes wrong."""
    try:
        return int(command.run(arguments))
    except (AuditError, OSError) as error:
        if getattr(arguments, "format", None) == "json":
            from content_audit.cli.common import print_json
            from content_audit.cli.failures import as_audit_error
            from content_audit.release.run_folder import failure_of

            print_json(failure_of(as_audit_error(error)))
        raise


def _after_misuse(name: str, words: list[str]) -> None:
    known = [*COMMANDS, *ALIASES]
    if words[0] not in known and (near := did_you_mean(words[0], known)):
        print(near, file=sys.stderr)
    # A script that looks only at `--out` must not find an earlier run's informe there.
    finder = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    finder.add_argument("--out", nargs="?", type=Path)
    if name in ("check", "audit") and (out := finder.parse_known_args(words)[0].out) and out.is_dir():
        from content_audit.release.run_folder import run_folder

        with suppress(AuditError), run_folder(out):
            raise AuditError(tr("the command was misused"))


def _parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Flags may stand between paths, unless the command has subcommands or hands words on."""
    nested = any(action.nargs in (argparse.PARSER, argparse.REMAINDER) for action in parser._actions)
    if parser.get_default("after_dashes") is not None:
        own = _own(words)
        return parser.parse_intermixed_args(own, argparse.Namespace(after_dashes=words[len(own) + 1 :]))
    return parser.parse_args(words) if nested or "--" in words else parser.parse_intermixed_args(words)


def _own(words: list[str]) -> list[str]:
    return words[: words.index("--")] if "--" in words else words


def _take_verbose(words: list[str]) -> AbstractContextManager[None]:
    if "--verbose" not in (own := _own(words)):
        return nullcontext()
    from content_audit.cli.verbose import showing_log

    words[: len(own)] = [word for word in own if word != "--verbose"]
    return showing_log()


def _take_folder(words: list[str]) -> Path | None:
    """`-C DIR` may also follow the command, since pre-commit puts a hook's `args` last."""
    own = _own(words)
    if "-C" not in own:
        return None
    at = own.index("-C")
    if at + 1 == len(own) or not Path(own[at + 1]).is_dir():
        raise AuditError(f"`-C` needs a folder that exists: {' '.join(own[at : at + 2])}")
    folder = Path(words[at + 1])
    del words[at : at + 2]
    return folder


def _drop_unwritten_output() -> None:
    """Python flushes again as it exits, and would exit 120 over the same closed pipe or full disk."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
