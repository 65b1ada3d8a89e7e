"""The author's decisions: accepting, rejecting and confirming. Each edits the TOML in place and keeps its comments."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import to_json
from content_audit.engine.past_seals import ReusableSeals
from content_audit.engine.selection import from_root, named_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.voice.drafts import rewrites_of
from content_audit.features.voice.pairing import same_words
from content_audit.features.voice.proposals import Proposal, SentenceEdit, short_id
from content_audit.features.voice.report import VoiceReport
from content_audit.formats.document import Document
from content_audit.formats.read_document import read_document
from content_audit.formats.saving import editable, overwrite, saved_as
from content_audit.release.run_folder import REWRITE_DIFF
from content_audit.repo.tree import Overlay, blob_id
from content_audit.site.addresses import language_of, slug_of
from content_audit.site.policy import Policy
from content_audit.site.voice_guide import GUIDE_VERSION, AcceptedPair, GuideEntry, OwnText, read_guide

DEFAULT_GUIDE = "content-audit.voice.toml"

_SAMPLE_WORDS = 400


class VoiceDecisions:
    """Nothing is written until `save`, so one wrong id leaves every file as it was."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._site = workspace.site
        self._path = workspace.policy.config.voice.guide or DEFAULT_GUIDE
        if workspace.policy.config.voice.guide:
            read_guide(workspace.policy)
        self._config, self._guide = self._parsed(CONFIG_NAME), self._parsed(self._path)
        self._guide.setdefault("version", GUIDE_VERSION)

    def accept(self, name: str, report: VoiceReport) -> Proposal | SentenceEdit:
        """A proposal becomes a `discouraged` entry, and its pairs join the guide. A pair only joins the guide."""
        pairs = (pair for piece in report.pieces for pair in piece.pairs)
        chosen: Proposal | SentenceEdit | None = next((each for each in report.proposals if each.id == name), None)
        chosen = chosen or next((pair for pair in pairs if pair.id == name), None)
        if chosen is None:
            raise _unknown(name)
        if isinstance(chosen, Proposal):
            self._discourage(chosen.entry)
        for pair in chosen.pairs if isinstance(chosen, Proposal) else (chosen,):
            origin = _origin(self._site.document(pair.piece), is_piece=True)
            self._add("pairs", AcceptedPair(id=pair.id, before=pair.before, after=pair.after, **origin))
        return chosen

    def remove(self, name: str) -> bool:
        """Whether the guide had an entry with that id."""
        return any([self._drop("pairs", "id", name), self._drop("texts", "id", name)])

    def reject(self, name: str, report: VoiceReport) -> None:
        if all(proposal.id != name for proposal in report.proposals):
            raise _unknown(name)
        self._guide.setdefault("rejected", []).append(name)

    def confirm(self, name: str) -> OwnText:
        """`name` is a piece, or a file anywhere."""
        file = Path(name)
        is_piece = not file.is_file() or self._site.is_piece(from_root(self._workspace, name))
        path = named_piece(self._workspace, name) if is_piece else name
        data = self._site.tree.read(path) if is_piece else file.read_bytes()
        document = read_document(path, data)
        if document.problem:
            raise document.problem
        is_rewrite = self._is_rewrite(document, data) if is_piece else _is_rewrite_file(file)
        if is_rewrite or document.meta.draft:
            raise _not_own(document, is_rewrite)
        text = _sample(document)
        own = OwnText(id=short_id("text", text), text=text, **_origin(document, is_piece=is_piece))
        if is_piece:
            self._drop("texts", "piece", path)
        self._add("texts", own)
        return own

    def save(self) -> list[str]:
        """The files that changed. They are read back first, so that no choice can break the policy."""
        if self._workspace.policy.config.voice.guide is None:
            self._config.setdefault("voice", tomlkit.table())["guide"] = self._path
        files = {
            path: saved_as(path, self._bytes(path), tomlkit.dumps(parsed))
            for path, parsed in ((self._path, self._guide), (CONFIG_NAME, self._config))
        }
        read_guide(Policy.load(Overlay(self._site.tree, files)))
        changed = [path for path, data in files.items() if data != self._bytes(path)]
        for path in changed:
            overwrite(self._workspace.root / path, files[path])
        return changed

    def _is_rewrite(self, document: Document, data: bytes) -> bool:
        for seal in rewrites_of(ReusableSeals(self._workspace, None), [document.path]):
            written = seal.document()
            if seal.result.content_id == blob_id(data) or (written and same_words(written, document)):
                return True
        return False

    def _discourage(self, entry: str | dict[str, str]) -> None:
        listed = self._config.setdefault("text", tomlkit.table()).setdefault("discouraged", [])
        if isinstance(listed, tomlkit.items.AoT):
            listed.append({"pattern": entry} if isinstance(entry, str) else entry)
        elif isinstance(listed, list):
            listed.append(entry if isinstance(entry, str) else _inline(entry))
        else:
            raise AuditError(
                tr("`text.discouraged` is not written as a list"), fix=tr("Put it between [ and ]."), path=CONFIG_NAME
            )

    def _add(self, kind: str, entry: GuideEntry) -> None:
        self._drop(kind, "id", entry.id)
        table = tomlkit.table()
        for key, value in to_json(entry).items():
            if value is not False:
                table[key] = tomlkit.string(value, multiline=True) if key == "text" else value
        self._guide.setdefault(kind, tomlkit.aot()).append(table)

    def _drop(self, kind: str, key: str, value: str) -> bool:
        entries = self._guide.get(kind, [])
        found = [n for n, entry in enumerate(entries) if entry.get(key) == value]
        for n in reversed(found):
            del entries[n]
        return bool(found)

    def _bytes(self, path: str) -> bytes:
        return self._site.tree.read(path) if self._site.tree.exists(path) else b""

    def _parsed(self, path: str) -> Any:
        text = editable(path, self._bytes(path))
        try:
            # Without the last line's end, a new table would start on that line.
            return tomlkit.parse(text and text.removesuffix("\n") + "\n")
        except tomlkit.exceptions.ParseError as error:
            raise AuditError(
                tr("cannot be edited as it is written"),
                fix=tr("Type that line again as plain TOML."),
                path=path,
                line=error.line,
            ) from None


