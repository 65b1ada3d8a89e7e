import html
import json

import pytest

from support.stories import BREAD, HUERTO, piece

HTML = "".join(f"<p>{paragraph.replace('rye', '<b>rye</b>')}</p>" for paragraph in BREAD.split("\n\n"))
LINK = "https://example.com/news/cold-starter/"
EXPORTS = {
    "news.jsonl#7": json.dumps({"id": 6, "text": HUERTO}) + "\n\n" + json.dumps({"id": 7, "text": BREAD}) + "\n",
    "plain.jsonl#1": "\ufeff" + json.dumps({"titulo": "Pan", "texto": BREAD}) + "\r\n",
    "videos.jsonl#abc": json.dumps({"id": "abc", "title": "Bread", "description": "", "transcript": BREAD}),
    "result.json#12": json.dumps(
        {"messages": [{"id": 12, "text": [BREAD[:50], {"type": "bold", "text": BREAD[50:]}]}]}
    ),
    "feed.json#1": json.dumps({"items": [{"id": "1", "content_html": HTML}]}, indent=2),
    f"rss.xml#{LINK}": f"""<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><item>
        <title>Cold</title><link>{LINK}</link><description>Short</description>
        <content:encoded><![CDATA[{HTML}]]></content:encoded></item></channel></rss>""",
    "atom.xml#yt:video:1": f"""<feed xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/">
        <entry><id>yt:video:1</id><title>Cold</title>
        <media:group><media:description>{html.escape(BREAD)}</media:description></media:group></entry></feed>""",
}


def also(repo, *names):
    repo.configure(f"[duplicates]\nalso = {json.dumps(names)}\n")


@pytest.mark.parametrize("entry", EXPORTS)
def test_what_a_channel_published_is_compared(repo, judge, entry):
    also(repo, repo.write(entry.partition("#")[0], EXPORTS[entry]))
    for _ in ("parsed", "from the cache"):
        assert judge(piece(BREAD)) == ["DUPLICATE", ("copied-piece", entry)]


def test_a_piece_is_not_a_copy_of_its_own_entry_in_the_feed(repo, judge):
    also(repo, repo.write("rss.xml", EXPORTS[f"rss.xml#{LINK}"]))
    assert judge(piece(BREAD, "Cold"), "content/cold-starter.md") == ["NEW"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"text": "a"}\n{"text"\n', "news:2"),
        ("<html></html>", "RSS"),
        ('{"words": "a"}\n', "`text`"),
        ("[1]", "object"),
    ],
)
def test_an_export_that_cannot_be_read_is_an_error(repo, text, said):
    also(repo, repo.write("news", text))
    result = repo.run("duplicates", repo.write("content/new.md", piece(BREAD)))
    assert (result.code, said in result.out) == (2, True)


@pytest.mark.parametrize("folder", ["drafts", "../elsewhere"])
def test_a_folder_is_compared_except_for_the_piece_s_own_draft(repo, judge, folder):
    also(repo, folder)
    repo.write(f"{folder}/deep/bread.md", piece(BREAD, "Bread"))
    assert judge(piece(BREAD, "Other")) == ["DUPLICATE", ("copied-piece", f"{folder}/deep/bread.md")]
    assert judge(piece(BREAD, "Bread")) == judge(piece(BREAD, "Other"), "content/bread.md") == ["NEW"]
    repo.git("add", "content/bread.md")
    assert judge(piece(BREAD, "Bread"), f"{folder}/deep/bread.md") == ["NEW"]
    repo.git("rm", "-f", "content/bread.md")
    repo.write(f"{folder}/deep/bread.md", piece(HUERTO))
    assert judge(piece(BREAD)) == ["NEW"]


@pytest.mark.parametrize(
    ("name", "start", "front"),
    [
        ("Idea 3.md", "---\ntitle: '¿Pan en otoño?'\n---\n", ""),
        ("Idea 3.md", "# Pan en otoño\n\n", ""),
        ("Pan en otono.md", "# Borrador\n\n", ""),
        ("2026-01-05-new.md", "# Borrador\n\n", ""),
        ("Idea 3.md", "# Borrador\n\n", "audit: {aliases: [Idea 3]}\n"),
        ("Idea 3.md", "", ""),
        ("Idea 3.md", "---\ntitle: Masa madre\ndraft: true\n---\n", ""),
        ("Idea 3.md", "# Notas: hacer pan en otoño\n\n", ""),
    ],
)
def test_a_post_is_no_copy_of_its_draft_whatever_the_note_is_called(repo, judge, name, start, front):
    also(repo, "../vault")
    repo.write(f"../vault/{name}", start + BREAD)
    assert judge(piece(BREAD, "¿Pan en otoño?", front)) == ["NEW"]


def test_nor_of_several_drafts(repo, judge):
    also(repo, "../vault")
    repo.write("../vault/first try.md", BREAD)
    repo.write("../vault/second try.md", BREAD + "Thanks.")
    assert judge(piece(BREAD, "Bread")) == ["NEW"]


def test_a_short_post_with_no_title_in_an_archive_is_no_draft(repo, judge):
    also(repo, "../sent")
    repo.write("../sent/monday.md", BREAD.split("\n\n")[0])
    assert judge(piece(BREAD.split("\n\n")[0], "Bread"))[0] == "DUPLICATE"


@pytest.mark.parametrize(("path", "front"), [("bread.es.md", ""), ("pan.md", "audit: {translation_of: bread}\n")])
def test_nor_is_its_translation(repo, judge, path, front):
    also(repo, "../vault")
    repo.write("../vault/Idea.md", piece(BREAD, "Cold starter"))
    half_translated = piece(HUERTO + BREAD, "Masa fría", front)
    assert judge(half_translated, f"content/{path}")[0] != "NEW"
    repo.git("add", repo.write("content/bread.md", piece(BREAD, "Cold starter")))
    assert judge(half_translated, f"content/{path}") == ["NEW"]


def test_a_tracked_folder_is_read_from_the_ref(repo):
    also(repo, "archive")
    repo.commit()
    repo.git("switch", "-c", "work")
    repo.write("archive/old.md", piece(BREAD, "Old"))
    repo.write("content/new.md", piece(BREAD))
    repo.commit()
    repo.git("switch", "main")
    (finding,) = repo.check("--base", "main", "--head", "work").findings("copied-piece")
    assert finding["related"][0]["path"] == "archive/old.md"


@pytest.mark.parametrize("name", ["../gone", "empty.jsonl"])
def test_a_missing_folder_or_an_empty_export_makes_the_gate_partial(repo, name):
    also(repo, name)
    repo.write("empty.jsonl", "")
    gate = repo.check(repo.write("content/new.md", piece(BREAD))).pieces["content/new.md"]["gates"]["duplicates"]
    assert (gate["status"], name in gate["reason"]) == ("partial", True)
    assert "only in part" in repo.run("duplicates").out
