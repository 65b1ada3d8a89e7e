import json

import pytest
from jsonschema import Draft202012Validator

from content_audit.core.errors import AuditError
from content_audit.site.checklist import bundled_checklist, read_checklist
from content_audit.site.checklist_file import BUNDLED, SCHEMA_FILE, bundled_data
from support.audits import BODY, EDITORIAL, PATH, asked, piece, points, use
from support.repository import PROJECT

EXTENDED = """\
extends = "editorial"
drop = ["sin_huecos_visuales_largos", "caso_concreto"]

[profiles.receta]
like = "articulo"
without = ["sin_relleno"]

[points.breve]
question = "Can it be read in a minute?"
required_in = ["receta"]

[points.avisa_del_riesgo]
question = { en = "Does it warn of the risk?", es = "¿Avisa del riesgo?" }
required_in = ["receta"]

[measurements]
palabras = { point = "breve", max = 200, decides = true }
segundo_del_gancho = { max = 3 }

[aspects.seguridad]
points = ["avisa_del_riesgo"]
"""


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_checklist_meets_what_is_asked_of_a_users(name):
    Draft202012Validator.check_schema(json.loads(SCHEMA_FILE.read_bytes()))
    checklist = read_checklist("own.json", json.dumps(bundled_data(name)).encode())
    assert checklist._replace(name=name) == bundled_checklist(name)
    for point in checklist.points.values():
        assert all(text.en != text.es for text in (point.question, point.reason, point.example))


def limits(checklist, profile):
    return {
        limit.name: (limit.max, point.id)
        for point in checklist.required(profile)
        for limit in checklist.measuring(point)
    }


def test_the_editorial_profiles():
    sizes = {name: len(EDITORIAL.required(name)) for name in EDITORIAL.profiles}
    assert sizes == {"video_largo": 35, "video_corto": 20, "post": 27, "newsletter": 22, "articulo": 9}
    assert limits(EDITORIAL, "video_corto") == {"segundo_del_gancho": (5, "tiene_gancho_5s")}
    assert [name for name in EDITORIAL.profiles if EDITORIAL.is_video(name)] == ["video_largo", "video_corto"]


def test_extending_adds_changes_and_drops():
    checklist = read_checklist("own.toml", EXTENDED.encode())
    required = [point.id for point in checklist.required("receta")]
    assert required[-2:] == ["breve", "avisa_del_riesgo"]
    assert {"sin_relleno", "caso_concreto"}.isdisjoint(required)
    assert "promesa_cumplida" in required
    assert limits(checklist, "video_largo") == {
        "segundo_del_gancho": (3, "tiene_gancho_5s"),
        "segundo_de_credencial": (60, "credencial_en_primer_minuto"),
    }
    assert "caso_concreto" in bundled_checklist("editorial").points


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('[points.a]\nquestoin = "x"', 3, "Did you mean `question`?"),
        ('[points.a]\nquestion = "x"\nevidence = "heard"', 4, "must be `quote` or `seen`"),
        ('[points.a]\nquestion = " "', 3, "must not be empty"),
        ("[points.a]\nquestion = 3", 3, "must be text"),
        ('[points."Mi punto"]\nquestion = "x"', 2, "write names with"),
        ("[points.sin_rellenos]\nrequired_in = []", 2, "Did you mean `sin_relleno`?"),
        ('[points.a]\nquestion = "x"\nrequired_in = ["psot"]', 4, "Did you mean `post`?"),
        ('[points.a]\nquestion = "x"\ntrue_if = "("', 4, "invalid regular expression"),
        ('[points.a]\nquestion = "x"\nneeds = "gate"', 4, "has none"),
        ('[profiles.a]\nlike = "b"\n[profiles.b]\nlike = "a"', 3, "circle"),
        ("[profiles.empty]", 2, "no points"),
        ('[measurements.palabras]\npoint = "sin_relleno"', 2, "`max` or `min`"),
        ('[aspects.mine]\ngroups = ["Z"]', 3, "there is no `Z`"),
        ('drop = ["caso_concretos"]', 2, "Did you mean `caso_concreto`?"),
        ("version = 2\nnew_key = 1", 2, "Upgrade"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, said):
    with pytest.raises(AuditError) as raised:
        read_checklist("own.toml", f'extends = "editorial"\n{text}\n'.encode())
    assert raised.value.line == line
    assert said in f"{raised.value.cause} {raised.value.fix}"


def test_a_users_points_aspects_and_measurements_reach_the_audit(site, server):
    site.write("own.toml", EXTENDED)
    use(site, server, 'checklist = "own.toml"\nprofile = "receta"')
    run = site.run("chair", "seguridad", "--format", "json")
    assert (run.code, asked(server.requests[0])) == (0, ["avisa_del_riesgo"])
    site.write(PATH, piece(BODY + "\n\nAnd so on." * 50))
    (finding,) = site.check("--offline").findings("point-false")
    assert (finding["severity"], "`palabras` is" in finding["message"]) == ("block", True)


def test_a_checklist_of_ones_own_in_yaml(repo):
    own = "profiles: {articulo: {points: [signed]}}\npoints:\n  signed: {question: Is it signed, true_if: 'by \\w+'}\n"
    repo.configure(f'[audit]\nchecklist = "{repo.write("own.yml", own)}"\n')
    repo.write(PATH, piece(f"{BODY}\n\nBy Ana."))
    run = repo.run("audit", PATH, "--format", "json")
    assert (run.code, points(run)["signed"]["decided_by"]) == (0, "code")


def test_the_technical_checklist_finds_by_code_what_code_can_see(repo):
    repo.configure('[audit]\nchecklist = "technical"\n')
    repo.write(PATH, piece("## Glué\n\n```sh\nls\n```\n\n```\nls\n```\n\n#### Clamp\n\n![](https://example.com/a.png)"))
    found = {finding["message"].split(":")[0]: finding["line"] for finding in repo.check().findings("point-false")}
    assert found == {"codigo_con_lenguaje": 11, "encabezados_en_orden": 15, "imagenes_descritas": 17}


def test_an_old_case_does_not_excuse_a_new_one(repo):
    repo.configure('[audit]\nchecklist = "technical"\n')
    repo.write(PATH, piece("```\nls\n```"))
    repo.commit()
    repo.write(PATH, piece("```\nls\n```\n\n```\npwd\n```"))
    assert [finding["severity"] for finding in repo.check("--base", "HEAD").findings()] == ["block", "advice"]


@pytest.mark.parametrize(
    ("setting", "said"), [('checklist = "tecnical"', "`technical`?"), ('profile = "articul"', "`articulo`?")]
)
def test_a_mistyped_name_gets_a_suggestion(repo, setting, said):
    repo.configure(f"[audit]\n{setting}\n")
    run = repo.run("check", repo.write(PATH, piece()))
    assert run.code == 2
    assert said in run.out + run.err


def test_the_docs_list_every_aspect_and_their_example_loads():
    page = (PROJECT / "docs/checklists.md").read_text(encoding="utf-8")
    assert [name for each in BUNDLED for name in bundled_checklist(each).aspects if f"`{name}`" not in page] == []
    example = page.partition("```toml\n")[2].partition("```")[0]
    assert limits(read_checklist("checklist.toml", example.encode()), "receta") == {"palabras": (1000, "breve")}
