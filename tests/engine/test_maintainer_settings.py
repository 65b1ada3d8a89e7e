import re

import pytest

from support.github_site import post

BANNED = '[text]\nbanned = ["synergy"]\n'


def two_copies(repo, settings):
    repo.configure(settings)
    repo.write("content/news/a.md", post("bike"))
    repo.commit()
    repo.write("content/news/b.md", post("bike").replace("title: ", "title: Again, "))
    repo.git("add", "-A")


@pytest.mark.parametrize(("setting", "code"), [("block", 1), ("review", 3), ("advice", 0), ("off", 0)])
def test_a_rule_of_any_gate_takes_another_severity(repo, setting, code):
    two_copies(repo, f'[rules]\ncopied-piece = "{setting}"')
    run = repo.check("--staged")
    assert run.code == code
    assert [finding["severity"] for finding in run.findings("copied-piece")] == [setting] * (setting != "off")
    assert repo.run("duplicates", "content/news/b.md").code == code
    lowered = [{"rule": "copied-piece", "severity": "block", "setting": setting, "count": 1}]
    assert run.pieces["content/news/b.md"].get("lowered") == (None if setting == "block" else lowered)


def test_the_informe_says_what_was_lowered(repo, tmp_path):
    two_copies(repo, '[[overrides]]\npaths = ["content/news"]\nrules.copied-piece = "off"')
    assert "copied-piece: block → off (1)" in repo.run("check", "--staged", "--out", tmp_path / "out").out
    for name in ("informe.md", "informe.html"):
        assert "copied-piece: block → off (1)" in (tmp_path / "out" / name).read_text()


def test_the_later_setting_wins_in_either_table(repo):
    override = '[[overrides]]\npaths = ["content/notes"]\ntext.severity.placeholder = "advice"'
    repo.configure(f'[rules]\nplaceholder = "review"\n[text]\nseverity.placeholder = "off"\n{override}')
    repo.write("content/a.md", "[insert quote]")
    repo.write("content/notes/b.md", "[insert figure]")
    assert [finding["severity"] for finding in repo.check("--all").findings("placeholder")] == ["review", "advice"]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('[rules]\nunreadable = "review"', "content-audit.toml:3: `rules.unreadable`: this rule protects"),
        ('[rules]\nexam-changed = "advice"', "protects the check itself"),
        ('[[overrides]]\npaths = ["a"]\nrules.required-gate = "off"', "content-audit.toml:4"),
        ('[rules]\ncopied-pieces = "off"', "Did you mean `copied-piece`?"),
        ('[[overrides]]\npaths = ["a"]\nrules.placeholders = "off"', "content-audit.toml:4"),
        ('[rules]\n"vale/*" = "off"', "there is no rule called `vale/*`"),
        ('[text.severity]\nunreachable-link = "block"', "cannot stop a piece"),
        ('[rules]\nplaceholder = "warn"', "must be"),
    ],
)
def test_settings_that_are_refused(repo, settings, said):
    repo.configure(settings)
    repo.write("content/a.md", post("bike"))
    run = repo.run("check", "--all")
    assert (run.code, said in run.err) == (2, True), run.err


def test_a_pull_request_cannot_lower_a_rule_for_itself(repo):
    repo.configure(BANNED)
    repo.commit()
    repo.configure(f'enforce = false\n{BANNED}[rules]\nbanned-word = "off"')
    repo.write("content/a.md", "Pure synergy.")
    assert repo.check("--base", "HEAD").code == 1


def test_old_advice_is_inherited_and_not_said_again(repo):
    repo.configure('[text]\ndiscouraged = ["very", "really"]')
    repo.write("content/a.md", "A very long walk.\n")
    repo.commit()
    repo.write("content/a.md", "Thanks.\n\nA very long walk.\n")
    repo.git("add", "-A")
    assert repo.run("hook").out == ""
    repo.write("content/a.md", "It was really far.\n\nA very long walk.\n")
    repo.git("add", "-A")
    run = repo.check("--staged")
    assert [finding.get("inherited") for finding in run.findings()] == [None, True]
    assert "base_digest" not in run.pieces["content/a.md"]
    for output in ("text", "markdown", "github"):
        said = repo.run("check", "--staged", "--format", output).out
        assert ("really" in said, "very long" in said, "before this change" in said) == (True, False, True)
    assert "very long" in repo.run("check", "content/a.md").out


def test_report_only_lets_the_commit_through_and_releases_nothing(repo, tmp_path):
    repo.configure(f"enforce = false\n{BANNED}")
    repo.write("content/a.md", "Pure synergy.")
    repo.git("add", "-A")
    hook = repo.run("hook", "--stop-on-review")
    assert (hook.code, "BLOCKED" in hook.out, "enforce = false" in hook.out) == (0, True, True)
    repo.commit()
    assert repo.check("--all", "--out", tmp_path / "out").json["verdict"] == "blocked"
    assert repo.run("verify", "--all").code == 1


