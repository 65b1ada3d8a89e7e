import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from content_audit.core.storage import cache_folder
from content_audit.posts.schedule import parse_time
from support.publishing import PATH, TEXT
from support.repository import COMMAND

OK = ("--ok", "ok")
NINE = "2031-03-04 09:00"


@pytest.fixture
def approved(desk, site, clock):
    """A post for nine tomorrow, with its ok."""
    desk.send_with(site.command, f'confirm.telegram = "{site.url}"\n')
    desk.schedule({"telegram": NINE})
    assert desk.state() == "awaiting-ok"
    assert desk.ticket(*OK).code == 0
    return desk


@pytest.mark.parametrize(
    ("written", "utc"),
    [
        ("2027-01-05T09:00:00+01:00", "2027-01-05 08:00"),
        ("2027-01-05t09:00z", "2027-01-05 09:00"),
        ("2027-01-05 9:00", "2027-01-05 08:00"),
        ("2027-07-05\xa009:00 ", "2027-07-05 07:00"),
        ("2027-01-05 09:00:00 -0300", "2027-01-05 12:00"),
        ("2027-01-05 09:00 america/mexico_city", "2027-01-05 15:00"),
        ("2027-03-28 02:30", "2027-03-28 01:30"),  # Skipped, so 03:30.
        ("2027-10-31 02:30", "2027-10-31 00:30"),  # The first of the two.
    ],
)
def test_a_time_has_one_meaning(written, utc):
    assert parse_time(written, ZoneInfo("Europe/Madrid")) == datetime.fromisoformat(f"{utc}Z")


@pytest.mark.parametrize(
    ("schedule", "said"),
    [
        ("{telegram: 2031-03-04}", "not a date with a time"),
        ("{telegram: 04/03/2031 09:00}", "not a date with a time"),
        ("{telegram: 2031-03-04 09:00 CST}", "not a date with a time"),
        ("{telegram: 2031-02-30 09:00}", "no such time"),
        ("{telegram: 2031-03-04 09:00 Europe/Madird}", "Europe/Madrid"),
        (f"{{telegarm: {NINE}}}", "no platform `telegarm`"),
        (f"{{x: {NINE}}}", "takes 280 at most"),
    ],
)
def test_check_blocks_a_schedule_that_could_not_be_kept(desk, schedule, said):
    desk.repo.write(PATH, f"---\naudit:\n  schedule: {schedule}\n---\n{' '.join(f'word{n}' for n in range(60))}\n")
    (finding,) = desk.repo.check(PATH).findings("unsendable-post")
    assert (finding["severity"], finding["line"]) == ("block", 3) and said in finding["message"]
    assert [entry["state"] for entry in desk.agenda().values()] == ["blocked"]


@pytest.mark.parametrize(
    "head",
    [
        "---\naudit:\n  schedule:\n    Telegram: 2031-03-04T10:00:00+01:00\n---",
        "+++\n[audit.schedule]\ntelegram = 2031-03-04T10:00:00+01:00\n+++",
        "\ufeff+++\r\naudit.schedule.telegram = 2031-03-04 09:00:00\r\n+++",
    ],
)
def test_a_time_reads_the_same_in_any_front_matter(desk, clock, head):
    desk.seal(f"{head}\n{TEXT}\n")
    assert desk.agenda()[PATH, "telegram"]["time"] == "2031-03-04T09:00:00+00:00"


def test_check_says_early_what_the_ticket_will_need(desk):
    desk.schedule({"telegram": NINE}, "We thank Marta Quiroga for the lamp, which cost 40 euros.")
    said = " ".join(finding["message"] for finding in desk.repo.check(PATH).findings("ticket-needs"))
    assert "`Marta Quiroga`" in said and "no model audited it" in said
    refusal = desk.repo.run("ticket", PATH, "--to", "telegram", *OK).err
    assert refusal.startswith("REFUSED: [unconfirmed]")


