"""The catalogues, and how a message is looked up in them."""

import json
import os
import shutil
import subprocess
import sys

import polib
import pytest

import messages as extraction
from content_audit.core.catalogue import LANGUAGES, Catalogue, catalogue
from content_audit.core.messages import Text, speaking, tr, tr_plural
from support.repository import PROJECT

TRANSLATED = LANGUAGES[1:]


def stored(language):
    return polib.pofile(extraction.PACKAGE / "lang" / language / "messages.po")


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_the_sources_messages_and_no_other(language):
    assert list(map(extraction.message_of, stored(language))) == extraction.source_messages(), "run `make generate`"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_the_same_placeholders(language):
    assert list(extraction.faults(stored(language))) == []


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        pytest.param('msgid "Hi {name}"\nmsgstr ""', "not translated", id="empty"),
        pytest.param('#, fuzzy\nmsgid "Hi {name}"\nmsgstr "Hola {name}"', "not translated", id="fuzzy"),
        pytest.param('msgid "Hi {name}"\nmsgstr "Hola {nombre}"', "other placeholders", id="renamed"),
        pytest.param('msgid "Hi {name}"\nmsgstr "Hola"', "other placeholders", id="dropped"),
        pytest.param('msgid "Hi {name}"\nmsgstr "Hola {name} {"', "a stray brace", id="brace"),
    ],
)
def test_a_bad_translation_is_found(entry, fault):
    assert list(extraction.faults(polib.pofile(entry))) == [f"{fault}: Hi {{name}}"]


@pytest.mark.parametrize("call", ['tr(f"Hi {name}")', "tr(greeting)", 'tr("Hi", "Hola")', 'tr("Hi {name}", nme=1)'])
def test_a_call_that_cannot_be_translated_is_refused(tmp_path, call):
    (tmp_path / "module.py").write_text(f"from content_audit.core.messages import tr\n{call}\n")
    with pytest.raises(ValueError, match=r"module\.py:2"):
        extraction.source_messages(tmp_path)


@pytest.mark.parametrize("width", [0, 40], ids=["as stored", "wrapped by an editor"])
def test_the_reader_agrees_with_a_gettext_library(width):
    spanish = polib.pofile(extraction.PACKAGE / "lang/es/messages.po", wrapwidth=width)
    read = Catalogue(str(spanish))
    for entry in spanish:
        if entry.msgid_plural:
            assert [read.plural(entry.msgid, count) for count in (1, 2)] == list(entry.msgstr_plural.values())
        else:
            assert read.translate(entry.msgid, entry.msgctxt or "") == entry.msgstr


def test_what_is_empty_fuzzy_or_obsolete_stays_in_english():
    read = Catalogue(
        'msgid "a"\nmsgstr ""\n\n#, fuzzy\n#| msgid "z"\nmsgid "b"\nmsgstr "B"\n\n#~ msgid "c"\n#~ msgstr "C"\n'
    )
    assert [read.translate(message) for message in "abc"] == ["a", "b", "c"]


def test_plurals_follow_the_catalogues_rule():
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
    read = Catalogue(header + 'msgid "run"\nmsgid_plural "runs"\nmsgstr[0] "one"\nmsgstr[1] "many"\n')
    assert [read.plural("run", count) for count in (0, 1, 2)] == ["one", "one", "many"]
    with speaking("es"):
        assert [tr_plural("{count} piece", "{count} pieces", count=count) for count in (0, 1)] == [
            "0 piezas",
            "1 pieza",
        ]


def test_braces_in_a_value_stay_text():
    lazy = Text("Did you mean `{nearest}`?", nearest="{0.__class__} {")
    with speaking("es"):
        assert str(lazy) == "¿Querías decir `{0.__class__} {`?"
        assert lazy.en == "Did you mean `{0.__class__} {`?"
    assert tr("{no values} {") == "{no values} {"


def test_english_reads_no_catalogue():
    catalogue.cache_clear()
    assert tr("Interrupted.") == "Interrupted."
    assert catalogue.cache_info().currsize == 0


def test_one_new_file_adds_a_language(tmp_path):
    package = shutil.copytree(PROJECT / "src/content_audit", tmp_path / "src/content_audit")
    site = tmp_path / "site"
    site.mkdir()
    (site / "content-audit.toml").write_text('language = "pt"\n')
    (site / "piece.md").write_text("# Formões\n\nLorem ipsum dolor sit amet.\n", encoding="utf-8")

    def check(*options):
        program = [sys.executable, "-c", "from content_audit.cli.main import run; run()"]
        command = [*program, "check", "piece.md", "--only", "text", *options]
        environment = os.environ | {"PYTHONPATH": str(package.parent)}
        return subprocess.run(command, cwd=site, env=environment, capture_output=True, encoding="utf-8")

    assert "must be 'en' or 'es'" in check().stderr
    (package / "lang/pt").mkdir()
    entry = 'msgid "{count} piece"\nmsgid_plural "{count} pieces"\nmsgstr[0] "{count} peça"\nmsgstr[1] "{count} peças"'
    (package / "lang/pt/messages.po").write_text(entry, encoding="utf-8")
    assert "1 peça: 1 to correct" in check().stdout
    assert json.loads(check("--format", "json").stdout)["verdict"] == "blocked"
