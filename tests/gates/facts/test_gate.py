import subprocess
import sys

import pytest

SRT = """\
1
00:01:05,000 --> 00:01:07,000
Acme says the parser is up to

2
00:01:07,000 --> 00:01:09,000
forty percent faster.

3
00:01:10,000 --> 00:01:12,000
It costs twenty dollars a month.
"""


def facts(run):
    return run.pieces["content/a.md"]["gates"]["facts"]


def stops(run):
    found = [(each["rule"], each["severity"], each["line"]) for each in run.findings() if each["severity"] != "advice"]
    return sorted(found, key=lambda each: (each[2], each[0]))


def test_with_no_dossier_the_gate_is_skipped_and_loads_no_grammar(repo):
    repo.write("content/a.md", "It is 99% faster.\n")
    assert facts(repo.check("--only", "facts")) == {"status": "skipped", "reason": "no dossier"}
    script = "import sys; from content_audit.cli.main import main; main(['check']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=repo.root, capture_output=True, text=True).stdout
    assert "gates.facts.gate" in loaded
    assert "text.figures" not in loaded


def test_with_no_judge_the_gate_is_partial_and_does_not_meet_require(repo, piece):
    run = piece("The parser cures baldness.\n")
    assert (run.code, facts(run)["status"]) == (0, "partial")
    assert "facts.judge" in facts(run)["reason"]
    assert "claims" not in facts(run)["details"]
    repo.configure('require = ["facts"]')
    assert piece("The parser cures baldness.\n").code == 3


def test_a_finding_has_its_place_and_its_point(piece):
    run = piece("---\ntitle: A parser\n---\n\nThe parser costs\n**$15** per month.\n")
    [finding] = run.findings()
    assert (run.code, finding["rule"], finding["line"], finding["column"]) == (1, "changed-figure", 6, 3)
    assert finding["message"] == "The piece says “$15”, but point price says “$12”."
    [point] = finding["related"]
    assert (point["path"], point["line"], point["label"]) == ("content/a.dossier.yml", 8, "point price (Acme)")


def test_a_wrong_period_is_named_in_the_message_in_spanish_too(repo, piece):
    repo.configure('language = "es"')
    [finding] = piece("El analizador cuesta 12 dólares al año, y es poco.\n").findings()
    assert finding["message"] == "La pieza dice «12 dólares al año», pero el punto price dice «$12 per month»."


def test_a_scale_that_the_point_says_once_is_shown_in_the_message(piece):
    dossier = "points: [{id: a, quote: El beneficio bajó de 96 a 71 millones de euros.}]"
    [finding] = piece("El beneficio era de 96.\n", dossier=dossier).findings()
    assert "de 96 a 71 millones" in finding["message"]


def test_the_details_map_every_figure_quotation_and_link_to_its_point(piece):
    text = 'Acme [says](https://acme.example/launch) "our new parser is up to 40% faster".\n\nIt has 900 users.\n'
    details = facts(piece(text))["details"]
    rows = [(row["text"], row["line"], row["state"], row["point"]) for row in details["figures"]]
    assert rows == [("40%", 1, "traced", "speed"), ("900", 3, "untraced", None)]
    assert [row["point"] for row in (*details["quotations"], *details["links"])] == ["speed", "speed"]
    assert details["figures"][0]["quote"] == "Our new parser is up to 40% faster."


def test_a_number_that_a_point_has_of_something_else_is_not_shown_as_traced(piece):
    dossier = "points: [{id: a, speaker: Acme, quote: The model's benchmark score went from 49% to 54%.}]"
    run = piece("According to Acme, 54% of its engineers resigned.\n", dossier=dossier)
    assert [row["state"] for row in facts(run)["details"]["figures"]] == ["number_only"]
    assert [(each["rule"], each["severity"]) for each in run.findings()] == [("number-only", "advice")]


def test_strict_blocks_a_figure_with_no_point_and_a_missing_attribution(repo, piece):
    text = "It has 900 users.\n\nThe new parser is up to 40% faster.\n\nThe manual has 20 pages.\n"
    assert [each["severity"] for each in piece(text).findings()] == ["review", "review", "advice"]
    repo.configure("[facts]\nstrict = true")
    assert [each["severity"] for each in piece(text).findings()] == ["block"] * 3


