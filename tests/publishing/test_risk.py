"""One test for each rule of the risk light, from a case that is green but for that rule."""

import re

import pytest

from content_audit.posts.destinations import listed_contact
from content_audit.posts.money import amount_in, money_in
from content_audit.publishing.risk import RULES
from support.publishing import TEXT
from support.repository import PROJECT

THANKS = "Thanks, neighbour!\nThe workshop is open as usual."


def test_with_no_configuration_nothing_is_green(desk):
    desk.repo.configure("")
    desk.repo.git("commit", "-am", "no publishing policy")
    assert desk.objections("--service") == ["platform"]


def test_no_reason(desk):
    run = desk.ticket()
    assert (run.code, run.json["state"]) == (3, "needs-ok")
    assert [objection["rule"] for objection in run.json["objections"]] == ["no-reason"]
    assert desk.objections("--service") == []


@pytest.mark.parametrize("action", ["edit", "delete"])
def test_not_a_post(desk, action):
    assert desk.objections("--service", "--action", action) == ["not-a-post"]


@pytest.mark.parametrize(
    "text",
    [
        "That will be 40\u00a0e\u200bu\u200bros, as agreed.",
        "That will be `€40`, as agreed.",
        f"---\ntitle: About your refund\n---\n{TEXT}",
        f"---\naudit:\n  posts: {{telegram: 'We can refund it.'}}\n---\n{TEXT}",
    ],
)
def test_money(desk, text):
    desk.seal(text)
    assert "money" in desk.objections("--service")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "$40",
            "40\u00a0€",
            "40\u202f€",
            "€\u200b40",
            "4\u200d0\u2060 U\u200bSD",
            "＄４０",
            "US$ 1.200,50",
            "₹500",
            "40k EUR",
        ),
        *("40 e\u00aduros", "40 еurоs", "40&nbsp;&euro;", "**40** _euros_", "40\u3164€", "0.1 BTC", "£\u2009\u200b9"),
        *(
            "forty dollars",
            "cuarenta euros",
            "dos millones de pesos",
            "veinte dólares",
            "20 bucks",
            "mil pavos",
            "S/ 50",
            "40,- EUR",
            "50 bolívares",
            "50 céntimos",
            "`$40`",
            "`40 $ each`",
            "2 ETH",
            "S/50/mes",
            "$5 = $6",
        ),
    ],
)
def test_sums_in_any_disguise(text):
    assert amount_in(f"Quedamos en {text} y listo.")


@pytest.mark.parametrize(
    "text", ["Te hago un descuento", "the in\u200bvoice", "ES91 2100 0418 4502 0005 1332", "20% off", "por Bizum", "💸"]
)
def test_talk_of_money_is_red_without_being_a_sum(text):
    assert money_in(text) and not amount_in(text)


@pytest.mark.parametrize(
    "text",
    ["Pay attention to the grain.", "Somos 40 en Europa.", "Ve a la página 3.", "It weighs 40 kg.", "Open 10:30."],
)
def test_ordinary_words_are_not_money(text):
    assert money_in(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Bring eth0 up.",
        "Run sed 's/1/2/' on it, as in https://example.com/a/s/820.",
        "It weighs about 5 pounds.",
        "The Euro 2024 final.",
        "Type `echo $HOME ${name} $(date)`.",
        "1. Then:\n\n   ```sh\n   $ make\n   $ ./run\n   ```",
    ],
)
def test_what_only_looks_like_money(text):
    assert money_in(text) is None


@pytest.mark.parametrize("text", ["Use `awk '{print $1}'`.", "That will be `$5`.", "So $x^2 + 1$ grows."])
def test_a_sign_that_may_be_code_asks_a_person_and_not_a_model(text):
    assert money_in(text) and not amount_in(text)


def test_listed_contact(desk):
    assert desk.objections("--service", to="Loans <Ana@Mail.BANK.example>") == ["listed-contact"]
    desk.seal(THANKS)
    template = ("--template", "thanks")
    assert desk.objections(*template, "--cc", "leo@home.example", to="ana@home.example") == []
    copied = ("--cc", "leo@home.example, mayor+x@town.example")
    assert desk.objections(*template, *copied, to="ana@home.example") == ["listed-contact"]
    desk.seal("See [this](https://www.bank.example/x).")
    assert desk.objections("--service") == ["listed-contact"]


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("a@bank.\u200bexample", True),
        ("hello @ThePress!", True),
        ("x:thepress", True),
        ("a@riverbank.example", False),
        ("a@food-bank.example", False),
        ("deputy-mayor@town.example", False),
        ("clerk@town.example", False),
        ("@thepressure", False),
    ],
)
def test_a_contact_is_matched_whole(text, listed):
    assert bool(listed_contact(text, ["bank.example", "mayor@town.example", "@thepress"])) is listed


def test_platform(desk):
    assert desk.objections("--service", to="linkedin") == ["platform"]
    assert desk.objections("--service", to="x:@other") == ["platform"]
    assert desk.objections("--service", to="X:@Workshop") == []


