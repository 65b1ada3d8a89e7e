import html
import re
from datetime import UTC, datetime, timedelta

import pytest

from content_audit.features.panel.actions import Person
from support.hooks import Harness
from support.publishing import PATH, TEXT

SOON = (datetime.now(UTC) + timedelta(days=1)).isoformat()
WAIVED = "  waive: {sin_ideas_repetidas: it is a notice}\n"


@pytest.fixture
def editor(desk, open_panel):
    desk.schedule({"telegram": SOON, "x": SOON}, f"{TEXT}\n\n![a lamp](lamp.png)")
    return open_panel()


def test_the_ok_is_given_and_withdrawn_for_the_chosen_destinations(desk, editor):
    assert "Your ok is recorded" in editor.press("ok", "telegram").text
    assert (desk.state(), desk.state("x")) == ("scheduled", "awaiting-ok")
    assert desk.decisions()[-1]["ok"] == {"words": "ok", "approver": "ana", "through": "panel"}
    editor.press("ok", "x")
    assert "ana withdrew the ok for telegram" in editor.press("withdraw", "telegram").text
    assert (desk.state(), desk.state("x")) == ("awaiting-ok", "scheduled")
    assert [editor.press("ok").status_code, editor.press("ok", "mastodon").status_code] == [409, 409]
    assert editor.press("publish", "x").status_code == 404


@pytest.mark.parametrize("changed", ["text", "picture", "zone"])
def test_no_button_acts_on_a_version_that_was_not_on_the_screen(desk, editor, changed):
    seen = editor.version()
    if changed == "zone":
        desk.configure('timezone = "Europe/Madrid"\n')
    elif changed == "picture":
        desk.repo.write("content/lamp.png", b"\0another")
    desk.seal(desk.repo.read(PATH) + "More.\n" * (changed == "text"))
    for action in ("ok", "withdraw", "review", "incident"):
        answer = editor.press(action, "telegram", version=seen, reason="why")
        assert answer.status_code == 409 and "changed while you had this page open" in answer.text
    assert desk.state() == "awaiting-ok"


def test_only_its_own_pages_with_its_secret_reach_it(desk, editor):
    version, own = editor.version(), {"Origin": "http://127.0.0.1:8642"}
    refused = [
        editor.client.get("http://127.0.0.1:8642/"),
        editor.client.get(f"http://127.0.0.1:8642/{editor.secret[:-1]}/en/"),
        editor.client.get("en/", headers={"Host": "other.example:8642"}),
        editor.client.post(f"http://127.0.0.1:8642/x/en/piece?path={PATH}", data={"action": "ok"}, headers=own),
        *(
            editor.press("ok", "telegram", version=version, headers=headers)
            for headers in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:3000"})
        ),
    ]
    assert {answer.status_code for answer in refused} == {403}
    assert not any(editor.secret in answer.text for answer in refused) and desk.state() == "awaiting-ok"
    assert "frame-ancestors 'none'" in editor.get().headers["Content-Security-Policy"]


def test_a_proxy_s_address_counts_once_it_is_named(desk, editor, open_panel):
    headers = {"Host": "panel.example", "Origin": "https://panel.example"}
    assert editor.press("ok", "x", headers=headers).status_code == 403
    assert open_panel(public_url="https://Panel.example:443/").press("ok", "x", headers=headers).status_code == 200
    assert "https address" in desk.repo.run("serve", "--port", "0", "--public-url", "http://panel.example").err


def test_it_does_not_start_for_an_agent_or_with_a_weak_secret(desk, monkeypatch):
    monkeypatch.setenv("CONTENT_AUDIT_PANEL_SECRET", "1234")
    assert "24 letters" in desk.repo.run("serve", "--port", "0").err
    Harness(desk.repo.root).enter(monkeypatch)
    assert "is for people" in desk.repo.run("serve").err


def test_it_serves_only_the_pictures_of_the_version_shown(desk, editor):
    address = html.unescape(re.search(r'src="([^"]*/picture[^"]*)"', editor.get("piece", path=PATH).text)[1])
    assert editor.client.get(f"http://127.0.0.1:8642{address}").content.startswith(b"\x89PNG")
    desk.repo.write("content/lamp.png", b"\0another")
    for wanted in (address, address.replace("content%2Flamp.png", "content-audit.toml")):
        assert editor.client.get(f"http://127.0.0.1:8642{wanted}").status_code == 404
    assert editor.get("piece", path="../out/informe.md").status_code == 404


def test_clearing_a_review_writes_the_command_s_approval_and_lets_the_ok_follow(desk, open_panel):
    desk.repo.write(PATH, f"---\naudit:\n  schedule: {{x: {SOON}}}\n{WAIVED}---\n{TEXT}\n")
    (review,) = [one for one in desk.repo.check(PATH, "--out", "../out").findings() if one["severity"] == "review"]
    editor = open_panel()
    assert "Needs a review" in editor.get().text and editor.press("ok", "x").status_code == 409
    assert "now has a passing seal" in editor.press("review", review["id"], reason="agreed").text
    (approval,) = desk.repo.check(PATH).pieces[PATH]["approvals"]
    assert (approval["approver"], approval["reason"]) == ("ana", "agreed")
    assert editor.press("ok", "x").status_code == 200