def test_it_goes_out_at_its_time_once_and_is_looked_at_three_times(approved, site, clock):
    clock("2031-03-04 08:59:59")
    assert approved.due().json["entries"] == [] and "[early]" in approved.publish(site.command).err
    assert approved.state() == "scheduled"
    for time in ("09:00", "09:01", "09:02", "09:10", "09:15", "09:20"):
        clock(f"2031-03-04 {time}")
        assert approved.due().code == 0
    assert site.posts == [TEXT] and approved.state() == "confirmed"
    assert [one["time"][11:16] for one in approved.decisions() if one["event"] == "confirmed"] == [
        "09:00",
        "09:02",
        "09:15",
    ]


def test_wait_stays_for_the_later_looks_and_a_late_duplicate_stops_the_destination(approved, site, clock, monkeypatch):
    minutes = iter(range(1, 20))

    def a_minute_passes(_):
        clock(f"2031-03-04 09:{(minute := next(minutes)):02}")
        site.posts += [TEXT] * (minute == 10)

    clock(NINE)
    monkeypatch.setattr("content_audit.cli.publish.time", type("Time", (), {"sleep": a_minute_passes}))
    run = approved.repo.run("publish", "--due", "--wait")
    assert run.code == 1 and "Sent and confirmed" in run.out and "Came out twice" in run.out
    assert approved.repo.run("clear", "telegram", "--reason", "removed").code == 0
    assert approved.state() == "confirmed"


def test_only_the_last_look_finds_a_post_missing(approved, site, clock):
    site.pages["/"] = "nothing yet"
    codes = []
    for time in ("09:00", "09:02", "09:15", "09:16"):
        clock(f"2031-03-04 {time}")
        codes.append(approved.due().code)
    assert codes == [0, 0, 1, 0] and approved.state() == "unconfirmed"


def test_a_missed_post_is_reported_once_and_never_sent(approved, site, clock):
    clock("2031-03-04 09:30")
    first, second = approved.due(), approved.due()
    assert (first.code, first.json["entries"][0]["state"], second.code) == (1, "missed", 0)
    assert approved.objections(*OK) == ["missed"] and site.posts == [] and approved.state() == "missed"


@pytest.mark.parametrize("change", ["time", "text", "destinations", "zone", "withdrawal"])
def test_a_change_withdraws_the_ok(approved, site, clock, change):
    if change == "zone":
        approved.send_with(site.command, 'timezone = "Europe/Madrid"\n')
    elif change == "withdrawal":
        assert approved.repo.run("ticket", PATH, "--withdraw").code == 0
        assert approved.repo.run("ticket", PATH, "--withdraw").code == 2
    else:
        times = {"time": {"telegram": "2031-03-04 09:05"}, "destinations": {"telegram": NINE, "x": NINE}}
        approved.schedule(times.get(change, {"telegram": NINE}), TEXT + " Soon." * (change == "text"))
    assert approved.state() == "awaiting-ok" and approved.agenda()[PATH, "telegram"]["reason"]
    clock("2031-03-04 09:06")
    assert approved.due().code in (1, 3) and approved.publish(site.command).code == 1
    assert site.posts == []


def test_a_typo_mended_after_sending_is_no_new_post(approved, site, clock):
    clock(NINE)
    approved.due()
    approved.schedule({"telegram": NINE}, TEXT.replace("lamp", "lamps"))
    assert approved.objections(*OK) == ["already-sent"] and approved.state() == "confirmed"
    assert approved.due().code == 0 and len(site.posts) == 1


def test_a_sent_post_stays_sent_when_the_zone_changes(approved, site, clock):
    clock(NINE)
    approved.due()
    approved.send_with(site.command, 'timezone = "America/Bogota"\n')
    assert approved.state() == "confirmed"