@pytest.mark.parametrize(
    ("name", "text", "before"),
    [
        ("a.md", "---\ntitle: A walk\n---\n\nIt was long,\nand pure synergy.\n", "It was"),
        ("a.mdx", "- One\n- Pure synergy\n", "- One"),
        ("a.md", "---\nslug: a\ntitle: Pure synergy\n---\n\nIt was long.\n", "title:"),
        ("a.md", "---\nlead: |\n  It was *long*.\n\n  And pure synergy.\n---\nHello.\n", "lead:"),
        ("a.md", '+++\n[extra]\nlead = "It was pure synergy"\n+++\nHello.\n', "lead ="),
        ("a.md", '{"title": "Pure synergy"}\n\nHello.\n', "Hello"),
        ("a.md", "Title: Pure synergy\nSlug: a\n\nHello.\n", "Hello"),
        ("a.md", '---js\n{ title: "Pure synergy" }\n---\nHello.\n', "Hello"),
        ("a.md", 'Hello.\n\n{{< card title="A walk" blurb="It was pure synergy" >}}\n', "{{< card"),
        ("a.mdx", 'Hello.\n\n<Card\n  title="A walk"\n  blurb="It was pure synergy"\n/>\n', "<Card"),
        ("a.md", "Hello.\n\nSee ![the\npier](a) and ![the dock](b),\nwhich were\npure synergy.\n", "See"),
    ],
)
def test_the_comment_that_a_stop_names_clears_it(repo, name, text, before):
    repo.configure(BANNED)
    repo.write(f"content/{name}", text)
    comment = re.search("`(.+)`", repo.check("--all").findings()[0]["way_out"])[1]
    repo.write(f"content/{name}", text.replace(before, f"{comment}\n{before}"))
    assert repo.check("--all").code == 0


def test_the_setting_that_a_block_names_makes_it_a_review_that_can_be_approved(repo):
    two_copies(repo, "")
    repo.configure("\n".join(re.findall("`(.+?)`", repo.check("--staged").findings("copied-piece")[0]["way_out"])))
    repo.git("add", "-A")
    assert "`content-audit approve content/news/b.md`" in repo.run("check", "--staged").out


def test_an_annotation_names_the_way_out(repo):
    repo.configure(BANNED)
    annotation = repo.run("check", repo.write("content/a.md", "Pure synergy."), "--format", "github").out.split("\n")[0]
    assert "audit-allow banned-word" in annotation


def test_doctor_names_what_the_settings_let_through(repo):
    repo.configure(
        'enforce = false\n[rules]\nsecret = "advice"\nmissing-link = "off"\n[linters.a]\ncommand = ["no-such"]'
    )
    said = repo.run("doctor").out
    assert ("`enforce = false`" in said, "stop nothing: secret\n" in said, "`no-such`" in said) == (True, True, True)


def shared_policy(repo):
    repo.write("house/style.toml", f'language = "es"\n{BANNED}platforms = "limits.toml"\n[rules]\nplaceholder = "off"')
    repo.write("house/limits.toml", "")
    repo.write("blog/content-audit.toml", 'extends = "../house/style.toml"\n[text]\nbanned = ["leverage"]')
    repo.write("blog/a.md", "We leverage synergy. [insert quote]")
    repo.commit()


def test_one_configuration_extends_another(repo, tmp_path):
    shared_policy(repo)
    run = repo.run("-C", "blog", "check", "--all", "--format", "json", "--out", tmp_path / "out")
    assert [finding["rule"] for finding in run.findings()] == ["banned-word"] * 2
    informe = (tmp_path / "out/informe.json").read_text()
    assert ('"../house/style.toml"' in informe, '"../house/limits.toml"' in informe) == (True, True)
    assert repo.run("-C", "blog", "verify", tmp_path / "out/informe.json", "--seal-only").code == 0


def test_the_extended_file_comes_from_the_base(repo):
    shared_policy(repo)
    repo.write("house/style.toml", "")
    repo.write("blog/b.md", "Only synergy here.")
    run = repo.run("-C", "blog", "check", "--base", "HEAD", "--format", "json")
    assert (run.code, "../house/style.toml" in run.json["notices"][0]) == (1, True)


@pytest.mark.parametrize(
    ("own", "lower", "said"),
    [
        ('"gone.toml"', "", "content-audit.toml:2: names `gone.toml`, which is not there"),
        ('"../x.toml"', "", "outside the repository"),
        ('"https://example.org/x.toml"', "", "files in this repository"),
        ("3", "", "files in this repository"),
        ('"b.toml"', 'extends = "content-audit.toml"', "b.toml:1: `extends` leads back"),
        ('"b.toml"', "\n[text]\nbaned = []", "b.toml:3"),
        ('"b.toml"\n[text]\nbanned = ["a", {pattern = "("}]', '[text]\nbanned = ["b", "c"]', "content-audit.toml:4"),
        ('"b.toml"', '\n\n[rules]\nnonsense = "off"', "b.toml:4"),
        ('"b.toml"', "version = 9", "Upgrade"),
    ],
)
def test_errors_name_the_file_that_has_them(repo, own, lower, said):
    repo.configure(f"extends = {own}")
    repo.write("b.toml", lower)
    repo.write("content/a.md", post("bike"))
    run = repo.run("check", "--all")
    assert (run.code, said in run.err) == (2, True), run.err