def test_an_uncommitted_policy_allows_nothing(desk):
    desk.repo.configure('[publish]\ngreen_platforms = ["linkedin"]')
    assert desk.objections("--service", to="linkedin") == ["platform"]


def test_attachment(desk):
    assert desk.objections("--service", "--attach", desk.repo.write("plan.pdf", b"%PDF")) == ["attachment"]
    desk.seal(f"{TEXT}\n\n![the lamp](https://example.com/lamp.png)")
    assert desk.objections("--service") == ["attachment"]


@pytest.mark.parametrize("second", [("--cc", "leo@home.example"), ("--to", "leo@home.example")])
def test_second_recipient(desk, second):
    assert desk.objections("--service", *second, to="ana@home.example") == ["second-recipient"]


def test_long_reply(desk):
    desk.configure(f"service_reply_chars = {len(TEXT)}")
    assert desk.objections("--service") == []
    desk.seal(TEXT + "!")
    assert desk.objections("--service") == ["long-reply"]


def test_unknown_template(desk):
    desk.seal(THANKS)
    assert desk.objections("--template", "thanks") == []
    assert desk.objections("--template", "welcome") == ["unknown-template"]


@pytest.mark.parametrize(
    "text",
    [
        THANKS + " Bring cake.",
        THANKS.replace("open", "shut"),
        THANKS.replace("neighbour", "see evil.example"),
        THANKS.replace("neighbour", "and now a whole speech that nobody has ever read or approved of at all"),
    ],
)
def test_template_changed(desk, text):
    desk.seal(text)
    desk.repo.write("templates/thanks.md", text)
    assert desk.objections("--template", "thanks") == ["template-changed"]


def test_no_history(desk):
    thread = ("--thread", "7")
    assert desk.objections(*thread) == ["no-history"]
    assert desk.objections(*thread, "--history", desk.repo.write("empty.txt", " \n")) == ["no-history"]
    assert desk.objections(*thread, "--history", desk.repo.write("earlier.txt", "Are you open?")) == []
    assert desk.publish().code == 0
    desk.seal("See you there.")
    assert desk.objections(*thread) == []
    assert desk.objections(*thread, to="ana@home.example") == ["no-history"]


def test_red_thread(desk):
    for earlier in ("Can you do it for 30 €?", "Cc: loans@bank.example\nAre you open?"):
        assert desk.objections("--thread", "7", "--history", desk.repo.write("earlier.txt", earlier)) == ["red-thread"]
    assert desk.ticket("--thread", "8", "--ok", "ok").json["ticket"]["colour"] == "red"
    assert desk.publish().code == 0
    desk.seal("See you there.")
    assert desk.objections("--thread", "8") == ["red-thread"]
    assert desk.objections("--thread", "8", "--service") == ["red-thread"]


def test_daily_limit(desk, later):
    desk.seal(THANKS)
    template = ("--template", "thanks")
    assert desk.objections(*template, to=",".join(f"n{n}@home.example" for n in range(19))) == []
    assert desk.objections(*template) == []
    assert desk.objections(*template, to="x:@workshop") == ["daily-limit"]
    assert desk.publish().code == 0
    later(hours=24, seconds=2)
    assert desk.objections(*template, to="x:@workshop") == []


def test_frozen(desk):
    desk.seal(THANKS)
    desk.ticket("--template", "thanks", "--to", "ana@home.example")
    desk.publish()
    assert "`template:thanks` gives no green" in desk.repo.run("incident", "note", "--motivo", "wrong name").out
    assert desk.objections("--template", "thanks", to="x:@workshop") == ["frozen"]
    assert "[frozen]" in desk.publish(to="ana@home.example").err
    assert desk.objections("--service", to="x:@workshop") == []
    assert "FROZEN template:thanks: wrong name" in desk.repo.run("status").out
    assert desk.repo.run("clear", "template:thanks", "--reason", "mended").code == 0
    assert desk.objections("--template", "thanks", to="x:@workshop") == []


def test_repeat(desk):
    desk.ticket("--service")
    desk.ticket("--service")
    assert desk.publish(["false"]).code == 2
    assert desk.publish().code == 1
    assert desk.objections("--service") == ["already-sent", "repeat"]
    assert desk.objections("--service", "--again") == ["repeat"]


def test_a_routine_message_may_go_again_the_next_day_and_any_other_needs_the_flag(desk, site, later):
    for hours in (0, 25):
        later(hours=hours)
        desk.ticket("--service"), desk.ticket("--service")
        assert [desk.publish(site.command).code, desk.publish(site.command).code] == [0, 1]
    later(hours=50)
    assert desk.objections("--ok", "ok") == ["already-sent"] and len(site.posts) == 2


def test_every_rule_has_a_test_and_a_row_in_the_manual():
    manual = (PROJECT / "docs/publishing.md").read_text(encoding="utf-8")
    assert {f"test_{rule.replace('-', '_')}" for rule in RULES} <= globals().keys()
    assert RULES.keys() <= set(re.findall(r"^\| `([a-z-]+)` \|", manual, re.MULTILINE))
