"""What `init` leaves for a person to do, in the order in which it works."""

import shlex
import shutil
from collections.abc import Iterator

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.messages import tr
from content_audit.features.setup.origin import PLACEHOLDER, origin_url
from content_audit.features.setup.templates import HOOK_FILE, PUBLIC_KEY, RULESET, InitChoices, hook_entry
from content_audit.repo.git import Git
from content_audit.seal.keyring import kept_key
from content_audit.seal.keys import KEY_VARIABLE
from content_audit.seal.trust import trusted_keys
from content_audit.site.site import Site

_OUT = "../informe"


def hook_steps(choices: InitChoices, git: Git) -> Iterator[str]:
    if b"content-audit" not in (git.top / HOOK_FILE).read_bytes():
        add = tr(f"Add this under `repos` in {HOOK_FILE}:", f"Añade esto bajo `repos` en {HOOK_FILE}:")
        yield f"{add}\n{hook_entry(choices).rstrip()}"
    commands = [*([] if shutil.which("pre-commit") else ["pip install pre-commit"]), "pre-commit install"]
    yield "\n  ".join([tr("In each clone, turn the hook on:", "En cada clon, activa el hook:"), *commands])


def github_steps(choices: InitChoices, git: Git, site: Site) -> Iterator[str]:
    trusted, file = site.policy.config.seal.trusted, _key_argument(site)
    if not choices.origin:
        yield tr(
            f"This install does not say where content-audit lives on GitHub. In .github/workflows, replace "
            f"{PLACEHOLDER} with its repository and a commit.",
            f"Esta instalación no dice dónde está content-audit en GitHub. En .github/workflows, cambia "
            f"{PLACEHOLDER} por su repositorio y un commit.",
        )
    if not trusted:
        trust = tr(f"In {CONFIG_NAME}, trust the new key:", f"En {CONFIG_NAME}, confía en la clave nueva:")
        yield f'{trust}\n  [seal]\n  trusted = ["{PUBLIC_KEY}"]'
    yield _secret_step(choices, file)
    if not choices.solo:
        prefix = f"/{choices.root}/" if choices.root else "/"
        owned = ["/.github/", *(prefix + name for name in (CONFIG_NAME, *dict.fromkeys(trusted or [PUBLIC_KEY])))]
        owners = tr(
            "End .github/CODEOWNERS with these lines, so that a change to the gate needs its owner:",
            "Termina .github/CODEOWNERS con estas líneas, para que un cambio en el control pase por su responsable:",
        )
        yield "\n  ".join([owners, *(path.replace(" ", "\\ ") + " @LOGIN" for path in owned)])
    yield tr(
        "Put your publishing commands in .github/workflows/content-audit-release.yml, and their secrets in an "
        f"environment `publish`, limited to `{choices.branch}`.",
        "Pon tus comandos de publicación en .github/workflows/content-audit-release.yml, y sus secretos en un "
        f"entorno `publish`, limitado a `{choices.branch}`.",
    )
    yield tr("Commit these files.", "Haz commit de estos archivos.")
    if site.published:
        adopt = tr(
            "Record what is already published as adopted, or no release will accept it:",
            "Registra como adoptado lo ya publicado, o ninguna publicación lo aceptará:",
        )
        command = f"content-audit adopt --key {file}"
        if origin_url(git):
            yield f"{adopt}\n  {command} --push"
        else:
            later = tr(
                "Once there is an `origin`, repeat it with --push.", "Cuando haya `origin`, repítelo con --push."
            )
            yield f"{adopt}\n  {command}\n{later}"
    yield tr(
        f"Push the files. Once they are on `{choices.branch}`, import {RULESET} under Settings > Rules > Rulesets. "
        "It requires a pull request, and the check.",
        f"Haz push de los archivos. Cuando estén en `{choices.branch}`, importa {RULESET} en Settings > Rules > "
        "Rulesets. Exige una pull request, y el control.",
    )


def sealing_by_hand(site: Site, *, on_github: bool) -> str:
    if on_github or site.policy.config.seal.trusted:
        flag = f" --key {_key_argument(site)}"
        how = tr(
            "To seal a piece on this machine, give the key. A seal made without it does not verify:",
            "Para sellar una pieza en esta máquina, indica la clave. Un sello hecho sin ella no se verifica:",
        )
    else:
        flag, how = "", tr("To seal a piece and verify it:", "Para sellar una pieza y verificarla:")
    return f"{how}\n  content-audit check PIECE.md --out {_OUT}{flag}\n  content-audit verify {_OUT}"


def _key_argument(site: Site) -> str:
    """Until the configuration trusts a key, it is the one that `init` made."""
    policy = site.policy
    key = kept_key(trusted_keys(policy, () if policy.config.seal.trusted else [site.tree.root / PUBLIC_KEY]))
    return shlex.quote(str(key)) if key else "seal.key"


def _secret_step(choices: InitChoices, file: str) -> str:
    if choices.strict:
        what = tr(
            f"In Settings > Environments, make `content-audit`, limit it to `{choices.branch}`, and give it the key:",
            f"En Settings > Environments, crea `content-audit`, limítalo a `{choices.branch}` y dale la clave:",
        )
    else:
        what = tr("Store the private key as a secret:", "Guarda la clave privada como secreto:")
    where = " --env content-audit" if choices.strict else ""
    return f"{what}\n  gh secret set {KEY_VARIABLE}{where} < {file}"
