import json

import pytest

SCHEMA = {
    "required": ["title", "date"],
    "additionalProperties": False,
    "properties": {
        "title": {"type": "string", "maxLength": 20},
        "date": {"type": "string", "format": "date"},
        "weight": {"type": "integer"},
        "tags": {"type": "array", "items": {"$ref": "tags.yml"}},
    },
}
SETTINGS = '[text]\nschema = "rules/post.json"'


@pytest.fixture
def site(repo):
    repo.configure(SETTINGS)
    repo.write("rules/post.json", json.dumps(SCHEMA))
    repo.write("rules/tags.yml", "enum: [wood, glue]")
    repo.commit()
    return repo


def faults(run):
    return [(f["line"], f["message"]) for f in run.findings("front-matter-schema")]


@pytest.mark.parametrize(
    "head",
    [
        "---\ntitle: Chairs\ndate: 2020-02-29\nweight: 3\ntags: [wood]\naudit: {id: a}\n---",
        '+++\ntitle = "Chairs"\ndate = 2020-02-29\nweight = 3\n+++',
        '{"title": "Chairs", "date": "2020-02-29"}',
        "Title: Chairs\nDate: 2020-02-29",
    ],
)
def test_front_matter_that_fits_passes_in_any_syntax(site, head):
    assert faults(site.check(site.write("content/a.md", f"{head}\n\nHello.\n"))) == []


def test_each_fault_is_named_on_its_line(site):
    run = site.check(
        site.write("content/a.md", "---\ndate: 2021-02-29\ntags:\n  - wood\n  - nail\nwieght: 3\n---\nHi.")
    )
    assert run.code == 1
    assert faults(run) == [
        (1, "`title`: it is missing."),
        (2, "`date`: it must be of type date."),
        (5, "`tags[1]`: it must be one of: wood, glue."),
        (6, "`wieght`: the schema has no such key. Did you mean `weight`?"),
    ]


def test_the_schema_and_what_it_refers_to_come_from_the_base_and_are_sealed(site, tmp_path):
    site.write("rules/tags.yml", "type: string")
    site.write("content/a.md", "---\ntitle: Chairs\ndate: 2020-02-29\ntags: [nail]\n---\nHello.")
    run = site.check("--base", "HEAD", "--out", tmp_path / "out")
    assert (run.code, "rules/tags.yml" in run.json["notices"][0]) == (1, True)
    assert '"rules/tags.yml"' in (tmp_path / "out/informe.json").read_text()


@pytest.mark.parametrize(
    ("schema", "said"),
    [
        ('{"type": "tabel"}', "not a JSON Schema"),
        ('{"$ref": "https://schemas.invalid/post.json"}', "no schema is fetched"),
        ('{"$ref": "gone.json"}', "gone.json"),
        ("{", "rules/post.json"),
    ],
)
def test_a_schema_that_cannot_be_used_is_an_error(site, schema, said):
    site.write("rules/post.json", schema)
    run = site.run("check", site.write("content/a.md", "Hello."))
    assert (run.code, said in run.out + run.err) == (2, True), run.out
