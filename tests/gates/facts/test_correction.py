import pytest

from content_audit.core.config.facts import FactsConfig
from content_audit.engine.workspace import Workspace
from content_audit.gates.facts.code_checks import CodeChecks
from content_audit.gates.facts.correction import blocked_sections, outside_changes
from content_audit.gates.facts.sections import sections_of

TEXT = """\
---
title: Él costó $129
tags: [a]
---

An opening.

## Users

It has 900 users.

```yaml
---
```

Kept
----

Nothing to mend.

## Servers

It has 73 servers.
"""


@pytest.fixture
def read(repo):
    def read(text):
        repo.write("content/a.md", text)
        repo.write("content/a.dossier.yml", "points: []\n")
        return Workspace.open(repo.root).site.piece("content/a.md")

    return read


def blocked_in(piece):
    return blocked_sections(piece, CodeChecks(piece, piece.dossier, FactsConfig()).findings())


def test_sections_are_front_matter_texts_headings_cards_and_minutes_of_transcript(repo, read):
    assert [section.title for section in sections_of(read(TEXT))] == ["title", "opening", "Users", "Kept", "Servers"]
    repo.write("content/a.media.yml", "transcript: a.vtt\n")
    repo.write("content/a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nHola.\n\n01:05.000 --> 01:06.000\nAdiós.\n")
    text = "Ñandú uno.\n\n---\n\nDos.\n\n***\n\n# Tres\n"
    sections = sections_of(read(text))
    assert [section.title for section in sections] == [
        *("card 1", "card 2", "Tres"),
        *("transcript 0:00–1:00", "transcript 1:00–2:00"),
    ]
    assert [text[each.start : each.end].strip() for each in sections[:3]] == ["Ñandú uno.", "Dos.", "# Tres"]


def test_only_sections_with_a_block_are_open_to_a_rewrite(read):
    assert [section.title for section in blocked_in(read(TEXT))] == ["title", "Users", "Servers"]


@pytest.mark.parametrize(
    "rewritten",
    [
        TEXT,
        TEXT.replace("900", "[FALTA DATO]").replace("Él costó $129", "Su precio").replace("## Servers", "## Machines"),
        TEXT.partition("## Servers")[0],
    ],
)
def test_blocked_sections_may_change_or_go(read, rewritten):
    piece = read(TEXT)
    assert outside_changes(piece, blocked_in(piece), rewritten) == []


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("to mend", "to  mend", "`Kept`"),
        ("An opening.", "", "`opening`"),
        ("[a]", "[b]", "lines"),
        ("---", " ---", "lines"),
    ],
)
def test_one_character_elsewhere_is_refused(read, old, new, named):
    piece = read(TEXT)
    [failure] = outside_changes(piece, blocked_in(piece), TEXT.replace(old, new, 1))
    assert named in failure.motivo


@pytest.mark.parametrize("text", ["# A\n\nFine.\n", "# A\n\nIt has 900 users.\n\n# B\n\nFine.\n"])
def test_nothing_may_be_added_after_a_section_that_is_kept(read, text):
    piece = read(text)
    assert outside_changes(piece, blocked_in(piece), text) == []
    assert outside_changes(piece, blocked_in(piece), text + "More.\n")
