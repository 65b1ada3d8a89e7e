import inspect

import pytest

from content_audit import api
from support.posts import BANNED, post


def test_check_seal_and_verify_from_another_folder(repo, tmp_path):
    repo.configure(BANNED)
    repo.write("content/a.md", post("a"))
    repo.write("content/b.md", post("b", "Pura sinergia."))
    repo.commit()
    assert api.to_json(api.check(folder=repo.root, everything=True)) == repo.check("--all").json

    assert api.check(["content/a.md"], folder=repo.root, out=tmp_path / "out").verdict == "pass"
    assert [piece.path for piece in api.verify(tmp_path / "out", folder=repo.root).pieces] == ["content/a.md"]
    with pytest.raises(api.SealRejectedError, match=r"content/b\.md"):
        api.verify_release(folder=repo.root)
    repo.git("rm", "content/b.md")
    assert api.verify_release(folder=repo.root) == ["content/a.md"]


def test_what_stops_the_run_raises_and_leaves_no_informe(repo, tmp_path):
    api.check(folder=repo.root, out=tmp_path / "out")
    with pytest.raises(api.AuditError, match="nope"):
        api.check(folder=repo.root, base="nope", out=tmp_path / "out")
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["failure.json"]


@pytest.mark.parametrize("arguments", [{"only": ["txt"]}, {"only": []}, {"paths": "content/a.md"}])
def test_a_slip_does_not_pass_by_checking_nothing(repo, arguments):
    with pytest.raises(ValueError, match="is a list"):
        api.check(folder=repo.root, **arguments)


def test_the_released_fields_keep_their_places():
    released = {
        api.Finding: "gate rule severity path line column message fix id end_line end_column excerpt excerpt_column "
        "time_s replacement related inherited approved_by",
        api.PieceResult: "path verdict gates findings digest files content_id title draft base_path base_digest "
        "context narrowed answers approvals",
        api.RunResult: "schema_version verdict pieces notices narrowed models",
    }
    for record, names in released.items():
        assert list(inspect.signature(record).parameters)[: len(names.split())] == names.split()


def test_the_released_arguments_are_still_there():
    released = {
        api.check: "paths folder staged base head everything only offline out key unsigned",
        api.verify: "informe folder trust seal_only",
        api.verify_release: "folder base trust current_policy",
    }
    for function, names in released.items():
        assert set(names.split()) <= set(inspect.signature(function).parameters)
