"""What `init` leaves for a person to do, in the order in which it works."""

import shlex
import shutil
from collections.abc import Iterator
from textwrap import indent

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.messages import tr
from content_audit.features.setup.hook_runners import chosen_runner
from content_audit.features.setup.origin import PLACEHOLDER, origin_url
from content_audit.features.setup.templates import (
    HOOK_FILE,
    PUBLIC_KEY,
    RULESET,
    InitChoices,
    hook_arguments,
    hook_entry,
    scheduled_posts_table,
)
from content_audit.repo.git import Git
from content_audit.seal.keyring import kept_key
from content_audit.seal.keys import KEY_VARIABLE
from content_audit.seal.trust import trusted_keys
from content_audit.site.site import Site

_OUT = "../informe"


def trial_steps(site: Site, git: Git | None) -> Iterator[str]:
    if site.published and git and git.find_commit("HEAD^"):
        yield tr("See what it would have said of your recent commits:") + "\n  content-audit replay"
    elif site.all_pieces():
        yield tr("See what it says of your pieces:") + "\n  content-audit check --all"


def hook_steps(choices: InitChoices, git: Git) -> Iterator[str]:
    runner = chosen_runner(git)
    if not runner.lists_the_hook(git):
        if runner.file == HOOK_FILE:
            add = tr("Add this under `repos` in {hook_file}:", hook_file=HOOK_FILE)
            yield f"{add}\n{hook_entry(choices).rstrip()}"
        else:
            add = tr(
                "{runner} runs this repository's hooks. In {file}, have it run this before each commit:",
                runner=runner.name,
                file=runner.file,
            )
            yield f"{add}\n  {shlex.join(['content-audit', 'hook', *hook_arguments(choices)])}"
    is_absent = runner.name == "pre-commit" and not shutil.which("pre-commit")
    installer = "uv tool" if shutil.which("uv") else "pip"
    commands = [*([f"{installer} install pre-commit"] if is_absent else []), runner.install]
    yield "\n  ".join([tr("In each clone, turn the hook on:"), *commands])


def github_steps(choices: InitChoices, git: Git, site: Site) -> Iterator[str]:
    trusted, file = site.policy.config.seal.trusted, _key_argument(site)
    if not choices.origin:
        yield tr(
            "This install does not say where content-audit lives on GitHub. In .github/workflows, replace "
            "{placeholder} with its repository and a commit.",
            placeholder=PLACEHOLDER,
        )
    if not trusted:
        trust = tr("In {config_file}, trust the new key:", config_file=CONFIG_NAME)
        yield f'{trust}\n  [seal]\n  trusted = ["{PUBLIC_KEY}"]'
    yield _secret_step(choices, file)
    if not choices.solo:
        prefix = f"/{choices.root}/" if choices.root else "/"
        owned = ["/.github/", *(prefix + name for name in (CONFIG_NAME, *dict.fromkeys(trusted or [PUBLIC_KEY])))]
        owners = tr("End .github/CODEOWNERS with these lines, so that a change to the gate needs its owner:")
        yield "\n  ".join([owners, *(path.replace(" ", "\\ ") + " @LOGIN" for path in owned)])
    yield tr(
        "Put the commands that build and publish the site in .github/workflows/content-audit-release.yml, and their "
        "secrets in an environment `publish`, limited to `{branch}`.",
        branch=choices.branch,
    )
    if "scheduled-posts" in choices.extras:
        yield from _scheduled_posts_steps(site)
    yield tr("Commit these files.")
    if site.published:
        adopt = tr("Record what is already published as adopted, or no release will accept it:")
        command = f"content-audit adopt --key {file}"
        if origin_url(git):
            yield f"{adopt}\n  {command} --push"
        else:
            later = tr("Once there is an `origin`, repeat it with --push.")
            yield f"{adopt}\n  {command}\n{later}"
    yield tr(
        "Push the files. Once they are on `{branch}`, import {ruleset} under Settings > Rules > Rulesets. It requires "
        "a pull request, and the check.",
        branch=choices.branch,
        ruleset=RULESET,
    )


def _scheduled_posts_steps(site: Site) -> Iterator[str]:
    config = site.policy.config
    if not config.publish.remote:
        yield tr("Add this to {config_file}:", config_file=CONFIG_NAME) + "\n" + indent(scheduled_posts_table(), "  ")
    if not any(person.key for person in config.approvers):
        how = tr(
            "Only a signed ok reaches the scheduled job. Have each approver make a key, and list its public half at "
            "the top of {config_file}:",
            config_file=CONFIG_NAME,
        )
        yield f'{how}\n  content-audit keygen FOLDER\n  approvers = [{{ login = "LOGIN", key = "keys/LOGIN.pub" }}]'
    yield (
        tr("Name each sender under `[publish]`. Give its secret to the `publish` environment and the job's `env`:")
        + "\n  gh secret set TELEGRAM_URL --env publish"
    )


def sealing_by_hand(site: Site, *, on_github: bool) -> str:
    if on_github or site.policy.config.seal.trusted:
        flag = f" --key {_key_argument(site)}"
        how = tr("To seal a piece on this machine, give the key. A seal made without it does not verify:")
    else:
        flag, how = "", tr("To seal a piece and verify it:")
    return f"{how}\n  content-audit check PIECE.md --out {_OUT}{flag}\n  content-audit verify {_OUT}"


def _key_argument(site: Site) -> str:
    """Until the configuration trusts a key, it is the one that `init` made."""
    policy = site.policy
    key = kept_key(trusted_keys(policy, () if policy.config.seal.trusted else [site.tree.root / PUBLIC_KEY]))
    return shlex.quote(str(key)) if key else "seal.key"


def _secret_step(choices: InitChoices, file: str) -> str:
    if choices.strict:
        what = tr(
            "In Settings > Environments, make `content-audit`, limit it to `{branch}`, and give it the key:",
            branch=choices.branch,
        )
    else:
        what = tr("Store the private key as a secret:")
    where = " --env content-audit" if choices.strict else ""
    return f"{what}\n  gh secret set {KEY_VARIABLE}{where} < {file}"
