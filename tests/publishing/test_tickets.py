import base64
import json
import os
import time

import pytest

from support import audits
from support.hooks import Harness
from support.model_server import ModelServer
from support.publishing import PATH, TEXT

CLAIM = "The shop at Globex repaired 412 bicycles last spring."
DOSSIER = "points:\n  - id: a\n    quote: Globex repaired 412 bicycles last spring.\n"


def rules(run):
    return [objection["rule"] for objection in run.json["objections"]]


def test_a_red_ticket_records_the_ok_word_for_word(desk):
    words = "Sí, publícalo  «así» 👍"
    run = desk.ticket("--ok", words, "--by", "editor", "--out", "ticket.json")
    assert run.json["ticket"]["ok"] == {"words": words, "approver": "editor", "through": "terminal"}
    assert desk.decisions()[-1]["ok"]["words"] == words
    statement = json.loads(base64.b64decode(json.loads(desk.repo.read("ticket.json"))["payload"]))
    assert statement["predicateType"] == "urn:content-audit:ticket:v1"
    assert statement["subject"] == [{"name": PATH, "digest": {"sha256": desk.repo.check(PATH).pieces[PATH]["digest"]}}]


@pytest.mark.parametrize(
    "words",
    [
        *("no", "not ok", "ok?", "ok, but wait", "si puedes, cámbialo", "vale, pero mañana", "hm", "vale si cabe"),
        *("ok, let me read it", "Okay, I’ll have a look", "ok, send it tomorrow", "vale, déjame leerlo"),
        *("ok, cancel that", "ok, delete it", "ok now shorten the ending", "vale, cambia el título", "vale, olvídalo"),
    ],
)
def test_only_a_plain_yes_is_an_ok(desk, words):
    assert rules(desk.ticket("--ok", words)) == ["ok-not-accepted"]


@pytest.mark.parametrize(
    ("action", "yes", "no"),
    [("delete", "bórralo", "ok, send it"), ("edit", "ok, change the title", "yes, delete it")],
)
def test_an_ok_is_for_the_action_that_it_names(desk, action, yes, no):
    assert rules(desk.ticket("--action", action, "--ok", no)) == ["ok-not-accepted"]
    assert desk.ticket("--action", action, "--ok", yes).code == 0


@pytest.mark.parametrize(
    ("asked", "colour", "minutes"),
    [(("--ok", "ok"), "red", 30), (("--ok", "ok", "--to", "x"), "batch", 360), (("--service",), "green", 60)],
)
def test_each_colour_has_its_life(desk, later, asked, colour, minutes):
    assert desk.ticket(*asked).json["ticket"]["colour"] == colour
    later(minutes=minutes)
    assert "[expired]" in desk.publish().err
    later(minutes=minutes - 1)
    assert desk.publish().code == 0


def test_no_ticket_without_a_passing_seal(desk):
    desk.repo.write(PATH, TEXT + " Edited.")
    assert rules(desk.ticket("--ok", "ok")) == ["no-seal"]
    assert desk.repo.run("check", PATH, "--only", "text", "--out", desk.repo.root.parent / "narrow").code == 0
    assert rules(desk.ticket("--service")) == ["no-seal"]
    desk.seal(f"---\ndraft: true\n---\n{TEXT}")
    assert rules(desk.ticket("--service")) == ["no-seal"]


def test_an_adopted_piece_was_not_audited(desk):
    desk.repo.write("content/old.md", "An old post that came with the archive.")
    desk.repo.commit()
    assert desk.repo.run("adopt").code == 0
    assert rules(desk.ticket("--service", path="content/old.md")) == ["no-seal"]


def test_third_parties_need_confirmed_points(desk):
    desk.seal(CLAIM)
    run = desk.ticket("--ok", "ok")
    assert run.code == 1 and "`Globex`" in run.out and "`412" in run.out
    desk.repo.write("content/note.dossier.yml", DOSSIER)
    desk.seal(CLAIM)
    assert rules(desk.ticket("--ok", "ok", "--to", "x")).count("unconfirmed") == 2
    assert desk.ticket("--ok", "ok", "--action", "delete").code == 0
    desk.repo.write("content/note.dossier.yml", DOSSIER + "    confirmed_by: editor\n")
    desk.seal(CLAIM)
    assert desk.ticket("--ok", "ok").code == 0


@pytest.mark.parametrize(
    "text", ["Globex says that it will close.", "They say YouTube closed it.", "Many thanks to @globex for the wood."]
)
def test_names_that_capitals_do_not_show(desk, text):
    desk.seal(text)
    assert "unconfirmed" in rules(desk.ticket("--ok", "ok"))


def test_what_is_the_writers_own_needs_no_point(desk):
    desk.configure('[facts]\nnames = ["Tinkerhall"]')
    desk.seal("Come to Tinkerhall. We open on 14 March 2027 at 10:30.\n\nWe have 35 saws. <!-- audit-own: ours -->")
    assert desk.ticket("--ok", "ok").code == 0


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Press with two fingers, and let the glue dry for three hours.", 0),
        ("Lija la tabla y déjala secar dos días.", 0),
        ("Say you have 8,000 readers.", 0),
        ("Imagine that Globex lost 8,000 readers.", 1),
        ("They say Globex closed three shops.", 1),
        ("Sick days dropped by a third.", 1),
    ],
)
def test_a_small_number_in_words_needs_a_point_only_as_a_statistic_or_beside_a_name(desk, text, code):
    desk.seal(text)
    assert desk.ticket("--ok", "ok").code == code


