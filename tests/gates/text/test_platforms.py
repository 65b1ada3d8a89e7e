import json

import pytest

from content_audit.gates.text.platforms.counting import COUNTERS

FAMILY = "👨‍👩‍👧‍👦"
URL = "https://example.org/" + "a" * 60


def post(platform, text, head=""):
    return f"---\n{head}audit:\n  posts:\n    {platform}: {json.dumps(text, ensure_ascii=False)}\n---\n"


def body(platform, text):
    return f"---\naudit:\n  platforms: [{platform}]\n---\n\n{text}\n"


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        *[("añó я—", 6), ("e\u0301", 1), ("…", 2), ("日本", 4), ("©", 1), ("©\ufe0f", 2), ("1\ufe0f\u20e3", 2)],
        *[(FAMILY, 2), ("❤️‍🔥", 2), ("🫱🏽‍🫲🏿", 2), ("🇪🇸🇲🇽", 4), ("🙂‍↔️", 2)],
        *[(URL, 23), (f"({URL}).", 26), ("taller.es", 23), ("main.py", 23), ("a.co.za/b_(c)?d=e!", 24)],
        *[("notas.txt", 9), ("ana@taller.es", 13), ("3.14", 4), ("http://localhost", 16), ("a" * 64 + ".com", 68)],
    ],
)
def test_x_weighs_text_as_x_does(text, weight):
    assert sum(cost for _, cost in COUNTERS["weighted"](text)) == weight


# The longest text that fits. One more of its last character does not.
FULL = [
    ("x", f"{URL} {FAMILY}" + "a" * 254),
    ("Twitter", "日" * 140),
    ("bluesky", URL + FAMILY * 20 + "é" * 200),
    ("bluesky", FAMILY * 119 + "a" * 25),
    ("mastodon", f"{URL} @ana@social.example.org {FAMILY}" + "a" * 470),
    ("threads", "😀" * 100 + "ñ" * 100),
    ("instagram", "😀" * 2200),
    ("telegram", "😀" * 4096),
    ("telegram-caption", "a" * 1024),
    ("telegram-html", f'<a href="{URL}">&lt;</a>' + "a" * 4095),
    ("telegram-markdownv2", f"*[\\.]({URL})*`b`" + "a" * 4094),
    ("vk-message", "я" * 9000),
    ("youtube", "ñ" * 2500),
]


def test_each_limit_is_exact(flagged):
    fitting = [post(platform, text) for platform, text in FULL]
    over = [post(platform, text + text[-1]) for platform, text in FULL]
    counted = [
        ("threads", "https://a.org/0 https://a.org/{} ", 5),
        ("instagram", "#año{} ", 30),
        ("instagram", "@ana{} a@b.org ", 20),
        ("youtube", "#a{} #1 https://a.org/#b ", 60),
    ]
    for platform, item, most in counted:
        fitting.append(post(platform, "".join(item.format(n) for n in range(most))))
        over.append(post(platform, "".join(item.format(n) for n in range(most + 1))))
    for extra, texts in enumerate((fitting, over)):
        texts.append(body("telegram", f"**a** [b]({URL})\n\n- c\n- " + "d" * (4085 + extra)))
        texts.append(body("x", "**a**\n" + "b" * (274 + extra)))
        texts.append(post("youtube", "a", f"title: {'ñ' * (100 + extra)}\n"))
        texts.append(post("youtube", "a", f"tags: [a b, {'c' * (494 + extra)}]\n"))
        texts.append(f"---\naudit:\n  posts:\n    x: |\n      {'a' * (280 + extra)}\n---\n")
    assert flagged(fitting + over, "platform-limit") == over


def test_the_finding_points_at_what_does_not_fit(judge):
    run = judge(body("x", "a" * 200 + "\n" + "b" * 90))
    (finding,) = run.findings()
    assert (run.code, finding["line"], finding["column"]) == (1, 7, 80)
    assert "291" in finding["message"]
    assert finding["fix"] == "Cut it by 11 or more."


def test_a_text_of_its_own_replaces_the_body(judge):
    assert judge("---\naudit:\n  platforms: x\n  posts: {X: Short}\n---\n" + "a" * 300).findings() == []


def test_an_unconfirmed_limit_is_advice(flagged):
    texts = [post("linkedin", "a" * 3001), post("vk", "a" * 15896), post("x-premium", "a" * 25001)]
    texts += [post("instagram", "#a #b #c #d #e #f"), body("telegram", "**a** " * 101)]
    assert flagged(texts, "platform-limit-unconfirmed") == texts
    assert flagged(texts, "platform-limit") == []


def test_markup_that_a_platform_refuses_blocks(flagged):
    refused = [post("telegram-html", text) for text in ("a<br>b", "<b>a", "<b><i>a</b></i>", "1 < 2", "<span>a</span>")]
    refused += [post("telegram-markdownv2", text) for text in ("Fin.", "*a", "`a", "[a", "a - b", "*_a*_")]
    refused += [post("youtube", "a -> b"), post("youtube", "a", "title: a < b\n"), post("x", "a\ufeffb")]
    accepted = [
        post("telegram-html", '<B>a</b> &amp; > & <span class="tg-spoiler">b</span>'),
        post("telegram-markdownv2", "*a _b_* __c__ ||d|| [e](https://a.org/b.c) `f.g`\n>h\\.\n```py\ni.j\n```"),
        post("telegram", "1 < 2. Fin."),
    ]
    assert flagged(refused + accepted, "platform-markup") == refused


def test_markup_that_would_look_wrong_is_advice(flagged):
    wrong = [body("mastodon", "**a**"), post("x", "[a](https://b.org)"), post("linkedin", "a (b)")]
    wrong += [body("telegram", "| a |\n| --- |"), body("telegram", "a<br>b")]
    wrong += [post("youtube", text) for text in ("0:05 a\n1:00 b\n2:00 c", "0:00 a\n1:00 b", "0:00 a\n0:05 b\n2:00 c")]
    right = [
        post("linkedin", "a \\(b\\) #c"),
        post("youtube", "00:00 a\n0:10 b\n1:02:00 c"),
        body("telegram", "`<br>`"),
    ]
    assert flagged(wrong + right, "platform-formatting") == wrong


def test_an_unknown_platform_is_an_error(judge):
    run = judge(body("telegran", "a"))
    (finding,) = run.findings()
    assert (run.code, finding["line"], finding["fix"]) == (2, 3, "Did you mean `telegram`?")


def test_a_file_changes_limits_and_adds_platforms(repo, judge):
    repo.write(
        "limits.toml", '[mastodon]\nlimits.length.max = 1000\n[sms]\nlimits.length = {max = 5, unit = "bytes"}\n'
    )
    config = 'platforms = "limits.toml"'
    assert judge(post("mastodon", "a" * 1000), config).code == 0
    assert judge(post("mastodon", "a" * 1001), config).code == 1
    assert judge(post("sms", "ñññ"), config).code == 1


@pytest.mark.parametrize("fault", ['limits.length.unit = "words"', "limit.length.max = 1", 'like = "x"'])
def test_a_fault_in_that_file_is_an_error_on_its_line(repo, judge, fault):
    repo.write("limits.toml", f"[x]\n{fault}\n")
    run = judge(post("x", "a"), 'platforms = "limits.toml"')
    assert [(run.code, finding["path"], finding["line"]) for finding in run.findings()] == [(2, "limits.toml", 2)]
