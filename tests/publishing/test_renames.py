import hashlib
import json

import pytest

from support.publishing import PATH, TEXT

OK = ("--ok", "ok")
NINE = "2031-03-04 09:00"
NEW = "content/la lámpara.md"


@pytest.fixture
def sent(desk, site, clock):
    desk.send_with(site.command, f'confirm.telegram = "{site.url}"\n')
    desk.schedule({"telegram": NINE})
    desk.ticket(*OK)
    clock(NINE)
    assert desk.due().code == 0
    return desk


def rename(desk, old, new, edit=lambda text: text):
    text = desk.repo.read(old)
    (desk.repo.root / old).unlink()
    desk.seal(edit(text), new)


def states(desk):
    return {path: entry["state"] for (path, _), entry in desk.agenda().items()}


def test_a_renamed_piece_stays_sent_and_gets_its_later_looks(sent, site, clock):
    rename(sent, PATH, NEW)
    assert states(sent) == {NEW: "confirmed"} and sent.objections(*OK, path=NEW) == ["already-sent"]
    site.posts.append(TEXT)
    clock("2031-03-04 09:40")
    assert sent.due().code == 1 and states(sent) == {NEW: "duplicate"}


def test_git_follows_it_through_edits_and_several_renames(sent, site, clock):
    sent.repo.commit()
    rename(sent, PATH, "content/between.md", lambda text: text + "\nSoon.\n")
    assert states(sent) == {"content/between.md": "confirmed"}
    sent.repo.commit()
    rename(sent, "content/between.md", NEW, lambda text: text + "\nBye.\n")
    sent.repo.commit()
    assert sent.objections(*OK, path=NEW) == ["already-sent"]
    clock("2031-03-04 10:00")
    assert sent.due().code == 0 and states(sent) == {NEW: "confirmed"} and site.posts == [TEXT]


def test_another_piece_may_take_the_old_name(sent, site, clock):
    rename(sent, PATH, NEW)
    sent.seal('---\naudit:\n  schedule: {telegram: "2031-03-05 09:00"}\n---\nBring a kettle.\n')
    assert sent.ticket(*OK).code == 0
    clock("2031-03-04 10:00")
    assert states(sent) == {NEW: "confirmed", PATH: "scheduled"}


def test_an_unspent_ticket_under_the_old_name_does_not_send_it_again(desk, site):
    desk.ticket(*OK)
    rename(desk, PATH, NEW)
    desk.ticket(*OK, path=NEW)
    assert desk.publish(site.command, path=NEW).code == 0
    rename(desk, NEW, PATH)
    assert "[already-sent]" in desk.publish(site.command).err and site.posts == [TEXT]


def test_a_line_of_the_first_release_has_only_a_digest(desk):
    desk.repo.commit()
    desk.ticket(*OK), desk.publish()
    lines, previous = [], ""
    for decision in desk.decisions():
        decision.pop("content", None)
        lines.append(json.dumps(decision | {"previous": previous}))
        previous = hashlib.sha256(lines[-1].encode()).hexdigest()
    desk.log_file.write_text("".join(f"{line}\n" for line in lines))
    rename(desk, PATH, NEW)
    assert desk.objections(*OK, path=NEW) == ["already-sent"]
    assert desk.ticket(*OK, "--again", path=NEW).code == 0
