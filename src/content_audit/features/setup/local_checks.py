"""`doctor` on what lies in the clone: the content, the policy, the keys, the hook and the seals."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec

from content_audit.core.config.audit import RULES
from content_audit.core.config.root import CONFIG_NAME, Config
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.selection import every_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.diagnosis import Diagnosis, some
from content_audit.features.setup.templates import HOOK_FILE
from content_audit.release.verify_release import Release
from content_audit.repo.git import Git
from content_audit.repo.paths import glob_matcher
from content_audit.reports.labels import pieces_count
from content_audit.seal.keys import PrivateKey
from content_audit.seal.trust import approver_keys, trusted_keys
from content_audit.site.checklist import load_checklist
from content_audit.site.generators import recognise
from content_audit.site.policy import Policy
from content_audit.site.site import MANIFEST_ENDINGS

_OTHER_FORMATS = (".adoc", ".asciidoc", ".rst", ".org", ".ipynb", ".textile", ".rmd", ".qmd", ".mdoc", ".html")
_PRIVATE_KEY = re.compile(rb"-----BEGIN PRIVATE KEY-----.+?-----END PRIVATE KEY-----", re.DOTALL)


def configs_in_use(workspace: Workspace) -> list[Config]:
    policy = workspace.policy
    configs = [policy.config, *map(policy.config_for, workspace.site.all_pieces() if policy.config.overrides else ())]
    return list({id(config): config for config in configs}.values())


def content(workspace: Workspace) -> Iterator[Diagnosis]:
    site, config = workspace.site, workspace.policy.config
    if not site.tree.exists(CONFIG_NAME):
        absent = tr(
            f"there is no {CONFIG_NAME}, so the defaults apply", f"no hay {CONFIG_NAME}: rigen los valores base"
        )
        yield Diagnosis("warning", absent, tr("Run `content-audit init`.", "Ejecuta `content-audit init`."))
    yield Diagnosis("ok", tr("the gate covers ", "el control abarca ") + pieces_count(len(every_piece(workspace))))
    generator, excluded = recognise(workspace.root), glob_matcher(config.exclude)
    files = sorted(path for path in site.tree.paths() if not excluded(path))
    if generator:
        served, private = glob_matcher(generator.include or (".",)), glob_matcher(generator.exclude)
        left_out = [p for p in files if served(p) and not private(p) and Policy.looks_like_content(p)]
        if left_out := [p for p in left_out if not site.policy.includes(p) and p not in site.policy.named_files]:
            yield Diagnosis(
                "failed",
                tr(
                    f"{generator.name} publishes what `include` leaves out: {some(left_out)}",
                    f"{generator.name} publica lo que `include` deja fuera: {some(left_out)}",
                ),
                tr("Widen `include`, or list them under `exclude`.", "Amplía `include`, o ponlos en `exclude`."),
            )
    if pages := sorted(filter(site.is_excused_page, site.mentions.context_files)):
        yield Diagnosis(
            "warning",
            tr(
                f"named as context, so not checked, though the site may publish it: {some(pages)}",
                f"figura como contexto y no se comprueba, aunque el sitio puede publicarlo: {some(pages)}",
            ),
            tr(
                "Take a published piece out of `audit.context`, and keep notes outside the site's content.",
                "Quita de `audit.context` las piezas publicadas, y guarda las notas fuera del contenido del sitio.",
            ),
        )
    included = glob_matcher(config.include or ("_posts",))
    if others := [path for path in files if included(path) and path.lower().endswith(_OTHER_FORMATS)]:
        yield Diagnosis(
            "warning",
            tr(f"only Markdown is checked, so not {some(others)}", f"solo se comprueba Markdown, y no {some(others)}"),
            tr("Convert them, or list them under `exclude`.", "Conviértelos, o ponlos en `exclude`."),
        )


def drafts(workspace: Workspace) -> Iterator[Diagnosis]:
    """A draft needs no seal, which is safe only where the site leaves it out."""
    site, generator = workspace.site, recognise(workspace.root)
    if generator is None or generator.hides_drafts:
        return
    marked = (path for path, data in site.tree.read_many(sorted(site.published)) if b"draft" in data.lower())
    if found := [path for path in marked if site.document(path).meta.draft]:
        yield Diagnosis(
            "warning",
            tr(
                f"a draft needs no seal, and {generator.name} may publish `draft: true` all the same: {some(found)}",
                f"un borrador no necesita sello, y {generator.name} puede publicar `draft: true`: {some(found)}",
            ),
            tr(
                "Make sure that the site's build leaves them out, or keep them off the default branch.",
                "Asegúrate de que el sitio los omite al generarse, o no los lleves a la rama principal.",
            ),
        )


def gates(workspace: Workspace) -> Iterator[Diagnosis]:
    policy, configs = workspace.policy, configs_in_use(workspace)
    for name in sorted(policy.named_files):
        policy.read(name)
    for config in configs:
        load_checklist(config.audit.checklist, policy).profile(config.audit.profile)
        yield _audit(config)
    for name in (name for config in configs for name in config.duplicates.also):
        if not (workspace.root / name).expanduser().exists():
            absent = tr(f"`duplicates.also` names {name}, which is not here", f"falta {name}, de `duplicates.also`")
            yield Diagnosis("warning", absent, tr("Nothing is compared with it.", "No se compara nada con ello."))
    if any(config.duplicates.semantic for config in configs) and not find_spec("sentence_transformers"):
        absent = tr("`duplicates.semantic` is on, and its extra is not installed", "falta el extra `semantic`")
        install = 'pip install ".[semantic]"'
        yield Diagnosis("warning", absent, tr(f"In a clone of content-audit: {install}", f"En su clon: {install}"))
    if not shutil.which("ffmpeg") and any(path.endswith(MANIFEST_ENDINGS) for path in workspace.site.tree.paths()):
        absent = tr(
            "ffmpeg is not on the PATH, so no video is measured", "sin ffmpeg en el PATH no se miden los vídeos"
        )
        yield Diagnosis("warning", absent, tr("Install ffmpeg.", "Instala ffmpeg."))


def _audit(config: Config) -> Diagnosis:
    name = config.audit.generator
    use_a_model = tr("Name a model in `audit.generator`.", "Indica un modelo en `audit.generator`.")
    if name == RULES and "audit" in config.require:
        stuck = tr(
            "`require` lists `audit`, which code alone never runs in full, so every piece is stopped",
            "`require` incluye `audit`, que el código solo nunca completa: se detienen todas las piezas",
        )
        return Diagnosis("failed", stuck, use_a_model)
    if name == RULES:
        alone = tr(
            "no model audits: the points that code cannot decide pass unjudged",
            "no audita ningún modelo: los puntos que el código no decide pasan sin juzgar",
        )
        return Diagnosis("warning", alone, use_a_model)
    if config.audit.severity == "advice":
        soft = tr(f"what `{name}` finds is only advice", f"lo que encuentra `{name}` es solo un consejo")
        return Diagnosis("warning", soft, tr("Raise `audit.severity`.", "Sube `audit.severity`."))
    return Diagnosis("ok", tr(f"`{name}` audits each piece", f"`{name}` audita cada pieza"))


def keys(workspace: Workspace) -> Iterator[Diagnosis]:
    policy = workspace.policy
    trusted = trusted_keys(policy) if policy.config.seal.trusted else []
    if trusted:
        yield Diagnosis("ok", tr(f"trusted keys: {len(trusted)}", f"claves de confianza: {len(trusted)}"))
    else:
        yield Diagnosis(
            "warning",
            tr(
                "no key is trusted, so a seal counts only on its own machine",
                "sin claves, un sello solo vale donde se hizo",
            ),
            tr(
                "Run `content-audit keygen`, and list under `seal.trusted` a public key that is no approver's.",
                "Ejecuta `content-audit keygen` y pon en `seal.trusted` una clave pública que no sea de aprobar.",
            ),
        )
    ours = {key.keyid for key in (*trusted, *approver_keys(policy).values())}
    for path, keyid in _committed_keys(workspace.git) if workspace.git and ours else ():
        if keyid in ours:
            yield Diagnosis(
                "failed",
                tr(f"git tracks the private key {path}: any reader can sign", f"la clave privada {path} está en git"),
                tr("Make a new key, and stop trusting this one.", "Crea otra clave y deja de confiar en esta."),
            )


def _committed_keys(git: Git) -> Iterator[tuple[str, str]]:
    found = git.attempt("grep", "--cached", "-I", "-l", "-z", "-F", "-e", "BEGIN PRIVATE KEY") or ""
    for path in filter(None, found.split("\0")):
        for pem in _PRIVATE_KEY.findall(git.run("cat-file", "blob", f":0:{path}")):
            with suppress(AuditError):
                yield path, PrivateKey(pem, path).verifier.keyid


def hook(git: Git) -> Iterator[Diagnosis]:
    script, entries = git.top / git.text("rev-parse", "--git-path", "hooks/pre-commit"), git.top / HOOK_FILE
    runs = script.read_bytes() if script.is_file() and os.access(script, os.X_OK) else b""
    listed = entries.is_file() and re.search(rb"(?m)^[^#\n]*\bid\W+content-audit", entries.read_bytes())
    unchecked = tr("commits are not checked in this clone", "en este clon no se comprueban los commits")
    if "content-audit" in os.environ.get("SKIP", "").replace(" ", "").split(","):
        yield Diagnosis("warning", unchecked, tr("Take content-audit out of SKIP.", "Quita content-audit de SKIP."))
    elif b"content-audit" in runs or (listed and re.search(rb"pre.commit|prek", runs)):
        yield Diagnosis("ok", tr("each commit is checked", "se comprueba cada commit"))
    elif listed:
        yield Diagnosis("warning", unchecked, tr("Run `pre-commit install`.", "Ejecuta `pre-commit install`."))
    else:
        add = tr("`content-audit init` gives the hook's entry.", "`content-audit init` da la entrada del hook.")
        yield Diagnosis("warning", unchecked, add)


def seals(workspace: Workspace) -> Iterator[Diagnosis]:
    release = Release(workspace)
    if not release.workspace.policy.config.seal.trusted:
        return
    if refused := [path for path in release.workspace.site.published if release.standing(path).stops_release]:
        yield Diagnosis(
            "warning",
            tr("no passing seal is known here for ", "aquí no consta un sello aprobado de ") + some(sorted(refused)),
            tr(
                "Run `content-audit seals fetch`, then `verify --all`. `adopt` takes in an existing archive.",
                "Ejecuta `content-audit seals fetch` y luego `verify --all`. `adopt` incorpora lo ya publicado.",
            ),
        )
    else:
        yield Diagnosis("ok", tr("every committed piece is sealed", "todas las piezas en git están selladas"))