def test_statistics_with_no_dossier_get_one_piece_of_advice(repo):
    repo.write("content/a.md", "Sales rose 14% to 3 million.\n\nOnly 9% came back.\n")
    [finding] = repo.check("--only", "facts").findings()
    assert (finding["severity"], "dossier add content/a.md" in finding["fix"]) == ("advice", True)


def test_the_points_own_sentence_with_another_figure_blocks_beside_the_right_one(piece):
    text = "The survey covered 240 hives.\n\nThe survey covered 310 hives.\n"
    run = piece(text, dossier="points: [{id: a, quote: The survey covered 240 hives.}]")
    assert stops(run) == [("changed-figure", "block", 3)]


def test_an_article_is_not_listed_as_a_figure(piece):
    dossier = "points: [{id: a, quote: La ayuda tiene un tope de 1.500 euros.}]\n"
    details = facts(piece("Es una ayuda con un tope de 1.500 euros.\n", dossier=dossier))["details"]
    assert [row["text"] for row in details["figures"]] == ["1.500 euros"]


def test_titles_posts_and_image_captions_are_checked_and_code_is_not(piece):
    text = "---\ntitle: Now 70% cheaper\naudit:\n  posts: {x: Only $3 a month}\n---\n\n![A 55% drop](https://a.example/a.png)\n"
    assert [line for _, _, line in stops(piece(text + "\n```\nlimit = 85%\n```\n"))] == [2, 4, 7]


def test_a_transcript_is_checked_across_its_cues(repo, piece):
    repo.write("content/a.srt", SRT)
    repo.write("content/a.media.yml", "transcript: a.srt\n")
    [finding] = piece("A video.\n").findings()
    assert (finding["path"], finding["line"], finding["time_s"]) == ("content/a.srt", 11, 70)


def test_the_writer_may_answer_for_a_figure_with_a_reason(piece):
    run = piece("It parsed 900 files for 7,312 users. <!-- audit-own 900: I counted them -->\n")
    assert stops(run) == [("own-figure", "review", 1), ("unsourced-figure", "review", 1)]
    run = piece("<!-- audit-own: timed on my laptop -->\n\n- 900 files\n- 7 seconds\n")
    assert (run.code, len(run.findings("own-figure"))) == (3, 2)
    assert "timed on my laptop" in run.findings()[0]["message"]
    assert {row["state"] for row in facts(run)["details"]["figures"]} == {"own"}


def test_a_mark_with_no_reason_or_no_figure_marks_nothing(piece):
    run = piece("It parsed 900 files. <!-- audit-own -->\n\nIt costs $12 a month. <!-- audit-own: I pay it -->\n")
    assert stops(run) == [("unsourced-figure", "review", 1)]
    assert [finding["line"] for finding in run.findings("idle-own-mark")] == [1, 3]


def test_an_unknown_name_is_advice_once_until_it_is_listed(repo, piece):
    text = "The parser by Big Anvil beats Zorblax. We like Zorblax too, here at Maple Street.\n"
    run = piece(text)
    assert run.code == 0
    assert [finding["message"][30:-2] for finding in run.findings()] == ["Big Anvil", "Zorblax", "Maple Street"]
    repo.configure('[facts]\nnames = ["Maple Street"]\naliases = {Acme = ["Big Anvil"]}')
    assert len(piece(text).findings()) == 1


def test_an_alias_can_attribute_a_self_report(piece):
    dossier = "points: [{id: a, quote: We have 900 users., speaker: Acme, level: self_reported}]\n"
    text = "According to Big Anvil, there are 900 users.\n"
    assert piece(text, dossier=dossier).code == 3
    assert piece(text, dossier=dossier + "aliases: {Acme: [Big Anvil]}\n").findings() == []


