"""`init`: set up a repository: configuration, hook and workflows."""

import argparse
import os
import textwrap
from collections.abc import Iterator
from pathlib import Path

from content_audit.cli.common import comma_list, emit
from content_audit.core.catalogue import LANGUAGES
from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import language, set_language, tr
from content_audit.core.storage import create_atomically
from content_audit.engine.workspace import Workspace
from content_audit.features.setup import steps, templates
from content_audit.features.setup.origin import PLACEHOLDER, default_branch, installed_origin, parse_origin
from content_audit.features.setup.templates import EXTRA_WORKFLOWS, HOOK_FILE, PUBLIC_KEY, InitChoices
from content_audit.repo.disk_trees import FolderTree, WorkTree
from content_audit.repo.git import Git
from content_audit.repo.paths import RootPrefix
from content_audit.reports.labels import pieces_count, plain
from content_audit.seal.keyring import new_key
from content_audit.site.found_site import FoundSite, find_site, is_in_spanish
from content_audit.site.site import Site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--solo", action="store_true", help="one writer: the hook stops on an uncleared review")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--strict", action="store_true", help="the Strict set-up: the keys stay on the default branch")
    where.add_argument("--no-github", action="store_true", help="only the configuration and the hook")
    parser.add_argument("--action", metavar=PLACEHOLDER, help="default: where this copy was installed from")
    parser.add_argument(
        "--with",
        dest="extras",
        type=_extras,
        default=(),
        metavar="NAME,…",
        help=f"workflows: {', '.join(EXTRA_WORKFLOWS)}",
    )
    parser.add_argument("--include", action="append", metavar="GLOB", help="default: the site generator's content")
    parser.add_argument("--language", choices=LANGUAGES, help="of messages (default: the site's)")


def run(arguments: argparse.Namespace) -> int:
    here = Path.cwd().resolve()
    git = Git.find(here)
    existing = Workspace.open()
    configured = (existing.root / CONFIG_NAME).exists()
    start = existing.root if configured else here
    tree = WorkTree(git, start) if git else FolderTree(start)
    # Outside git, nothing would lead the next command to a configuration in a subfolder.
    found = find_site(tree, may_move=git is not None and not configured)
    root = start / found.folder
    found = found._replace(include=arguments.include, exclude=[]) if arguments.include else found
    is_spanish = not (configured or arguments.language) and is_in_spanish(tree, found)
    set_language(arguments.language or ("es" if is_spanish else language()))
    choices = _choices(arguments, found, root, git)
    on_github = git is not None and not arguments.no_github
    needs_key = on_github and not (configured and existing.policy.config.seal.trusted)
    files = {root / CONFIG_NAME: templates.configuration(choices, needs_key)}
    if needs_key and not os.path.lexists(root / PUBLIC_KEY):
        files[root / PUBLIC_KEY] = new_key(root).with_suffix(".pub").read_text("utf-8")
    if git:
        files[git.top / HOOK_FILE] = "repos:\n" + templates.hook_entry(choices)
    if git and on_github:
        files |= {git.top / name: text for name, text in templates.github_files(choices).items()}
    lines = list(_write(files, here))
    site = Workspace.open(root).site
    set_language(choices.language)
    to_do = list(steps.trial_steps(site, git))
    to_do += steps.hook_steps(choices, git) if git else []
    if git and on_github:
        to_do += steps.github_steps(choices, git, site)
    to_do.append(tr("Test the set-up:") + "\n  content-audit doctor")
    numbered = (f"{n:>2}. {textwrap.indent(step, '    ').lstrip()}" for n, step in enumerate(to_do, 1))
    remains = [tr("What remains:"), *numbered]
    parts = (_found(found, site, git), lines, remains, [steps.sealing_by_hand(site, on_github=on_github)])
    emit("\n\n".join("\n".join(part) for part in parts) + "\n")
    return 0


def _choices(arguments: argparse.Namespace, found: FoundSite, root: Path, git: Git | None) -> InitChoices:
    return InitChoices(
        language=language(),
        include=found.include,
        exclude=found.exclude,
        solo=arguments.solo,
        strict=arguments.strict,
        extras=arguments.extras,
        origin=parse_origin(arguments.action) if arguments.action else installed_origin(),
        branch=default_branch(git) if git else "main",
        root=RootPrefix.between(git.top, root).prefix.rstrip("/") if git else "",
    )


def _write(files: dict[Path, str], here: Path) -> Iterator[str]:
    for file, text in files.items():
        name = plain(os.path.relpath(file, here))
        try:
            written = not os.path.lexists(file) and create_atomically(file, text.encode("utf-8", "surrogateescape"))
        except OSError as error:
            raise AuditError(
                tr("cannot be written: {cause}", cause=error.strerror),
                fix=tr("Mend that, and run `init` again."),
                path=name,
            ) from None
        kept = tr("  kept   {name} (it was already there)", name=name)
        yield tr("  wrote  {name}", name=name) if written else kept


def _found(found: FoundSite, site: Site, git: Git | None) -> Iterator[str]:
    names = (each.name + (f" ({plain(each.folder)})" if each.folder else "") for each in found.generators)
    kind = ", ".join(names) or tr("No site generator was recognised")
    where = ", ".join(site.policy.config.include or [tr("every Markdown file")])
    yield f"{kind}: {pieces_count(len(site.all_pieces()))} ({plain(where)})."
    if git is None:
        yield tr("This is not a git repository. For the hook and the workflows, run `git init`, then `init` again.")


def _extras(value: str) -> tuple[str, ...]:
    if unknown := set(comma_list(value)).difference(EXTRA_WORKFLOWS):
        raise argparse.ArgumentTypeError(f"`{min(unknown)}` is not one of {', '.join(EXTRA_WORKFLOWS)}")
    return comma_list(value)