def test_a_post_with_no_words_is_sent_and_not_looked_for(approved, site, clock):
    approved.schedule({"telegram": NINE}, "🛠️")
    approved.ticket(*OK)
    clock(NINE)
    assert approved.due().code == 0 and site.posts == ["🛠️"] and approved.state() == "unconfirmed"


def test_an_account_keeps_its_platform_s_time_and_sender(desk, site, clock):
    desk.send_with(site.command)
    desk.schedule({"telegram": NINE})
    desk.ticket(*OK, to="telegram:@news")
    assert "[early]" in desk.publish(to="telegram:@news").err and list(desk.agenda()) == [(PATH, "telegram:@news")]
    clock(NINE)
    assert desk.due().code == 0 and site.posts == [TEXT]


def test_each_destination_of_a_batch_has_its_own_time_and_one_failure_holds_no_other(desk, site, clock):
    desk.send_with(site.command, 'senders.bluesky = ["false"]\n', names=("telegram", "x"))
    desk.schedule({"bluesky": NINE, "telegram": NINE, "x": "2031-03-09 12:00", "vk": NINE})
    desk.ticket(*OK, to="bluesky,telegram,x,vk")
    clock(NINE)
    run = desk.due()
    states = {entry["destination"]: entry["state"] for entry in run.json["entries"]}
    assert run.code == 2 and states == {"bluesky": "failed", "telegram": "unconfirmed", "vk": "blocked"}
    clock("2031-03-09 17:59")
    desk.due()
    assert site.posts == [TEXT, TEXT]


def test_a_failed_post_goes_again_only_when_asked(desk, site, clock):
    desk.send_with(["false"])
    desk.schedule({"telegram": NINE})
    desk.ticket(*OK)
    clock(NINE)
    assert desk.due().code == 2
    desk.send_with(site.command)
    assert desk.due().code == 0 and site.posts == []
    clock("2031-04-04 13:00")
    assert desk.ticket(*OK, "--again").code == 0
    desk.due(), desk.due()
    assert site.posts == [TEXT]


def _due_now(desk, command):
    desk.send_with(command)
    desk.schedule({"telegram": datetime.now(UTC).isoformat()})
    assert desk.ticket(*OK).code == 0


def test_of_several_runs_at_once_one_sends(desk, site):
    _due_now(desk, site.command)
    with ThreadPoolExecutor(3) as pool:
        assert [run.code for run in pool.map(lambda _: desk.repo.spawn("publish", "--due"), range(3))] == [0, 0, 0]
    assert site.posts == [TEXT]


def test_a_run_that_is_killed_while_it_sends_is_reported_and_not_repeated(desk, later):
    _due_now(desk, ["sh", "-c", "echo sent >> sent; echo started; exec sleep 60"])
    with subprocess.Popen(
        [COMMAND, "publish", "--due"], cwd=desk.repo.root, stderr=subprocess.PIPE, start_new_session=True
    ) as run:
        assert run.stderr.readline() == b"started\n"
        os.killpg(run.pid, signal.SIGKILL)
    assert desk.due().code == 0 and desk.state() == "sending"
    later(minutes=16)
    assert [desk.due().code, desk.due().code, desk.state()] == [2, 0, "failed"]
    assert desk.repo.read("sent") == "sent\n"


def test_the_agenda_lists_what_is_blocked_asked_for_and_named(desk):
    assert "Nothing is waiting" in desk.repo.run("agenda").out
    desk.configure("[text]\nbanned = ['synergy']\n")
    desk.seal()
    desk.ticket()
    desk.seal("---\naudit:\n  posts: {x: Open as usual.}\n---\nWe are open.\n", "content/named.md")
    desk.repo.write("content/broken.md", "---\naudit:\n  schedule: {x: [\n---\nSoon.\n")
    desk.repo.run("check", desk.repo.write("content/bad.md", "Such synergy.\n"), "--out", desk.repo.root.parent / "out")
    assert {key: entry["state"] for key, entry in desk.agenda().items()} == {
        (PATH, "telegram"): "awaiting-ok",
        ("content/named.md", "x"): "awaiting-ok",
        ("content/broken.md", None): "blocked",
        ("content/bad.md", None): "blocked",
    }
    desk.ticket(*OK)
    assert desk.state() == "approved" and desk.due().json["entries"] == []
    desk.publish()
    assert desk.state() == "unconfirmed"