def _origin(document: Document, *, is_piece: bool) -> dict[str, Any]:
    path, meta = document.path, document.meta
    place = {"piece": path, "piece_id": meta.audit.id or slug_of(path, meta)} if is_piece else {}
    language = language_of(path if is_piece else Path(path).name, meta)
    return place | {"language": language, "confidential": meta.audit.confidential}


def _sample(document: Document) -> str:
    """Its opening paragraphs, less what it quotes from others."""
    own = (block.text for block in document.blocks if block.kind in ("paragraph", "item") and not block.quoted)
    if text := "\n\n".join(_up_to(_SAMPLE_WORDS, own)):
        return text
    raise AuditError(tr("has no prose to learn from"), path=document.path)


def _up_to(words: int, paragraphs: Iterable[str]) -> Sequence[str]:
    taken = []
    for paragraph in paragraphs:
        if words <= 0:
            break
        taken.append(" ".join(paragraph.split()[:_SAMPLE_WORDS]))
        words -= len(paragraph.split())
    return taken


def _is_rewrite_file(file: Path) -> bool:
    return file.stem == Path(REWRITE_DIFF).stem and file.with_name(REWRITE_DIFF).exists()


def _inline(entry: dict[str, str]) -> Any:
    table = tomlkit.inline_table()
    table.update(entry)
    return table


def _not_own(document: Document, is_rewrite: bool) -> AuditError:
    if is_rewrite:
        return AuditError(
            tr("is a model's rewrite, unedited"),
            fix=tr("Edit it until it is yours, and then confirm it."),
            path=document.path,
        )
    return AuditError(
        tr("is still a draft"),
        fix=tr("Finish it and remove `draft: true`."),
        path=document.path,
        line=document.where("draft").line,
    )


def _unknown(name: str) -> AuditError:
    return AuditError(
        tr("nothing open has the id `{name}`", name=name),
        fix=tr("`content-audit voice` lists the proposals, and `content-audit voice PIECE` that piece's pairs."),
    )