def test_a_platform_that_is_only_a_place_is_no_third_party(desk):
    desk.seal("Watch it on YouTube, Instagram or TikTok.\n\nEscríbenos por WhatsApp, o en nuestro canal de Telegram.")
    assert desk.ticket("--ok", "ok", to="x").code == 0


@pytest.mark.parametrize("words", ["Sí publícalo", "sí por favor", "Go ahead, thanks"])
def test_a_yes_needs_no_punctuation(desk, words):
    assert desk.ticket("--ok", words).code == 0


def test_the_one_who_is_written_to_is_no_third_party(desk):
    desk.seal("Many thanks, Marta, for the wood.")
    assert desk.ticket("--ok", "ok", to="marta.r@home.example").code == 0
    assert "unconfirmed" in rules(desk.ticket("--ok", "ok", to="leo@home.example"))


def test_a_sum_of_money_needs_the_model_audit(desk):
    text = audits.piece(f"{audits.BODY}\n\nThe class is 40\u00a0€. <!-- audit-own: our price -->")
    desk.seal(text)
    assert rules(desk.ticket("--ok", "ok"))[0] == "no-model-audit"
    with ModelServer(audits.auditor()) as server:
        desk.configure(f'[audit]\ngenerator = "scripted"\n{server.config()}')
        assert desk.repo.run("audit", PATH).code == 0
    assert desk.ticket("--ok", "ok").json["ticket"]["colour"] == "red"


def test_the_ok_is_a_listed_approvers(desk):
    desk.configure(before='approvers = [{login = "editor"}, {login = "owner"}]\n')
    assert "whose ok" in desk.ticket("--ok", "ok").err
    assert "not an approver" in desk.ticket("--ok", "ok", "--by", "intern").err
    assert desk.ticket("--ok", "ok", "--by", "Owner").json["ticket"]["ok"]["approver"] == "owner"
    desk.configure(before='approvers = [{login = "editor"}]\n')
    assert "[no-ticket]" in desk.publish().err


def test_an_approver_with_a_key_signs_and_nobody_signs_for_them(desk, tmp_path, monkeypatch):
    desk.ticket("--ok", "ok", "--by", "editor", "--out", "unsigned.json")
    for folder in ("editor", "other"):
        desk.repo.run("keygen", tmp_path / folder)
    desk.repo.write("editor.pub", (tmp_path / "editor/seal.pub").read_bytes())
    desk.configure(before='approvers = [{login = "editor", key = "editor.pub"}]\n')
    assert "[bad-ticket]" in desk.publish(["true"], "--ticket", "unsigned.json").err
    assert desk.ticket("--ok", "ok").code == 2
    assert desk.ticket("--ok", "ok", "--key", tmp_path / "other/seal.key").code == 2
    signed = ("--ok", "ok", "--key", tmp_path / "editor/seal.key", "--out", "signed.json")
    assert desk.ticket(*signed).json["ticket"]["ok"]["through"] == "key"

    monkeypatch.setenv("CONTENT_AUDIT_STATE", str(tmp_path / "another-machine"))
    Harness(desk.repo.root).enter(monkeypatch)
    desk.seal()
    assert rules(desk.ticket(*signed)) == ["ok-not-accepted"]
    assert [desk.publish(["true"], "--ticket", "signed.json").code for _ in range(2)] == [0, 1]


def test_an_agent_can_quote_an_ok_but_not_invent_stretch_or_reuse_it(desk, monkeypatch, later):
    agent = Harness(desk.repo.root)
    agent.enter(monkeypatch)

    def refusal(words):
        return desk.ticket("--ok", words).json["objections"][0]["message"]

    assert "last message" in refusal("ok")
    agent.types("ok")
    agent.types("it is not ok")
    assert "last message" in refusal("ok")
    agent.types("Ok,  go ahead")
    agent.types("<task-notification>done</task-notification>")
    later(minutes=31)
    assert "30 minutes" in refusal("Ok, go ahead")
    later(minutes=0)
    assert desk.ticket("--ok", "Ok, go ahead").json["ticket"]["ok"]["through"] == "conversation"
    assert "has had its ticket" in refusal("Ok, go ahead")
    agent.types("ok")
    desk.seal(TEXT + " And cake.")
    os.utime(desk.repo.root / PATH, (time.time() + 1,) * 2)
    assert "changed after" in refusal("ok")


@pytest.mark.parametrize(
    "arguments",
    [
        ("--to", "not a place"),
        ("--to", "a@b.example c@d.example"),
        (),
        ("--list", "absent.txt"),
        ("--to", "x", "--ok", " "),
    ],
)
def test_bad_requests_are_errors(desk, arguments):
    assert desk.repo.run("ticket", PATH, *arguments).code == 2


@pytest.mark.parametrize("line", ["greens_per_day = -1", "red_contacts = ['']", "guard.post = ['(']"])
def test_bad_settings_name_their_file(repo, line):
    repo.configure(f"[publish]\n{line}")
    run = repo.run("status")
    assert run.code == 2 and "content-audit.toml" in run.err


def test_refusals_speak_spanish(desk):
    desk.configure(before='language = "es"\n')
    run = desk.repo.run("ticket", "note", "--to", "linkedin", "--service")
    assert run.err.startswith("ROJO: falta el ok de quien aprueba.\n  [platform] `linkedin` no está en")
