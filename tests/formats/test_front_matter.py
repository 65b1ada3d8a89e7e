import codecs
import unicodedata

import pytest

from content_audit.formats.read_document import read_document

PIECE = "---\ntitle: Añil y café\ntags: [tinte, lana]\naudit:\n  id: ep2\n---\n\nEl baño está listo.\n"
SAVED = {
    "bom": codecs.BOM_UTF8 + PIECE.encode(),
    "two boms": codecs.BOM_UTF8 * 2 + PIECE.encode(),
    "crlf": PIECE.replace("\n", "\r\n").encode(),
    "cr cr lf": PIECE.replace("\n", "\r\r\n").encode(),
    "utf-16": PIECE.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 be": codecs.BOM_UTF16_BE + PIECE.encode("utf-16-be"),
    "utf-16 with no mark": PIECE.encode("utf-16-le"),
    "windows-1252": PIECE.encode("cp1252"),
    "one pasted byte": PIECE.encode().replace("á".encode(), b"\xe1"),
    "nfd": unicodedata.normalize("NFD", PIECE).encode(),
    "no-break spaces": PIECE.replace(" ", "\xa0").encode(),
    "trailing spaces": PIECE.replace("\n", " \t\n").encode(),
    "ctrl-z": PIECE.encode() + b"\x1a",
    "key case": PIECE.replace("title", "Title").replace("audit", "AUDIT").replace("id:", "ID:").encode(),
    "spanish keys": PIECE.replace("title", "Título").replace("tags", "etiquetas").encode(),
    "tags with commas": PIECE.replace("[tinte, lana]", "tinte, lana").encode(),
    "tags with spaces": PIECE.replace("[tinte, lana]", '"#tinte #lana"').encode(),
    "dots": PIECE.replace("\n---", "\n...").encode(),
}


def read(text):
    return read_document("a.md", text.encode())


def where(document, word):
    return [block.locate(at, at + len(word))[1:3] for block in document.blocks if (at := block.text.find(word)) >= 0]


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_reads_the_same(name):
    document = read_document("a.md", SAVED[name])
    assert document.problem is None
    assert (document.meta.title, document.meta.tags, document.meta.audit.id) == (
        "Añil y café",
        ("tinte", "lana"),
        "ep2",
    )
    assert [(block.text, block.locate().line) for block in document.blocks] == [
        ("Añil y café", 2),
        ("El baño está listo.", 8),
    ]
    advice = {"windows-1252": [("legacy-encoding", 2)], "one pasted byte": [("legacy-encoding", 8)]}
    assert [(note.rule, note.line) for note in document.notes] == advice.get(name, [])


@pytest.mark.parametrize(
    "head",
    [
        '+++\ntitle = "Añil" # word\ndate = 2024-03-09 10:00:00\ndraft = true\n[taxonomies]\ntags = ["a"]\n'
        '[extra.audit]\nid = "x"\n+++',
        '{\n  "title": "A\\u00f1il",\n  "draft": true, "tags": ["a"], "audit": {"id": "x"}\n}',
        '---json\n{"title": "Añil", "draft": "true", "tags": ["a"], "audit": {"id": "x"}}\n---',
        "\n---\nbase: &t Añil\ntitle: *t\ndraft: yes\ntags:\n- a\n-\nparams:\n  audit: {id: x}\n---",
    ],
)
def test_every_syntax_of_front_matter(head):
    document = read(head + "\n\nBody.")
    assert document.problem is None
    assert (document.meta.title, document.meta.draft, document.meta.tags) == ("Añil", True, ("a",))
    assert document.meta.audit.id == "x"
    assert [block.text for block in document.blocks] == ["Añil", "Body."]


