"""An editor for the language server's tests and benchmark: pygls's own client, on the installed command."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from support.repository import COMMAND

_PATIENCE_S = 120


class Editor(LanguageClient):
    def __init__(self, root):
        super().__init__("tests", "1")
        self.root = Path(root)
        self.texts, self.versions, self.published = {}, {}, {}
        self._news = asyncio.Event()

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def keep(published):
            self.published[published.uri] = published
            self._news.set()

    def uri(self, path):
        return (self.root / path).as_uri()

    def file(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    async def type(self, path, text):
        """Opens or changes the buffer, and returns its diagnostics."""
        version = self.versions[path] = self.versions.get(path, 0) + 1
        if path in self.texts:
            document = types.VersionedTextDocumentIdentifier(version, self.uri(path))
            whole = types.TextDocumentContentChangeWholeDocument(text)
            self.text_document_did_change(types.DidChangeTextDocumentParams(document, [whole]))
        else:
            item = types.TextDocumentItem(self.uri(path), "markdown", version, text)
            self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text
        return await self.until(path, lambda _: self.published[self.uri(path)].version == version)

    async def until(self, path, holds):
        async with asyncio.timeout(_PATIENCE_S):
            while not (self.uri(path) in self.published and holds(self.published[self.uri(path)].diagnostics)):
                self._news.clear()
                await self._news.wait()
        return list(self.published[self.uri(path)].diagnostics)

    async def actions(self, path, span, only=None):
        asked = types.CodeActionParams(self.file(path), span, types.CodeActionContext([], only))
        return {action.title: action for action in await self.text_document_code_action_async(asked)}

    def edited(self, path, action):
        """The buffer with the action's edits, whose positions count in UTF-16."""
        lines = [line.encode("utf-16-le") for line in self.texts[path].split("\n")]
        text = "\n".encode("utf-16-le").join(lines)
        for edit in sorted(action.edit.changes[self.uri(path)], key=lambda edit: edit.range.start, reverse=True):
            ends = (edit.range.start, edit.range.end)
            start, end = (sum(len(line) + 2 for line in lines[: at.line]) + 2 * at.character for at in ends)
            text = text[:start] + edit.new_text.encode("utf-16-le") + text[end:]
        return text.decode("utf-16-le")

    def at(self, path, words):
        before = self.texts[path].partition(words)[0].split("\n")
        return self.file(path), types.Position(len(before) - 1, len(before[-1]) + 1)


@asynccontextmanager
async def editor_on(root, **options):
    editor = Editor(root)
    await editor.start_io(str(COMMAND), "lsp", **options)
    await editor.initialize_async(types.InitializeParams(types.ClientCapabilities(), root_uri=Path(root).as_uri()))
    editor.initialized(types.InitializedParams())
    try:
        yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()
