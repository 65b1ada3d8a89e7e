import base64
import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.hooks import Harness
from support.publishing import PATH, TEXT
from support.repository import Repository

OK = ("--ok", "ok")


def test_the_command_runs_only_with_a_ticket_and_only_once(desk, site):
    assert "[no-ticket]" in desk.publish(site.command).err
    desk.ticket(*OK)
    assert "[no-ticket]" in desk.publish(site.command, to="x").err
    assert site.posts == []
    assert desk.publish(site.command).code == 0
    again = desk.publish(site.command)
    assert again.code == 1 and "[spent]" in again.err
    assert site.posts == [TEXT]
    assert desk.repo.run("confirm", "note", "--url", site.url).code == 0
    events = ["refused", "issued", "refused", "spent", "sent", "refused", "confirmed"]
    assert [decision["event"] for decision in desk.decisions()] == events


def test_of_several_runs_at_once_one_posts(desk, site):
    desk.ticket(*OK)
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda _: desk.repo.spawn("publish", PATH, "--to", "telegram", "--", *site.command), range(4))
        assert sorted(run.code for run in runs) == [0, 1, 1, 1]
    assert site.posts == [TEXT]


def test_a_batch_is_spent_once_per_destination_and_dies_with_its_list(desk):
    listed = desk.repo.write("list.txt", "\ufeff# members\r\nAna <ANA@home.example>\r\n\r\nleo@home.example\r\n")
    assert desk.ticket(*OK, "--list", listed).json["ticket"]["colour"] == "batch"
    assert [desk.publish(to=to).code for to in ("telegram", "ana@home.example", "Ana@Home.example")] == [0, 0, 1]
    assert desk.repo.run("status", "--format", "json").json["tickets"][0]["unspent"] == ["leo@home.example"]
    desk.repo.write(listed, "leo@home.example\neve@home.example\n")
    assert "list.txt changed" in desk.publish(to="leo@home.example").err


@pytest.mark.parametrize("changed", [PATH, "content/lamp.png", "plan.pdf"])
def test_a_change_voids_the_ticket_even_when_it_is_sealed_again(desk, changed):
    desk.repo.write("content/lamp.png", b"one")
    desk.seal(f"{TEXT}\n\n![a lamp](lamp.png)\n")
    assert desk.ticket(*OK, "--attach", desk.repo.write("plan.pdf", b"one")).code == 0
    desk.repo.write(changed, desk.repo.read(changed) + "More.")
    assert desk.publish().code == 1
    desk.seal(desk.repo.read(PATH))
    assert "[void]" in desk.publish().err


def test_an_edited_ticket_is_no_ticket(desk):
    desk.ticket(*OK, "--out", "ticket.json")
    envelope = json.loads(desk.repo.read("ticket.json"))
    envelope["payload"] = base64.b64encode(base64.b64decode(envelope["payload"]).replace(b"telegram", b"x")).decode()
    desk.repo.write("ticket.json", json.dumps(envelope))
    for file in ("ticket.json", "../out/informe.dsse.json", PATH):
        assert "[bad-ticket]" in desk.publish(["true"], "--ticket", file, to="x").err


def test_a_failed_command_spends_the_ticket_and_a_missing_one_does_not(desk):
    desk.ticket(*OK)
    assert "No ticket was spent" in desk.publish(["no-such-program"]).err
    run = desk.publish(["sh", "-c", "exit 7"])
    assert run.code == 2 and "exit code 7" in run.err
    assert "[spent]" in desk.publish().err


def test_the_command_gets_the_sealed_text_as_data_and_no_key(desk, monkeypatch):
    post = "it's `touch gotcha`; -C --help"
    desk.seal(f'---\ntitle: the lamp\naudit:\n  posts: {{x: "{post}"}}\n---\n{TEXT} <!-- a private note -->\n')
    desk.ticket(*OK, "--to", "x")
    monkeypatch.setenv("CONTENT_AUDIT_KEY", "secret")
    script = 'printf "%s|" "$@" "$(cat "$CONTENT_AUDIT_TEXT_FILE")" "$CONTENT_AUDIT_TITLE" "$CONTENT_AUDIT_KEY" > got'
    desk.publish(["sh", "-c", script, "sh", "{text}", "{to}", "-C", "--", "--help"], to="x")
    assert desk.repo.read("got") == f"{post}|x|-C|--|--help|{post}|the lamp||"
    desk.publish(["cp", "{file}", "got"])
    assert desk.repo.read("got") == TEXT


def test_a_placeholder_inside_an_argument_is_not_posted_as_it_stands(desk):
    desk.ticket("--service")
    run = desk.publish(["true", "-d", "text={text}"])
    assert run.code == 2 and "whole argument" in run.err
    assert desk.publish(["sh", "-c", ": ${text}"]).code == 0