@pytest.mark.parametrize("value", ["no", "1.10", "007", "0:30", "2024-02-30", "0000-00-00", "1e3", "3 de mayo de 2024"])
def test_values_stay_as_they_were_written(value):
    meta = read(f"---\ntitle: {value}\ndate: {value}\naudit:\n  id: {value}\n  aliases: {value}\n---\n").meta
    assert (meta.title, meta.date, meta.audit.id, meta.audit.aliases) == (value, value, value, (value,))


@pytest.mark.parametrize(
    ("head", "position"),
    [
        ("---\ndescription: >- # note\n  one\n\n  two word\n---", (5, 7)),
        ('---\ndescription: "caf\\u00e9 \\"a\\"\\\n  \\ \\n word"\n---', (3, 8)),
        ("---\ndescription: 'it''s\n  a word'\n---", (3, 5)),
        ("---\ndescription: !!str &a 😀\n  word\n---", (3, 3)),
        ("---\ntitle: &a \xa0!b word\n---", (2, 15)),
        ('---\nother: "a\u2028b"\ntitle: {es: word}\n---', (3, 13)),
        ('+++\ndescription = """\none \\\n  word"""\n+++', (4, 3)),
        ("+++\nlist = [\n 'a=b', # ]\n]\n'title' = 'c:\\ word'\n+++", (5, 16)),
        ('{"a": [{"title": 1}],\n"title": "\\ud83d\\ude00 word"}', (2, 24)),
    ],
)
def test_a_word_is_placed_where_it_was_written(head, position):
    assert where(read(head), "word") == [position]


@pytest.mark.parametrize(
    ("head", "line", "cause"),
    [
        ("---\na: 1\ntitle: One: two\n---", 3, "colon"),
        ('---\ntitle: "One\nb: 2\n---', 2, "invalid YAML"),
        ("---\naudit:\n\tid: a\n---", 3, "tab"),
        ("---\ntitle:One\n---", 2, "no keys"),
        ("---\ntitle: One\ntitle: Two\n---", 3, "repeated"),
        ("---\ntitle: One\nTitle: Two\n---", 3, "repeated"),
        ("---\naudit:\n  id: a\n  id: b\n---", 4, "repeated"),
        ("---\naudit: {id: a}\nextra:\n  audit: {platforms: [x]}\n---", 4, "repeated"),
        ("---\naudit:\n  profil: post\n---", 3, "`audit.profil`: unknown key"),
        ("---\naudit:\n  confidential: maybe\n---", 3, "true or false"),
        ("---\ntitle: One", 1, "never closed"),
        ("---\ntitle: a\x07b\n---", 2, "control character"),
        ("+++\na = 1\ntitle = “One”\n+++", 3, "invalid TOML"),
        ('{\n"title": "One"\n"b": 2\n}', 3, "invalid JSON"),
    ],
)
def test_broken_front_matter_is_an_error_and_the_body_is_still_read(head, line, cause):
    document = read(head + "\n\nBody.\n")
    assert (document.problem.line, document.problem.path) == (line, "a.md")
    assert cause in document.problem.cause
    assert document.problem.fix
    assert [block.text for block in document.blocks] == ["Body."]


def test_a_broken_piece_keeps_its_name():
    meta = read("---\ntitle: One: two\nslug: 'one'\n---\n").meta
    assert (meta.title, meta.slug) == ("One: two", "one")


def test_repeating_a_key_that_is_not_read_is_advice():
    document = read("---\nauthor: a\ncontent: b\nauthor: c\n---\n")
    assert document.problem is None
    assert [(note.rule, note.line) for note in document.notes] == [("repeated-key", 4)]


def test_the_opening_heading_stands_in_for_a_title():
    assert read("# Añil\n\nText.").title == "Añil"
    assert read("Text.\n\n# Añil").title == ""


def test_json_with_a_raw_line_break_and_half_an_emoji_is_read():
    document = read('{"title": "a #\n\\ud83d\\ud83d word"}')
    assert (document.meta.title, where(document, "word")) == ("a # \ufffd\ufffd word", [(2, 14)])