def test_the_calendar_file_keeps_an_event_s_id_when_it_moves(approved):
    def event():
        (found,) = Calendar.from_ical(approved.repo.run("agenda", "--format", "ical").out).walk("VEVENT")
        return found

    before = event()
    assert before.start == datetime(2031, 3, 4, 9, tzinfo=UTC) and before["status"] == "CONFIRMED"
    approved.repo.write(
        PATH, approved.repo.read(PATH).replace("09:00", "10:00").replace("The lamp", '"a;b,\\nEND:VEVENT"')
    )
    after = event()
    assert (after["uid"], after.start.hour, after["status"]) == (before["uid"], 10, "TENTATIVE")
    assert after["summary"].startswith("a;b, END:VEVENT → telegram")


def test_late_minutes_keeps_the_window_open_for_a_run_that_starts_late(approved, site, clock):
    approved.send_with(site.command, "late_minutes = 120\n")
    approved.schedule({"telegram": NINE})
    clock("2031-03-04 09:30")
    assert approved.state() == "missed"  # Its ok was for the usual window.
    clock("2031-03-04 08:00")
    assert approved.ticket(*OK).json["expires"] == "2031-03-04T11:00:00+00:00"
    clock("2031-03-04 11:00")
    assert approved.state() == "missed"
    clock("2031-03-04 10:59")
    assert approved.due().code == 0 and site.posts == [TEXT]


def test_a_checkout_that_is_behind_does_not_send_a_version_that_was_replaced(approved, site, clock):
    approved.schedule({"telegram": NINE}, TEXT.replace("open", "closed"))
    assert approved.ticket(*OK).code == 0
    approved.schedule({"telegram": NINE})
    clock(NINE)
    assert approved.due().code == 3 and site.posts == []
    assert approved.ticket(*OK).code == 0 and approved.due().code == 0 and site.posts == [TEXT]


def test_a_platform_and_one_of_its_accounts_each_get_the_post_when_both_are_named(desk, site, clock):
    desk.send_with(site.command)
    desk.schedule({"telegram": NINE, "telegram:@news": "2031-03-04 10:00"})
    desk.ticket(*OK), desk.ticket(*OK, to="telegram:@news")
    clock(NINE)
    assert desk.due().code == 0 and desk.state("telegram:@news") == "scheduled"
    clock("2031-03-04 10:00")
    assert desk.due().code == 0 and desk.due().code == 0 and site.posts == [TEXT, TEXT]


def test_withdrawing_a_platform_takes_back_the_ok_in_each_of_its_markups(desk):
    desk.ticket(*OK, to="telegram,telegram-html,x")
    run = desk.repo.run("ticket", PATH, "--withdraw", "--to", "telegram", "--format", "json")
    assert run.json["destinations"] == ["telegram", "telegram-html"]


def test_a_post_that_is_edited_while_an_earlier_one_is_being_sent_stays_in(desk, clock):
    later, sent = "content/z.md", desk.repo.root.parent / "sent"
    desk.send_with(["sh", "-c", f'echo "$0" >> {sent}; echo Not today. > {later}', "{text}"])
    for path, text in ((PATH, TEXT), (later, "Thanks for asking. The glue needs a whole night to dry.")):
        desk.schedule({"telegram": NINE}, text, path)
        assert desk.ticket(*OK, path=path).code == 0
    shutil.rmtree(cache_folder())  # An empty cache makes the run read every piece at its start.
    clock(NINE)
    assert (desk.due().code, sent.read_text().strip()) == (1, TEXT)
