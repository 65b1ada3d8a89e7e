"""What `init` leaves for a person to do."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from content_audit.config.root import CONFIG_NAME
from content_audit.integrations.setup.origin import PLACEHOLDER
from content_audit.integrations.setup.templates import HOOK_FILE, PUBLIC_KEY, RULESET, Choices, hook_entry
from content_audit.messages import tr
from content_audit.seal.keys import KEY_VARIABLE


def hook_steps(choices: Choices, has_entry: bool) -> Iterator[str]:
    if not has_entry:
        add = tr(f"Add this under `repos` in {HOOK_FILE}:", f"Añade esto bajo `repos` en {HOOK_FILE}:")
        yield f"{add}\n{hook_entry(choices).rstrip()}"
    yield tr("In each clone, turn the hook on:", "En cada clon, activa el hook:") + "\n  pre-commit install"


def github_steps(choices: Choices, key: Path | None, trusted: Sequence[str], has_archive: bool) -> Iterator[str]:
    if not choices.origin:
        yield tr(
            f"This install does not say where content-audit lives on GitHub. In .github/workflows, replace "
            f"{PLACEHOLDER} with its repository and a commit.",
            f"Esta instalación no dice dónde está content-audit en GitHub. En .github/workflows, cambia "
            f"{PLACEHOLDER} por su repositorio y un commit.",
        )
    if key and PUBLIC_KEY not in trusted:
        trust = tr(f"In {CONFIG_NAME}, trust the new key:", f"En {CONFIG_NAME}, confía en la clave nueva:")
        yield f'{trust}\n  [seal]\n  trusted = ["{PUBLIC_KEY}"]'
    file = shlex.quote(str(key)) if key else "seal.key"
    yield _secret_step(choices, file)
    yield tr("Commit these files.", "Haz commit de estos archivos.")
    if has_archive:
        adopt = tr(
            "Record what is already published as adopted, or no release will accept it:",
            "Registra como adoptado lo ya publicado, o ninguna publicación lo aceptará:",
        )
        yield f"{adopt}\n  content-audit adopt --key {file} --push"
    if not choices.solo:
        prefix = f"/{choices.root}/" if choices.root else "/"
        keys = dict.fromkeys(trusted or [PUBLIC_KEY])
        owned = ["/.github/", *(prefix + name for name in (CONFIG_NAME, *keys))]
        owners = tr(
            "End .github/CODEOWNERS with these lines, so that a change to the gate needs its owner:",
            "Termina .github/CODEOWNERS con estas líneas, para que un cambio en el control pase por su responsable:",
        )
        yield "\n  ".join([owners, *(path.replace(" ", "\\ ") + " @LOGIN" for path in owned)])
    yield tr(
        f"Once they are on `{choices.branch}`, import {RULESET} under Settings > Rules > Rulesets. "
        "It requires a pull request, and the check.",
        f"Cuando estén en `{choices.branch}`, importa {RULESET} en Settings > Rules > Rulesets. "
        "Exige una pull request, y el control.",
    )
    yield tr(
        "Put your publishing commands in .github/workflows/content-audit-release.yml.",
        "Pon tus comandos de publicación en .github/workflows/content-audit-release.yml.",
    )


def _secret_step(choices: Choices, file: str) -> str:
    if choices.strict:
        what = tr(
            f"In Settings > Environments, make `content-audit`, limit it to `{choices.branch}`, and give it the key:",
            f"En Settings > Environments, crea `content-audit`, limítalo a `{choices.branch}` y dale la clave:",
        )
    else:
        what = tr("Store the private key as a secret:", "Guarda la clave privada como secreto:")
    where = " --env content-audit" if choices.strict else ""
    return f"{what}\n  gh secret set {KEY_VARIABLE}{where} < {file}"
