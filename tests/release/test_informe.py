import base64
import hashlib
import json
import subprocess

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from securesystemslib.dsse import Envelope
from securesystemslib.signer import SSlibKey

from support.keys import key_pair
from support.posts import BANNED, post
from support.programs import need

CONFIG = BANNED + '[seal]\ntrusted = ["keys/seal.pub"]\n'


@pytest.fixture
def key(repo):
    pair = key_pair(repo)
    repo.configure(CONFIG)
    repo.write("content/a.md", post("a", "![Foto](foto.png)"))
    repo.write("content/foto.png", b"\x89PNG\0")
    repo.write("content/a.dossier.yml", "points: []\n")
    repo.commit()
    return pair


@pytest.fixture
def out(repo, key, tmp_path):
    assert repo.run("check", "--all", "--out", tmp_path / "out", "--key", key.private).code == 0
    return tmp_path / "out"


def edit_envelope(out, **changes):
    file = out / "informe.dsse.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def test_the_informe_is_a_statement_about_the_policy_and_each_file(repo, out):
    statement = json.loads((out / "informe.json").read_text())
    names = ["content/a.dossier.yml", "content/a.md", "content/foto.png"]
    lines = subprocess.run([need("sha256sum"), *names], cwd=repo.root, capture_output=True, check=True).stdout
    assert statement["predicateType"] == "urn:content-audit:informe:v1"
    assert [subject["name"] for subject in statement["subject"]] == ["content-audit.toml", "keys/seal.pub", *names]
    assert statement["predicate"]["pieces"][0]["digest"] == hashlib.sha256(lines).hexdigest()
    assert [repo.run("verify", out / name).code for name in ("", "informe.json", "informe.dsse.json")] == [0, 0, 0]


def test_securesystemslib_accepts_the_seal(key, out):
    envelope = json.loads((out / "informe.dsse.json").read_text())
    public = SSlibKey.from_crypto(load_pem_public_key(key.public.read_bytes()), envelope["signatures"][0]["keyid"])
    assert list(Envelope.from_dict(envelope).verify([public], 1)) == [public.keyid]


def test_cosign_accepts_the_seal_for_the_sealed_bytes_only(repo, key, out):
    def cosign():
        options = ["--key", key.public, "--signature", out / "informe.dsse.json", "--insecure-ignore-tlog"]
        command = [need("cosign"), "verify-blob-attestation", *options, "--type", "urn:content-audit:informe:v1"]
        return subprocess.run([*command, "content/a.md"], cwd=repo.root, capture_output=True).returncode

    assert cosign() == 0
    repo.write("content/a.md", post("b"))
    assert cosign() != 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda repo, _: repo.write("content/a.md", post("b")), "changed since the seal: content/a.md"),
        (lambda repo, _: repo.write("content/foto.png", b"\0"), "changed since the seal: content/foto.png"),
        (lambda repo, _: repo.write("content/a.media.yml", "{}"), "changed since the seal: content/a.media.yml"),
        (lambda repo, _: (repo.root / "content/a.md").unlink(), "no such file"),
        (lambda _, out: (out / "informe.json").write_text("{}"), "not the bytes that were signed"),
        (lambda _, out: (out / "informe.dsse.json").unlink(), "unsigned"),
        (lambda _, out: (out / "informe.dsse.json").write_text("[1"), "not a DSSE envelope"),
        (lambda _, out: edit_envelope(out, signatures=[]), "no trusted key"),
        (lambda _, out: edit_envelope(out, payload=base64.b64encode(b"{}").decode()), "no trusted key"),
        (lambda _, out: edit_envelope(out, payloadType="text/plain"), "not a DSSE envelope"),
        (lambda repo, _: repo.write("keys/seal.pub", key_pair(repo, "other").public.read_bytes()), "no trusted key"),
    ],
)
def test_what_not_even_seal_only_accepts(repo, out, change, reason):
    change(repo, out)
    for flags in ((), ("--seal-only",)):
        run = repo.run("verify", out / "informe.json", *flags)
        assert (run.code, reason in run.out) == (1, True), run.out


@pytest.mark.parametrize(
    ("flags", "extra", "later_config", "reason"),
    [
        (("--only", "text"), "", CONFIG, "narrowed"),
        (("--shard", "1/2"), "", CONFIG, "part 1/2"),
        ((), "Pura sinergia.", CONFIG, "the verdict is `blocked`"),
        ((), "", CONFIG.replace("sinergia", "otra"), "the policy"),
    ],
)
def test_what_is_genuine_and_still_no_pass(repo, key, out, flags, extra, later_config, reason):
    repo.write("content/a.md", post("a", extra))
    repo.run("check", "--all", "--out", out, "--key", key.private, *flags)
    repo.configure(later_config)
    run = repo.run("verify", out)
    assert (run.code, reason in run.out, repo.run("verify", out, "--seal-only").code) == (1, True, 0)


