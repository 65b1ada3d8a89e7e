"""The private keys that `init` makes. They stay in the user's state folder, where no `git add` can reach them."""

import os
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import create_atomically, state_folder
from content_audit.seal.keys import LocalKey, PrivateKey, Signer, Verifier, generate, read_key_file
from content_audit.seal.trust import trusted_keys
from content_audit.site.policy import Policy


def new_key(root: Path) -> Path:
    folder = _folder() / f"{root.name}-{os.urandom(3).hex()}"
    if folder.is_relative_to(root):
        create_atomically(folder / ".gitignore", b"*\n")
    return generate(folder)[0]


def kept_key(public_keys: Iterable[Verifier]) -> Path | None:
    """The private half of one of them, if it is still here. It is only named: signing with it is the user's choice."""
    wanted = {key.keyid for key in public_keys}
    for file in sorted(_folder().glob("*/seal.key")):
        with suppress(AuditError):
            if PrivateKey(read_key_file(file), str(file)).verifier.keyid in wanted:
                return file
    return None


def how_to_seal(policy: Policy) -> str | None:
    """For someone whose seal does not count. None where this machine's own key is enough."""
    if not policy.config.seal.trusted:
        return None
    key = kept_key(trusted_keys(policy))
    flag = f"--key {shlex.quote(str(key)) if key else 'FILE'}"
    return tr(
        "`seal.trusted` is set, so this machine's own key does not count. Seal with `{flag}`, or merge the piece and "
        "bring CI's seal with `content-audit seals fetch`.",
        flag=flag,
    )


def why_untrusted(signer: Signer, policy: Policy) -> str | None:
    """A warning for whoever has just sealed with it. None when its seals count."""
    try:
        if any(key.keyid == signer.verifier.keyid for key in trusted_keys(policy)):
            return None
    except AuditError as error:
        return tr("`verify` will refuse this seal. {why}", why=error)
    if isinstance(signer, LocalKey):
        return tr("`verify` will refuse this seal. {why}", why=how_to_seal(policy))
    return tr("To verify this seal, list its public key under `seal.trusted`, or pass it with `--trust`.")


def _folder() -> Path:
    return state_folder().resolve() / "keys"