def test_a_ticket_to_post_does_not_delete(desk):
    desk.configure("guard.delete = ['true --remove']")
    desk.ticket("--service")
    assert "[other-action]" in desk.publish(["true", "--remove"]).err
    desk.ticket(*OK, "--action", "delete")
    assert desk.publish(["true", "--remove"]).code == 0


def test_a_green_ticket_does_not_carry_an_undeclared_listed_copy(desk):
    desk.ticket("--service")
    assert "[listed-contact]" in desk.publish(["true", "--bcc=loans@bank.example"]).err


def test_an_incident_can_name_a_ticket_or_a_piece_that_is_gone(desk, monkeypatch):
    green = desk.ticket("--service").json["ticket"]["id"]
    desk.publish()
    (desk.repo.root / PATH).unlink()
    Harness(desk.repo.root).enter(monkeypatch)
    for name in (green, PATH):
        assert "`service` gives no green" in desk.repo.run("incident", name, "--reason", "rude").out
    assert "is for people" in desk.repo.run("clear", "service", "--reason", "fine").err
    assert desk.repo.run("incident", "nothing", "--reason", "rude").code == 2


def test_an_incident_after_a_red_ticket_freezes_nothing(desk):
    desk.ticket(*OK, "--service", to="linkedin")
    desk.publish(to="linkedin")
    assert "nothing is frozen" in desk.repo.run("incident", "note", "--reason", "typo").out
    assert desk.repo.run("clear", "service", "--reason", "fine").code == 2


def test_another_clone_shares_what_was_spent_and_frozen(desk, tmp_path):
    desk.ticket("--service")
    desk.repo.run("incident", "note", "--reason", "rude")
    subprocess.run(["git", "clone", "-q", desk.repo.root, tmp_path / "clone"], check=True)
    shutil.rmtree(desk.repo.root)
    assert Repository(tmp_path / "clone", git=False).run("status", "--format", "json").json["frozen"] == {
        "service": "rude"
    }


@pytest.mark.parametrize("damage", [lambda lines: lines[:1] + lines[2:], lambda lines: [b"junk\n", *lines]])
def test_a_log_with_a_line_removed_or_added_stops_publishing(desk, damage):
    desk.ticket(*OK)
    desk.publish()
    desk.log_file.write_bytes(b"".join(damage(desk.log_file.read_bytes().splitlines(keepends=True))))
    run = desk.publish()
    assert run.code == 2 and "decisions.jsonl:" in run.err


@pytest.mark.parametrize("ending", [b'\n{"event": "sp', b""])
def test_a_write_that_a_crash_cut_short_loses_no_decision(desk, ending):
    desk.ticket(*OK)
    desk.log_file.write_bytes(desk.log_file.read_bytes().rstrip() + ending)
    assert desk.publish().code == 0
    assert [decision["event"] for decision in desk.decisions()] == ["issued", "spent", "sent"]


@pytest.mark.parametrize(
    ("audit", "to", "sent"),
    [
        ("posts: {telegram-html: short}", "telegram:@news", "short"),
        ("posts: {twitter: short}", "x", "short"),
        ("posts: {telegram-caption: short}, platforms: [telegram]", "telegram", "the whole body"),
    ],
)
def test_the_text_for_a_variant_of_the_platform_is_the_one_that_goes(desk, site, audit, to, sent):
    desk.seal(f"---\naudit: {{{audit}}}\n---\nthe whole body\n")
    desk.ticket("--ok", "ok", to=to)
    desk.publish(site.command, to=to)
    assert site.posts == [sent]


def test_two_texts_for_one_platform_get_no_ticket(desk):
    desk.seal("---\naudit: {posts: {telegram-html: one, telegram-caption: two}}\n---\nthe whole body\n")
    run = desk.ticket("--ok", "ok")
    assert (run.code, "telegram-html, telegram-caption" in run.err) == (2, True)
    assert desk.ticket("--ok", "ok", to="telegram-html").code == 0


def test_a_batch_that_names_a_platform_and_one_of_its_accounts_goes_to_both(desk):
    desk.ticket("--ok", "ok", to="telegram,telegram:@news")
    assert [desk.publish(to=to).code for to in ("telegram", "telegram:@news", "telegram")] == [0, 0, 1]


def test_taking_a_post_down_needs_no_pictures(desk):
    picture = desk.repo.root / "content/lamp.png"
    picture.write_text(f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 9\n")
    desk.seal(f"{TEXT}\n\n![a lamp](lamp.png)\n")
    desk.ticket("--ok", "ok")
    assert "git lfs pull" in desk.publish().err
    desk.ticket("--ok", "ok", "--action", "delete")
    assert desk.publish().code == 0
