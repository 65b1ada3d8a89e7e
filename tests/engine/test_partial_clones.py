def test_a_picture_that_the_clone_lacks_is_not_called_a_missing_file(repo):
    repo.write("content/cover.png", b"\0large")
    repo.commit()
    repo.write("content/a.md", "![A cover](cover.png)")
    repo.commit()
    blob = repo.git("rev-parse", "HEAD:content/cover.png").strip()
    for path in (repo.root / "content/cover.png", repo.root / ".git/objects" / blob[:2] / blob[2:]):
        path.chmod(0o600)
        path.unlink()
    run = repo.check("--base", "HEAD^", "--head", "HEAD")
    assert (run.code, run.findings()[0]["message"]) == (2, "is listed in git, but this clone lacks its content")
