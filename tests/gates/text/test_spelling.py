import pytest

SPELLING = '[text]\nspelling = true\nknown_words = ["Titebond", "sandy glueup"]'


def unknown(repo, text, *flags):
    repo.configure(SPELLING)
    run = repo.check(*flags or [repo.write("content/new.md", text)], "--only", "text")
    return [finding["message"].split('"')[1] for finding in run.findings("unknown-word")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The chair was wobbli, so we klamped it. It was klamped well.", ["wobbli", "klamped"]),
        ("We couldn't use Titebond for the glueup, said Zbigniewa's neighbour in colour.", []),
        ("Run `fooz`, open barz.txt or /usr/quxx, ask @someonne about the pre-cut HTTPX jig.", []),
        ("> The chair was wobblig.\n\nSo she wrote.", []),
        ("Desmontamos la siya entera y subimos la version nueva al hosting de la tienda.", ["siya", "version"]),
        ("Dáselo cuando hubiéramos terminado: lijándolas quedarán suavísimas.", []),
    ],
)
def test_words_in_no_dictionary(repo, text, words):
    assert unknown(repo, text) == words


def test_the_sites_own_words_are_known_but_a_change_does_not_vouch_for_itself(repo):
    repo.configure(SPELLING)
    for name in ("a", "b"):
        repo.write(f"content/{name}.md", f"We run Kubernetes with Grafbolt, part {name}.")
    repo.commit()
    for name in ("c", "d"):
        repo.write(f"content/{name}.md", "We run Kuberentes with Grafbolt, Grafbollt and a frobnitz.")
    repo.git("add", "-A")
    assert unknown(repo, "", "--staged") == ["Kuberentes", "Grafbollt", "frobnitz"] * 2
    assert 'Write "Kubernetes"' in repo.check("--staged").findings("unknown-word")[0]["fix"]


def test_a_slip_is_reported_once(judge):
    found = judge("We will definately mend the chair.", "spelling = true").findings()
    assert [finding["rule"] for finding in found] == ["misspelling"]


def test_another_language_is_not_shown_as_checked(judge):
    run = judge(
        "Wir haben den wackligen Stuhl gestern auseinandergenommen und dann wieder sauber verleimt.", "spelling = true"
    )
    assert (run.findings(), run.pieces["content/a.md"]["gates"]["text"]["status"]) == ([], "partial")


def test_stock_phrases_are_advice_on_request(judge):
    text = "In today’s fast-paced world, glue is a testament to care.\n\n> A rich tapestry.\n\nSumérgete en la cola."
    assert judge(text).findings("stock-phrase") == []
    run = judge(text, 'stock_phrases = true\nknown_words = ["A testament to"]')
    said = [finding["message"] for finding in run.findings("stock-phrase")]
    assert (run.code, said) == (0, ['"In today’s fast-paced" is a stock phrase.', '"Sumérgete en" is a stock phrase.'])
