import pytest

BANNED = 'banned = ["sinergia"]\n'
ALLOW = "audit-allow banned-word: es una cita"


def lines(run, rule="banned-word"):
    return [finding["line"] for finding in run.findings(rule)]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"sinergia\nsinergia <!-- {ALLOW} --> sinergia\nsinergia", [1, 3]),
        (f"sinergia\n\n<!-- {ALLOW} -->\nsinergia\nsinergia ![sinergia](https://a.org/b)\n\nsinergia", [1, 7]),
        (f"<!-- {ALLOW} -->\n\n- sinergia\n- sinergia\n\nsinergia", [6]),
        (f"<!-- {ALLOW} -->\n> sinergia\n>\n> sinergia\n\nsinergia", [6]),
        (f"- sinergia\n  <!-- {ALLOW} -->\n- sinergia\n- sinergia", [1, 4]),
        (f"---\ntitle: sinergia # {ALLOW}\ndescription: sinergia\n---\nsinergia", [3, 5]),
        (f"+++\n# {ALLOW}\ntitle = 'sinergia'\n+++\nsinergia", [5]),
        (f"---\n# {ALLOW}\ndescription: >\n  sinergia\n  sinergia\n---\nsinergia", [7]),
        (f"{{/* {ALLOW} */}}\nsinergia\n\n%% {ALLOW} %%\nsinergia\n\n{{# {ALLOW} #}}\nsinergia", []),
        (f"{{% comment %}}{ALLOW}{{% endcomment %}}\n# sinergia\nsinergia", [3]),
        (f"`<!-- {ALLOW} -->` sinergia", [1]),
        (f"---\ntitle: 'sinergia # {ALLOW}'\n---", [2]),
    ],
)
def test_a_comment_covers_its_line_or_the_next_block(judge, text, left):
    run = judge(text, BANNED)
    assert (lines(run), len(run.findings())) == (left, len(left))


def test_every_suppression_is_listed(judge):
    run = judge("Hola.\n\n<!-- audit-allow banned-word, placeholder: cita: textual -->\nsinergia TK, sinergia", BANNED)
    assert run.code == 0
    assert run.pieces["content/a.md"]["gates"]["text"]["details"]["suppressions"] == [
        {"rule": "banned-word", "path": "content/a.md", "line": 3, "reason": "cita: textual", "count": 2},
        {"rule": "placeholder", "path": "content/a.md", "line": 3, "reason": "cita: textual", "count": 1},
    ]


@pytest.mark.parametrize("text", [f"<!-- {ALLOW} -->\nHola.\n\nsinergia", f"<!-- {ALLOW} -->\n```\nx\n```\nsinergia"])
def test_a_comment_that_suppresses_nothing_is_reported(judge, text):
    run = judge(text, BANNED)
    assert (run.code, lines(run, "unused-suppression")) == (1, [1])


@pytest.mark.parametrize(
    ("comment", "config", "said"),
    [
        ("audit-allow banned-word", "", "no reason"),
        ("audit-allow banned-word: ...", "", "no reason"),
        ("audit-allow banned-word es una cita", "", "no reason"),
        ("audit-allow: es una cita", "", "no rule"),
        ("audit-allow banned-words: es una cita", "", "Did you mean `banned-word`?"),
        ("audit-alow banned-word: es una cita", "", "Did you mean `audit-allow`?"),
        (ALLOW, 'unsuppressible = ["banned-word"]', "text.unsuppressible"),
    ],
)
def test_a_faulty_comment_has_no_effect_and_says_why(judge, comment, config, said):
    run = judge(f"<!-- {comment} -->\nsinergia", BANNED + config)
    (advice,) = run.findings("invalid-suppression")
    assert (run.code, lines(run)) == (1, [2])
    assert said in advice["message"] + advice["fix"]


def test_a_transcript_needs_a_comment_of_its_own(repo, judge):
    repo.write("content/a.media.yml", "transcript: a.srt\n")
    repo.write("content/a.srt", "1\n00:00:04,000 --> 00:00:05,000\nsinergia\n")
    assert judge(f"<!-- {ALLOW} -->\nsinergia\nsinergia", BANNED).code == 1
    assert lines(judge("<!-- audit-allow-transcript banned-word: lo dijo la invitada -->\nsinergia", BANNED)) == [2]
