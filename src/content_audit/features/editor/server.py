"""Speaks the Language Server Protocol. The gates run in one other thread, so typing never waits for them."""

import asyncio
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from content_audit.core.errors import AuditError
from content_audit.core.messages import language, speaking, tr
from content_audit.engine.verdict import unreadable
from content_audit.features.editor.actions import code_actions
from content_audit.features.editor.diagnostics import diagnostic, findings_in
from content_audit.features.editor.hover import SourceNote, count_hints, source_notes
from content_audit.features.editor.positions import Lines, touches
from content_audit.features.editor.projects import Buffers, CheckedFile, Projects
from content_audit.version import __version__

_LONGEST_WITHOUT_A_LOOK_S = 10


class EditorServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts: pygls would apply a partial change to the wrong line after a form feed or U+2028.
        super().__init__("content-audit", __version__, types.TextDocumentSyncKind.Full)
        self.uris: dict[Path, str] = {}
        self.edited: set[Path] = set()
        self._projects = Projects()
        self._checked: dict[Path, CheckedFile] = {}
        self._texts: Buffers = {}
        self._shown: dict[str, list[types.Diagnostic]] = {}
        self._look_by = 0.0
        self._woken, self._settled = asyncio.Event(), asyncio.Event()

    def wake(self, *, look_at_disk: bool = False) -> None:
        self._look_by = 0.0 if look_at_disk else self._look_by
        self._settled.clear()
        self._woken.set()

    async def keep_checking(self) -> None:
        """Edits that arrive during a check are taken together by the next one."""
        while True:
            try:
                await asyncio.wait_for(self._woken.wait(), self._projects.pause_s)
            except TimeoutError:
                self._look_by = 0.0
            self._woken.clear()
            documents = {file: self.workspace.get_text_document(uri) for file, uri in self.uris.items()}
            buffers = {file: document.source for file, document in documents.items()}
            versions = {file: document.version for file, document in documents.items()}
            edited, self.edited = self.edited & buffers.keys(), set()
            if look := time.monotonic() >= self._look_by:
                self._look_by = time.monotonic() + _LONGEST_WITHOUT_A_LOOK_S
            checked = await asyncio.to_thread(self._check, buffers, edited, look)
            if checked is not None:
                self._checked, self._texts = checked, buffers
                self._publish(edited, versions)
            if not self._woken.is_set():
                self._settled.set()

    def _check(self, buffers: Buffers, edited: set[Path], look: bool) -> dict[Path, CheckedFile] | None:
        """None when nothing changed."""
        closed = not self._texts.keys() <= buffers.keys()
        everything = (look and self._projects.reload_changed(buffers)) or closed
        if not everything and not edited:
            return None
        checked = {} if everything else dict(self._checked)
        for file in buffers if everything else edited:
            try:
                project = self._projects.of(file)
                checked |= project.check(file, buffers) if project else {}
            except Exception as error:  # A bug must not end the server, nor leave the file looking clean.
                traceback.print_exc()
                failure = AuditError(tr("internal error: {error}", error=f"{type(error).__name__}: {error}"))
                checked[file] = CheckedFile(file.parent, language(), unreadable(file.name, failure))
        return checked

    def _publish(self, edited: set[Path], versions: dict[Path, int | None]) -> None:
        open_files = {uri: file for file, uri in self.uris.items() if file in self._texts}
        for uri in self._shown.keys() - open_files.keys():
            del self._shown[uri]
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for uri, file in open_files.items():
            found: list[types.Diagnostic] = []
            for checked, lines in self._about(file):
                shown = [diagnostic(finding, lines, checked.root) for finding in findings_in(file, checked)]
                found += [one for one in shown if one not in found] if found else shown
            if file in edited or found != self._shown.get(uri):
                self._shown[uri] = found
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, versions[file]))
        hints = self.client_capabilities.workspace and self.client_capabilities.workspace.inlay_hint
        if hints and hints.refresh_support and not edited:
            self.workspace_inlay_hint_refresh(None)

    async def about(self, uri: str) -> Iterator[tuple[Path, CheckedFile, Lines]]:
        """Waits until the results are those of the text on the screen."""
        await self._settled.wait()
        file = _file(uri)
        return ((file, *found) for found in self._about(file)) if file and file in self._texts else iter(())

    def _about(self, file: Path) -> Iterator[tuple[CheckedFile, Lines]]:
        """Each result is worded in its own site's language."""
        lines = Lines(self._texts[file], self.workspace.position_codec)
        for checked in self._checked.values():
            with speaking(checked.language):
                yield checked, lines


def serve() -> None:
    server = EditorServer()
    _follow_files(server)
    _answer_requests(server)
    server.start_io()


def _follow_files(server: EditorServer) -> None:
    running = []

    @server.feature(types.INITIALIZED)
    def start(_: types.InitializedParams) -> None:
        running.append(asyncio.create_task(server.keep_checking()))
        server.wake()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(change: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        if file := _file(change.text_document.uri):
            server.wake(look_at_disk=file not in server.uris)
            server.uris[file] = change.text_document.uri
            server.edited.add(file)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(change: types.DidCloseTextDocumentParams) -> None:
        server.uris = {file: uri for file, uri in server.uris.items() if uri != change.text_document.uri}
        server.wake()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(_: types.DidSaveTextDocumentParams) -> None:
        server.wake(look_at_disk=True)


def _answer_requests(server: EditorServer) -> None:
    async def notes_at(at: types.HoverParams | types.DefinitionParams) -> list[SourceNote]:
        notes = [note for found in await server.about(at.text_document.uri) for note in source_notes(*found)]
        return [note for note in notes if touches(note.range, types.Range(at.position, at.position))]

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(at: types.HoverParams) -> types.Hover | None:
        notes = await notes_at(at)
        text = "\n\n---\n\n".join(dict.fromkeys(note.markdown() for note in notes))
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), notes[0].range) if notes else None

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def open_source(at: types.DefinitionParams) -> list[types.Location]:
        return [note.place for note in await notes_at(at)]

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    async def counts(asked: types.InlayHintParams) -> list[types.InlayHint]:
        return [
            hint
            for file, checked, lines in await server.about(asked.text_document.uri)
            if checked.job and checked.root / checked.job.piece.path == file
            for hint in count_hints(checked.job, lines)
        ]

    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.SourceFixAll]

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(kinds))
    async def actions(asked: types.CodeActionParams) -> list[types.CodeAction]:
        return [
            action for found in await server.about(asked.text_document.uri) for action in code_actions(asked, *found)
        ]


def _file(uri: str) -> Path | None:
    """None for a buffer with no file. A link to a file stays a link, as in git."""
    name = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(name).parent.resolve() / Path(name).name if name else None