def test_a_windows_checkout_and_url_safe_base64_verify(repo, out):
    for path in ("content/a.md", "content-audit.toml", "keys/seal.pub"):
        repo.write(path, repo.read(path).replace("\n", "\r\n"))
    edit_envelope(out, payload=base64.urlsafe_b64encode((out / "informe.json").read_bytes()).decode(), future=1)
    assert repo.run("verify", out).code == 0


def test_the_local_key_counts_only_while_no_other_is_trusted(repo, key, out):
    repo.run("check", "--all", "--out", out)
    assert repo.run("verify", out).code == 1
    repo.configure(BANNED)
    repo.run("check", "--all", "--out", out)
    assert (repo.run("verify", out).code, repo.run("verify", out, "--trust", key.public).code) == (0, 1)


def test_the_key_may_come_from_the_variable_and_an_empty_one_is_not_set(repo, key, out, monkeypatch):
    for value, code in ((key.private.read_text().replace("\n", "\\n"), 0), ("", 1)):
        monkeypatch.setenv("CONTENT_AUDIT_KEY", value)
        assert (repo.run("check", "--all", "--out", out).code, repo.run("verify", out).code) == (0, code)


def test_unsigned_says_so_and_removes_an_earlier_envelope(repo, out):
    assert "(unsigned)" in repo.run("check", "--all", "--out", out, "--unsigned").err
    assert "**Unsigned." in (out / "informe.md").read_text()
    assert not (out / "informe.dsse.json").exists()


def test_a_bad_key_is_an_error_that_does_not_show_it(repo, key, out, monkeypatch):
    secret = key.private.read_text().splitlines()[1]
    monkeypatch.setenv("CONTENT_AUDIT_KEY", secret)
    for flags in ((), ("--key", key.public), (f"--key={key.private.read_text()}",)):
        run = repo.run("check", "--all", "--out", out, *flags)
        assert (run.code, "keygen" in run.err) == (2, True)
        assert secret[20:40] not in run.err + (out / "failure.json").read_text()


def test_keygen_never_overwrites_and_keeps_the_private_half_out_of_git(repo):
    assert repo.run("keygen", "new").code == 0
    private = repo.read("new/seal.key")
    assert (repo.run("keygen", "new").code, repo.read("new/seal.key")) == (2, private)
    assert (repo.root / "new/seal.key").stat().st_mode & 0o077 == 0
    assert repo.git("ls-files", "--others", "--exclude-standard").split() == ["new/.gitignore", "new/seal.pub"]


def test_keygen_speaks_the_language_of_the_site(repo):
    repo.configure('language = "es"\n')
    assert "secreta: para --key" in repo.run("keygen", "new").out


def test_a_folder_with_no_informe_is_not_called_unsigned(repo, key, tmp_path):
    (tmp_path / "empty").mkdir()
    run = repo.run("verify", tmp_path / "empty")
    assert (run.code, "there is no informe" in run.out) == (1, True)


def test_building_the_site_does_not_unseal_a_piece(repo):
    repo.write(".gitignore", "public/\n")
    repo.write("content/b/index.md", post("b", "![Foto](/b/foto.png)"))
    repo.commit()
    repo.run("check", "content/b", "--out", "../built")
    repo.write("public/b/foto.png", b"\0")
    assert repo.run("verify", "../built").code == 0


def test_the_page_for_people_is_not_what_was_signed(repo, out):
    run = repo.run("verify", out / "informe.html")
    assert (run.code, "covers informe.json" in run.out) == (1, True)


def test_keygen_knows_a_key_that_git_already_ignores(repo):
    repo.write(".gitignore", "*.key\n")
    assert "Never commit" not in repo.run("keygen", ".").out


def test_a_key_seals_with_no_home_to_write_in(repo, key, out, monkeypatch):
    monkeypatch.setenv("HOME", str(repo.root / "content-audit.toml"))
    run = repo.run("check", "--all", "--out", out, "--key", key.private)
    assert (run.code, "could not be filed" in run.err) == (0, True)
    assert repo.run("verify", out, "--trust", key.public).code == 0


def test_an_untrusted_seal_says_which_keys_count(repo, out):
    assert "`--trust`" in repo.run("verify", out, "--trust", key_pair(repo, "other").public).out


def test_a_pass_signed_with_a_key_that_is_not_trusted_says_so_at_once(repo, key, out, tmp_path):
    repo.run("keygen", tmp_path / "other")

    def seal(*flags):
        run = repo.run("check", "--all", "--out", out, "--format", "json", *flags)
        assert (run.code, run.json["verdict"]) == (0, "pass")
        return run.err

    assert "this machine's own key does not count" in seal()
    assert "or pass it with `--trust`" in seal("--key", tmp_path / "other/seal.key")
    assert "seal.trusted" not in seal("--key", key.private) + seal("--unsigned")
    repo.write("keys/seal.pub", "Not a key.\n")
    assert "keys/seal.pub" in seal("--key", key.private)
    repo.configure(BANNED)
    assert "seal.trusted" not in seal()