def test_with_a_trusted_key_it_signs_as_the_approver_and_seals_nothing(desk, open_panel, tmp_path, monkeypatch):
    for name in ("seal", "ana"):
        desk.repo.run("keygen", tmp_path / name)
        desk.repo.write(f"keys/{name}.pub", (tmp_path / name / "seal.pub").read_bytes())
    desk.configure('[seal]\ntrusted = ["keys/seal.pub"]\n', 'approvers = [{login = "ana", key = "keys/ana.pub"}]\n')
    desk.repo.write(PATH, f"---\naudit:\n  schedule: {{x: {SOON}}}\n{WAIVED}---\n{TEXT}\n")
    sealing = (PATH, "--out", "../out", "--key", tmp_path / "seal/seal.key")
    review = desk.repo.check(*sealing).findings("point-waived")[0]["id"]
    keyless, ana = open_panel(), open_panel(Person(key=tmp_path / "ana/seal.key"))
    assert "cannot give an ok" in keyless.get().text and keyless.press("review", review).status_code == 409
    assert "check the piece again" in ana.press("review", review).text and desk.state("x") == "review"
    desk.repo.check(*sealing)
    assert [keyless.press("ok", "x").status_code, ana.press("ok", "x").status_code] == [409, 200]
    assert desk.decisions()[-1]["ok"]["through"] == "key"


def test_an_incident_freezes_what_let_the_post_out(desk, open_panel):
    desk.seal()
    desk.ticket("--service")
    desk.publish()
    editor = open_panel()
    assert editor.press("incident", reason=" ").status_code == 409
    assert "ana reported an incident" in editor.press("incident", reason="wrong person").text
    assert desk.repo.run("status", "--format", "json").json["frozen"] == {"service": "wrong person"}
    desk.repo.write(PATH, "Another text.\n")
    assert "What was sent is an earlier version" in editor.get("piece", path=PATH).text


def test_a_writer_s_text_stays_text_on_every_page(desk, open_panel):
    hostile = "<b id=own>{{ 7*7 }}\u202e"
    path = "content/<b id=own>&#.md"
    head = f"---\ntitle: '{hostile}'\naudit:\n  schedule: {{telegram: {SOON}, blog: {SOON}, x: {SOON}}}\n"
    body = f'{hostile}\n\n<script>alert(1)</script>\n\n[a](javascript:alert(1)) ![" onload="x](lamp.png)\n'
    desk.repo.write(path, f"{head}  posts: {{x: '{hostile}'}}\n---\n{body}")
    desk.repo.commit(hostile)
    desk.repo.run("check", path, "--out", "../out")
    editor = open_panel()
    pages = [editor.get(), editor.get("calendar", month=SOON[:7]), editor.get("pieces", q="<b id=own>")]
    for page in (*pages, editor.get("piece", path=path), editor.get("informe", path=path)):
        assert page.status_code == 200 and "&lt;b id=own&gt;" in page.text
        assert not re.search('<b id|<script|href="javascript|" onload="|\u202e', page.text)


def test_a_secret_in_a_piece_is_not_shown(desk, open_panel):
    desk.repo.write(PATH, f"---\naudit: {{platforms: [x]}}\n---\nUse {(token := 'ghp_' + 'a1B2c3D4e5F6' * 3)} here.\n")
    page = open_panel().get("piece", path=PATH)
    assert page.status_code == 200 and token not in page.text


def test_the_calendar_puts_a_post_on_its_day_in_the_site_s_zone(desk, open_panel):
    desk.configure('timezone = "Pacific/Auckland"\n')
    desk.schedule({"x": "2091-05-14T20:00Z"})
    editor = open_panel()
    spanish = editor.client.get("es/calendar?month=2091-05").text
    assert "Mayo de 2091" in spanish and 'id="day-2091-05-15"' in spanish and "08:00" in spanish
    assert "Nothing is scheduled" in editor.get("calendar", month="2091-07").text
    assert {editor.get("calendar", month=month).status_code for month in ("soon", "9999-12")} == {404}


def test_pieces_are_found_without_accents_and_paged(desk, open_panel):
    editor = open_panel()
    assert "no pieces yet" in editor.get("pieces").text and "Nothing is waiting" in editor.get().text
    for number in range(51):
        desk.repo.write(f"content/{number:02}.md", f"# Lámpara {number}\n\nText.\n")
    assert "51–51 of 51" in editor.get("pieces", q="LAMPARA", start=50).text
    assert "No piece matches" in editor.get("pieces", q="kettle").text


def test_a_broken_piece_or_configuration_is_explained_until_it_is_mended(desk, editor):
    good = desk.repo.read("content-audit.toml")
    desk.repo.write("content-audit.toml", "include = [")
    assert all("invalid TOML" in editor.get().text for _ in range(2))
    desk.repo.write("content-audit.toml", good)
    desk.repo.write(PATH, "---\naudit:\n  schedule: {x: [\n---\nSoon.\n")
    assert "invalid YAML" in editor.get().text and "invalid YAML" in editor.get("piece", path=PATH).text


def test_an_unexpected_error_gets_a_page_with_the_usual_headers(desk, open_panel):
    desk.seal()
    desk.ticket()
    editor, file = open_panel(raise_server_exceptions=False), desk.log_file
    file.unlink()
    file.mkdir()
    page = editor.get()
    assert page.status_code == 500 and "This cannot be shown" in page.text and str(file) not in page.text
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
