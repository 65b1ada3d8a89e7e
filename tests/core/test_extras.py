from content_audit.core.extras import how_to_install


def test_the_advice_reaches_this_install_and_keeps_its_extras(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    assert '`pip install ".[lsp]"`' in how_to_install("lsp")
    receipt = '[tool]\nrequirements = [{ name = "content-audit", extras = ["panel"], directory = "/clone" }]\n'
    (tmp_path / "uv-receipt.toml").write_text(receipt)
    assert '`uv tool install ".[lsp,panel]"`' in how_to_install("lsp")
