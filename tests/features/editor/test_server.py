"""The language server, through a real client. Starting it takes seconds, so each test tells a longer story."""

import asyncio
import random

from lsprotocol import types

from support import audits
from support.editor import editor_on
from support.posts import post, prose

PATH, DOSSIER = "content/new.md", "content/new.dossier.yml"
POLICY = '[text]\nbanned = [{pattern = "utilize", use = "use"}, "sinergia"]\n'
POINTS = "points:\n  - id: intro\n    quote: Hello.\n  - id: speed\n    quote: The parser reads 4,200 files a second.\n"


def story(tell):
    """An `async def` test, with the editor open on the repository."""

    def test(repo, server):
        async def run():
            repo.configure(POLICY)
            repo.commit()
            async with editor_on(repo.root) as editor:
                await tell(editor, repo, server)

        asyncio.run(run())

    return test


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


@story
async def test_a_buffer_gets_the_findings_of_its_commit(editor, repo, server):
    audits.use(repo, server, POLICY)
    repo.write("content/old.md", post("old"))
    repo.write(PATH, post("new", "Una sinergia de siempre."))
    repo.commit()
    text = post("new", f"Una sinergia de siempre.\n\nWe utilize it.\n\n{prose('old')}")

    # What the server keeps from earlier edits must not change the answer.
    assert codes(await editor.type(PATH, post("new", "Una sinergia de siempre, sí."))) == ["banned-word"]
    shown = await editor.type(PATH, text)

    assert "utilize" not in repo.read(PATH)
    repo.write(PATH, text)
    repo.git("add", "-A")
    committed = repo.check("--staged").findings()
    assert [(d.code, d.range.start.line + 1, d.range.start.character + 1) for d in shown] == [
        (f["rule"], f["line"], f["column"]) for f in committed
    ]
    assert {f["gate"] for f in committed} >= {"text", "duplicates"}
    new, old = (d for d in shown if d.code == "banned-word")
    assert new.severity == types.DiagnosticSeverity.Error
    assert old.severity == types.DiagnosticSeverity.Hint
    assert old.message.startswith("Already there before this change")
    assert not server.requests


@story
async def test_fixes_and_suppressions_are_code_actions(editor, repo, server):
    text = "A 😀 b\u2028 we utilize it.\r\n\r\nLa sinergia, and we utilize that.  \r\nEnd.\r\n"
    first, banned, _ = await editor.type(PATH, text)

    fix = (await editor.actions(PATH, first.range))["Replace with “use”"]
    assert editor.edited(PATH, fix) == text.replace("utilize it", "use it")
    (every,) = (await editor.actions(PATH, first.range, ["source.fixAll"])).values()
    assert editor.edited(PATH, every) == text.replace("utilize", "use")

    allow = (await editor.actions(PATH, banned.range))["Allow `banned-word` here, and type the reason"]
    commented = editor.edited(PATH, allow)
    assert "that. <!-- audit-allow banned-word:  -->  \r\n" in commented
    assert codes(await editor.type(PATH, commented)).count("banned-word") == 3
    assert codes(await editor.type(PATH, commented.replace(":  -->", ": her words -->"))) == ["banned-word"]

    advice, _ = await editor.type(PATH, "See [one](gone.md).\n\nAnd [two](lost.md).")
    allow = (await editor.actions(PATH, advice.range))["Allow `missing-link` in the whole file, and type the reason"]
    assert not await editor.type(PATH, editor.edited(PATH, allow).replace(":  -->", ": made at build time -->"))


@story
async def test_hover_shows_sources_and_hints_show_counts(editor, repo, server):
    repo.write("content/old.md", post("old"))
    repo.write(DOSSIER, POINTS)
    repo.commit()
    front = "audit:\n  posts:\n    x: Read this\n"
    await editor.type(PATH, post("new", f"The parser reads 4,200 files a second.\n\n{prose('old')}", front))

    figure = await editor.text_document_hover_async(types.HoverParams(*editor.at(PATH, "4,200")))
    assert "Dossier point speed" in figure.contents.value
    assert f"{editor.uri(DOSSIER)}#L4" in figure.contents.value
    assert "The parser reads 4,200 files a second" in figure.contents.value

    copied = editor.at(PATH, prose("old")[:20])
    assert (
        editor.uri("content/old.md")
        in (await editor.text_document_hover_async(types.HoverParams(*copied))).contents.value
    )
    (source,) = await editor.text_document_definition_async(types.DefinitionParams(*copied))
    assert (source.uri, source.range.start.line) == (editor.uri("content/old.md"), 4)
    assert await editor.text_document_hover_async(types.HoverParams(*editor.at(PATH, "title"))) is None

    whole = types.Range(types.Position(0, 0), types.Position(99, 0))
    (hint,) = await editor.text_document_inlay_hint_async(types.InlayHintParams(editor.file(PATH), whole))
    assert (hint.label, hint.position.line) == ("X 9/280", 4)


