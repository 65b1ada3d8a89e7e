from pathlib import Path

import pytest

from support.posts import prose
from support.stories import piece

LISTS = {
    "english": "# Topics\n\n## Covered\n\n- Fixing a puncture — 2026-01-02\n\n## Available\n\n- Truing a wheel\n",
    "spanish": "## Temas ya cubiertos\n\n### Open source y otras cosas\n\n1. [Fixing a puncture](a.md)\n\n"
    "## Aún no cubiertos\n\n* Truing a wheel\n",
    "table": "## Published\n\n| Topic | Slug |\n|---|---|\n| Fixing a puncture | `flat` |\n\n"
    "**Pendientes**\n\n- Truing a wheel\n",
    "boxes": "- [x] Fixing a puncture\n- [ ] Truing a wheel\n",
    "pasted": "##\xa0Covered\n-\xa0Fixing a puncture\n## Available\n-\xa0Truing a wheel\n",
    "struck": "Ideas:\n\n- ~~Fixing a puncture~~\n- Truing a wheel\n",
}


def ask(repo, *flags):
    result = repo.run("duplicates", *flags, "--format", "json")
    (answer,) = result.json["pieces"]
    assert (answer["path"], result.code) == (None, {"NEW": 0, "DUPLICATE": 1, "REVIEW": 3}[answer["state"]])
    return [answer["state"], *((match["signal"], match["path"]) for match in answer["matches"])]


def listing(repo, text):
    repo.configure('[duplicates]\ntopics = "content/_INDEX.md"\n')
    repo.write("content/_INDEX.md", text)


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_a_covered_topic_is_a_duplicate_and_an_available_one_is_new(repo, text):
    listing(repo, text)
    assert ask(repo, "--topic", "How to fix punctures") == ["DUPLICATE", ("covered-topic", "content/_INDEX.md")]
    assert ask(repo, "--topic", "Truing a wheel") == ask(repo, "--topic", "Choosing a saddle") == ["NEW"]
    assert "- Truing a wheel" in repo.run("duplicates", "--topic", "Fixing a puncture").out


def test_a_covered_slug_is_a_duplicate(repo):
    listing(repo, LISTS["table"])
    assert ask(repo, "--slug", "flat")[0] == "DUPLICATE"


def test_an_available_sequel_is_not_its_covered_first_part(repo):
    listing(repo, "## Covered\n- Fixing a rear puncture\n## Available\n- Fixing a rear puncture in the rain\n")
    assert ask(repo, "--topic", "Fixing a rear puncture in the rain") == ["NEW"]


@pytest.mark.parametrize("rest", ["", "## Disponibles\n", "## Disponibles\n\n- (ninguno)\n<!-- - Frenos -->\n"])
def test_a_list_with_nothing_pending_stops_at_once(repo, rest):
    listing(repo, "## Cubiertos\n\n- Pinchazos\n\n" + rest)
    assert ask(repo, "--topic", "Sillines") == ["DUPLICATE", ("no-topic-left", "content/_INDEX.md")]


def test_a_list_that_cannot_be_understood_is_an_error(repo):
    listing(repo, "## Things\n\n- Punctures\n")
    result = repo.run("duplicates", "--topic", "Punctures")
    assert (result.code, "## Covered" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--topic", "Rescuing my sourdough starter"], ["REVIEW", ("similar-topic", "content/bread.md")]),
        (["--topic", "Tomates que se pudren"], ["REVIEW", ("similar-topic", "content/huerto.md")]),
        (["--topic", "Bleeding hydraulic disc brakes"], ["REVIEW", ("similar-topic", "content/bikes/care.md")]),
        (["--topic", "Shaping a sourdough baguette", "--tags", "baking"], ["NEW"]),
        (["--topic", "Salsa de tomates asados"], ["NEW"]),
        (["--slug", "Care"], ["DUPLICATE", ("same-slug", "content/bikes/care.md")]),
        (["--slug", "bikes/care"], ["DUPLICATE", ("same-slug", "content/bikes/care.md")]),
        (["--topic", "Grease", "--slug", "tools/care"], ["NEW"]),
        (
            ["--topic", "Cables", "--tags", "disc, bike,hydraulic"],
            ["DUPLICATE", ("strong-keywords", "content/bikes/care.md")],
        ),
        (["--topic", "Mining bitcoin"], ["DUPLICATE", ("closed-topic", "content-audit.toml")]),
    ],
)
def test_a_topic_is_compared_with_published_labels(blog, flags, expected):
    blog.configure('[duplicates]\nstrong = ["disc", "hydraulic", "bike"]\ndenylist = ["bitcoin"]\n')
    blog.write("content/bikes/care.md", piece("## How to bleed hydraulic disc brakes\n\n" + prose(9), "Bike care"))
    blog.commit()
    assert ask(blog, *flags) == expected


def test_an_empty_topic_is_an_error(repo):
    assert repo.run("duplicates", "--topic", " ").code == 2


@pytest.mark.parametrize("key", ["description", "summary"])
@pytest.mark.parametrize("topic", ["give an old router a second life", "A second life for old routers, cheaply"])
def test_a_description_in_nearly_the_topic_s_words_is_found(blog, key, topic):
    said = f"{key}: How I gave a ten-year-old router a second life with free firmware and one rainy afternoon.\n"
    blog.git("add", blog.write("content/openwrt.md", piece(prose(9), "OpenWrt in the attic", said)))
    assert ask(blog, "--topic", topic) == ["REVIEW", ("similar-topic", "content/openwrt.md")]
    assert ask(blog, "--topic", "Give an old bicycle a new chain") == ["NEW"]


@pytest.mark.parametrize("name", ["../vault/_INDEX.md", "~/vault/_INDEX.md"])
def test_the_list_may_sit_among_drafts_outside_the_repository(repo, name):
    repo.configure(f'[duplicates]\ntopics = "{name}"\nalso = ["{name.rpartition("/")[0]}"]\n')
    missing = repo.run("duplicates", "--topic", "Truing a wheel")
    assert (missing.code, f"`{name}` cannot be read" in missing.err) == (2, True)
    assert "cannot be read" not in repo.run("doctor").out

    file = (repo.root / Path(name).expanduser()).resolve()
    file.parent.mkdir()
    file.write_text("## Covered\n- Fixing a puncture\n## Available\n### Truing a wheel\n- Truing a wheel\n")
    assert ask(repo, "--topic", "Fixing a puncture") == ["DUPLICATE", ("covered-topic", name)]
    assert ask(repo, "--topic", "Truing a wheel") == ["NEW"]


def test_a_published_topic_stops_being_offered(repo):
    def offered():
        return repo.run("duplicates", "--topic", "Saddles", "--format", "json").json["pieces"][0]["available"]

    wheel = ["Truing a wheel — ask Ana for photos", "Truing a wheel (part 2)", "Truing a wheel with no stand"]
    listing(repo, "## Available\n" + "".join(f"- {topic}\n" for topic in wheel))
    repo.git("add", repo.write("content/spokes.md", piece(prose(9), "Truing a wheel at home", "draft: true\n")))
    assert offered() == wheel

    repo.git("add", repo.write("content/spokes.md", piece(prose(9), "Truing a wheel at home")))
    assert offered() == wheel[1:]
    assert ask(repo, "--topic", "Truing a wheel") == ["REVIEW", ("similar-topic", "content/spokes.md")]

    listing(repo, f"## Available\n- {wheel[0]}\n")
    assert ask(repo, "--topic", "Saddles") == ["DUPLICATE", ("no-topic-left", "content/_INDEX.md")]
