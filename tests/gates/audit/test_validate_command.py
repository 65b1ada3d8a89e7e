import json

import pytest

from support.audits import BODY, FIX, PATH, document, false, piece, true


def validate(repo, answer, *flags):
    return repo.run("validate", repo.write("answer.json", json.dumps(answer)), *flags)


def test_an_acceptable_document_exits_0_and_seals_nothing(repo, home):
    run = validate(repo, document(sin_relleno=false()))
    assert (run.code, run.json) == (0, {"status": "ok", "failed_checks": []})
    assert not list(home.rglob("informe*"))


def test_quotations_are_looked_for_only_with_the_piece(repo):
    repo.write(PATH, piece())
    invented = document(caso_concreto=true("«A dragon brought in a golden throne»"))
    assert validate(repo, invented).code == 0
    run = validate(repo, invented, "--piece", "chair")
    assert (run.code, [check["tipo"] for check in run.json["failed_checks"]]) == (1, ["evidencia_no_hallada"])


def test_in_producir_quotations_must_be_in_the_rewrite(repo):
    answer = document()
    answer["pieza"]["contenido"] = BODY
    assert validate(repo, answer, "--modo", "producir").code == 0
    answer["pieza"]["contenido"] = "Something else altogether."
    assert validate(repo, answer, "--modo", "producir").code == 1


@pytest.mark.parametrize("claimed", [{"segundo_del_gancho": 0}, None])
def test_the_manifest_beats_the_documents_own_number(repo, claimed):
    repo.write(PATH, piece())
    repo.write("content/chair.media.yml", "marks: {hook: 9}\n")
    run = validate(repo, document(profile="post") | {"mediciones": claimed}, "--piece", PATH)
    assert [check["tipo"] for check in run.json["failed_checks"]] == ["inconsistencia"]


def test_markdown_lists_the_corrections_as_text(repo):
    answer = document(sin_relleno=false(correction=f"{FIX} <script>"), caso_concreto=None)
    run = repo.run("informe", repo.write("answer.json", json.dumps(answer)), "--print", "md")
    assert run.code == 1
    assert "`caso_concreto` (ausente)" in run.out
    assert f"`sin_relleno`: {FIX}" in run.out
    assert " <script>" not in run.out


def test_a_file_that_is_not_json_is_an_error_with_its_line(repo):
    run = repo.run("validate", repo.write("answer.json", '{\n"analisis": oops}'))
    assert run.code == 2
    assert "answer.json:2" in run.err
    assert repo.run("validate", "absent.json").code == 2