def test_only_a_link_that_is_given_as_a_source_is_stopped(repo, piece):
    text = "I like [this editor](https://ed.example/get).\n\nSee [the study](https://blog.example/notes/1).\n"
    assert [(each["line"], each["severity"]) for each in piece(text).findings()] == [(3, "review"), (1, "advice")]
    repo.configure('[facts]\nlinks = ["ed.example", "https://blog.example/notes"]')
    assert piece(text).findings() == []
    assert piece("See [the study](https://blog.example/notes-2).\n").code == 3


@pytest.mark.parametrize(
    "text",
    [
        "## Sources\n\n- https://other.example/paper\n",
        "Sources:\n\n- [A paper](https://other.example/paper)\n",
        "It costs $12 a month.[^1]\n\n[^1]: https://other.example/paper\n",
    ],
)
def test_a_list_of_sources_or_a_footnote_is_a_source(piece, text):
    assert stops(piece(text)) == [("unsourced-link", "review", 3)]


def test_the_pieces_own_date_is_no_claim_but_cannot_replace_a_points(piece):
    front = "---\ndate: 2027-02-10\n---\n\n"
    assert piece(front + "This is how things stand in February 2027.\n").findings() == []
    assert stops(piece(front + "Acme launched its new parser in 2027.\n")) == [("changed-figure", "block", 5)]


def test_on_commit_an_old_fault_is_inherited_and_a_new_one_stops(repo, piece):
    piece("It has 900 users.\n")
    repo.commit()
    repo.write("content/a.md", "It has 900 users, and that is good.\n\nIt has 900 servers.\n")
    repo.git("add", "-A")
    run = repo.check("--staged", "--only", "facts")
    assert stops(run) == [("unsourced-figure", "review", 3)]
    assert [finding["line"] for finding in run.findings() if finding.get("inherited")] == [1]


def test_an_empty_dossier_supports_nothing(piece):
    assert stops(piece("It has 900 users.\n", dossier="")) == [("unsourced-figure", "review", 1)]


def test_a_language_with_no_grammar_is_said_to_be_read_in_part(piece):
    run = piece("---\nlang: fr\n---\n\nIl coûte 137 $.\n")
    assert run.code == 3
    assert "digits" in facts(run)["reason"]
    assert not facts(run)["details"]["figures_traced"]


@pytest.mark.parametrize("written", ["2026-09-21", "21/09/2026", "21 de septiembre de 2026", "Sept. 21, 2026 10:00"])
def test_a_points_date_may_be_spelled_in_any_way_with_one_reading(piece, written):
    dossier = f"points:\n  - {{id: 1, quote: We announce a parser., date: '{written}'}}\n"
    assert piece("The parser was announced on 21 September 2026.\n", dossier=dossier).findings() == []


@pytest.mark.parametrize(
    ("dossier", "line", "words"),
    [
        ("points:\n  - id: a\n    quote: b\n    levle: primary\n", 4, "level"),
        ("points:\n  - id: a\n    quote: b\n    level: secondary\n", 4, "self_reported"),
        ("points:\n  - id: a\n    quote: b\n  - id: c\n", 4, "quote"),
        ("points:\n  - id: a\n    quote: ' '\n", 3, "empty"),
        ("points:\n  - id: a\n    quote: b\n  - quote: c\n    id: a\n", 5, "line 2"),
        ("points:\n  - id: a\n    quote: b\n    date: 2026-02-30\n", 4, "2026-02-30"),
        ("points:\n  - id: a\n    quote: b\n    date: 01/09/2026\n", 4, "one reading"),
        ("points:\n  - id: a\n    quote: He said: no\n", 3, "YAML"),
        ("points:\n  - id: a\n    quote: We are #1 in 40 countries\n", 3, "comment"),
        ("- id: a\n  quote: b\n", 1, "`points`"),
        ("novelty: 1\nversion: 2\n", 2, "Upgrade"),
    ],
)
def test_a_broken_dossier_is_an_error_with_its_line(piece, dossier, line, words):
    run = piece("Hello.\n", dossier=dossier)
    [finding] = run.findings()
    assert (run.code, finding["path"], finding["line"]) == (2, "content/a.dossier.yml", line)
    assert words in finding["message"] + finding["fix"]