@story
async def test_dossiers_manifests_and_the_configuration_get_diagnostics(editor, repo, server):
    repo.write(PATH, post("new"))
    repo.write(DOSSIER, POINTS)
    assert await editor.type(PATH, post("new")) == []

    (broken,) = await editor.type(DOSSIER, POINTS.replace("id: speed", "id: intro"))
    assert broken.range.start.line == 3
    assert "already has the id" in broken.message
    (told,) = await editor.until(PATH, bool)
    assert told.message.startswith(f"{DOSSIER}:4")
    assert await editor.type(DOSSIER, POINTS) == []
    await editor.until(PATH, lambda found: not found)

    (manifest,) = await editor.type("content/alone.media.yml", "video: a.mp4\nthumbnial: a.png\n")
    assert (manifest.range.start.line, "`thumbnail`" in manifest.message) == (1, True)
    (setting,) = await editor.type("content-audit.toml", 'language = "es"\n[text]\nbaned = []\n')
    assert (setting.range.start.line, "¿Querías decir `banned`?" in setting.message) == (2, True)
    assert await editor.type("content-audit.toml", POLICY) == []
    assert await editor.type("notes/idea.md", "sinergia") == []


@story
async def test_it_follows_a_new_policy_and_a_branch_switch(editor, repo, server):
    assert await editor.type(PATH, post("new", "Una alcachofa.")) == []

    repo.git("switch", "-c", "stricter")
    repo.configure('language = "es"\n[text]\nbanned = ["alcachofa"]\n')
    repo.write("content/twin.md", post("new"))
    repo.commit()
    found = await editor.until(PATH, lambda found: {"banned-word", "copied-piece"} <= set(codes(found)))
    assert "prohib" in next(d.message for d in found if d.code == "banned-word")

    repo.git("switch", "main")
    await editor.until(PATH, lambda found: not found)

    repo.configure("[text\n")
    (unchecked,) = await editor.until(PATH, bool)
    assert unchecked.message.startswith("content-audit.toml:2")
    editor.text_document_did_close(types.DidCloseTextDocumentParams(editor.file(PATH)))
    await editor.until(PATH, lambda found: not found)


@story
async def test_it_survives_any_half_typed_file(editor, repo, server):
    repo.write(DOSSIER, POINTS)
    whole = (
        '\ufeff---\ntitle: "Café 😀"\ntags: [a, b]\naudit:\n  platforms: [telegram, x]\n  posts: {mastodon: "Hola"}\n'
        "  context: [../notes.md]\n  profile: post\n---\n\n# Hi {{< note >}}\n\n| a | 4,200 |\n|---|---|\n\n"
        '```js\nconst a = `b`\n```\n\n[a](b.md#c "d") <Tag a={1}> <!-- audit-allow x: --> we utilize\r\x0c*it*\0'
    )
    rng = random.Random(1)
    repo.write("notes.md", "Notes.")
    for end in sorted(rng.sample(range(len(whole) + 1), 50)):
        found = await editor.type(PATH, whole[:end])
        assert not any("internal error" in diagnostic.message for diagnostic in found), whole[:end]
        everything = types.Range(types.Position(0, 0), types.Position(99, 0))
        await editor.actions(PATH, everything)
        await editor.text_document_inlay_hint_async(types.InlayHintParams(editor.file(PATH), everything))
        await editor.text_document_hover_async(types.HoverParams(editor.file(PATH), types.Position(12, 8)))
    assert codes(await editor.type(PATH, "We utilize it.")) == ["banned-word"]
