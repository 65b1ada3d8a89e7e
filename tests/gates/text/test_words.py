import pytest

from content_audit.text import patterns

BANNED = (
    '[text]\nbanned = ["sinergia", "valor añadido", "C++", "it\'s free", "синергия", '
    "\"ano\", {pattern = 'sol[uú]ci(ón|ones) \\w+'}]"
)


def test_a_banned_word_cannot_be_hidden(repo, flagged):
    repo.configure(BANNED)
    texts = [
        *("¿SINERGIA?", "la sinérgia", "sine\u0301rgia", "_sinergia_", "si**ner**gia", "siner<!-- -->gia", "sinergia™"),
        *(
            "sin\u200bergia",
            "sin\u200dergia",
            "si\xadnergia",
            "sin\ufe0fergia",
            "&#115;inergia",
            "sinergia²",
            "#sinergia",
        ),
        *(
            "sіnеrgіа",
            "ＳＩＮＥＲＧＩＡ",
            "𝐬𝐢𝐧𝐞𝐫𝐠𝐢𝐚",
            "ꜱɪɴᴇʀɢɪᴀ",
            "ѕιnergια",
            "ΑΝΟ de prueba",
            "это синeргия",
            "СИНЕРГИЯ",
        ),
        *(
            "valor\nañadido",
            "*valor*  \nan\u0303adido",
            "> valor\n> [añadido](/a)",
            "valor\xa0añadido",
            "It’s free",
            "c++.",
        ),
        *("Solucion total", "SOLUCIONES\n*totales*", "---\ndescription: la sinergia\n---", "![sinergia](/a.png)"),
        *("==valor== añadido", "---\ntitle: Más **valor** <i>añadido</i>\n---", "sїnergia"),
        "---\naudit:\n  posts: {x: pura sinergia}\n---",
    ]
    assert flagged(texts, "banned-word") == texts


def test_other_words_are_left_alone(repo, flagged):
    repo.configure(BANNED)
    texts = [
        *("sinergias", "sinergiañeta", "antisinergia", "año", "an\u0303o", "abc++", "`sinergia`", "resolución total"),
        *("valor\n\nañadido", "- valor\n- añadido", "valor `x` añadido", "# Solución\n\ntotal", "синергиями"),
        "---\nslug: sinergia\ntags: [sinergia]\n---",
    ]
    assert flagged(texts, "banned-word") == []


def test_each_occurrence_is_one_finding_at_its_place(judge):
    run = judge(
        "😀 Pura sinergia y\nsinergia pura\nsinergia.\n",
        'banned = ["sinergia", "pura sinergia", {pattern = "sinergias?"}]\ndiscouraged = ["sinergia", "y"]',
    )
    assert run.code == 1
    assert [(f["rule"], f["line"], f["column"], f["end_line"], f["end_column"]) for f in run.findings()] == [
        ("banned-word", 1, 3, 1, 16),
        ("banned-word", 2, 1, 2, 9),
        ("banned-word", 2, 10, 3, 9),
        ("discouraged-word", 1, 17, 1, 18),
    ]


def test_a_pattern_says_why_and_what_to_use(judge):
    config = (
        'discouraged = [{pattern = "utilizes?", message = "Plain {words}.", use = "use"}, '
        '{pattern = "github", use = "GitHub"}]'
    )
    run = judge("Utilize GitHub, not Github. We uti*lize* it.", config)
    assert run.code == 0
    assert [finding.get("replacement") for finding in run.findings()] == ["Use", "GitHub", None]
    assert run.findings()[0]["message"] == '"Utilize" is discouraged. Plain {words}.'


def test_a_pattern_may_ask_for_the_exact_case(judge):
    run = judge("La IA no es ia.", "banned = [{pattern = '(?-i)ia'}]")
    assert [finding["column"] for finding in run.findings()] == [13]


def test_a_phrase_is_found_across_the_cues_of_a_transcript(repo, judge):
    repo.write("content/a.media.yml", "transcript: a.srt\n")
    repo.write(
        "content/a.srt", "1\n00:00:04,000 --> 00:00:05,000\nMucho valor\n\n2\n00:00:09,000 --> 00:00:10,000\nañadido.\n"
    )
    (finding,) = judge("Hola.", 'banned = ["valor añadido"]').findings()
    assert (finding["path"], finding["line"], finding["end_line"], finding["time_s"]) == ("content/a.srt", 3, 7, 4)


@pytest.mark.parametrize(
    "entry",
    [
        *('""', '"\\u200b"', "'\\bword\\b'", '"sinergi*"', '"one|two"', '"https://a.org"', '"**bold**"'),
        *("{pattern = '('}", "{pattern = 'a*'}", '{pattern = "\\bword"}', "{pattern = '$100'}", "{pattern = 'a\\nb'}"),
        *("{pattern = 'a\\bb'}", "{pattern = 'a(?!)'}", "{pattern = '[^\\s\\S]'}"),
    ],
)
def test_a_rule_that_can_never_match_is_a_configuration_error(repo, entry):
    repo.configure(f'[text]\nbanned = [\n  "fine",\n  {entry},\n]\n')
    run = repo.run("check", repo.write("content/a.md", "Text."))
    assert run.code == 2
    assert "content-audit.toml:5" in run.err


def test_a_slow_pattern_is_an_error_and_not_a_hang(judge, monkeypatch):
    monkeypatch.setattr(patterns, "TIME_LIMIT_S", 0.05)
    run = judge("a" * 60 + "b", "banned = [{pattern = '(a|aa)+$'}]")
    assert run.code == 2
    assert "(a|aa)+$" in run.findings()[0]["message"]


def test_a_rule_may_have_another_severity(judge):
    assert judge("TODO: finish", 'severity = {placeholder = "review"}').code == 3
    assert judge("TODO: finish", 'severity = {placeholder = "off"}').findings() == []


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ('severity = {banned-word = "off"}', "always blocks"),
        ('severity = {placeholders = "off"}', "Did you mean `placeholder`?"),
        ('unsuppressible = ["banned-words"]', "Did you mean `banned-word`?"),
    ],
)
def test_a_wrong_rule_id_is_an_error(judge, config, said):
    run = judge("Text.", config)
    assert run.code == 2
    assert said in run.out + run.err
