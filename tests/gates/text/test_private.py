import json
import random
import string

import pytest

from content_audit.formats.read_document import read_document
from content_audit.llm.prompt import Brief


def made(length, seed=1, alphabet=string.ascii_letters + string.digits):
    """Made here, so that the repository holds nothing that looks like a secret."""
    return "".join(random.Random(seed).choices(alphabet, k=length))


def key(line_end="\n", margin=""):
    lines = [
        "-----BEGIN RSA " + "PRIVATE KEY-----",
        *(made(64, n) for n in range(4)),
        "Qw==",
        "-----END RSA PRIVATE KEY-----",
    ]
    return line_end.join(margin + line for line in lines)


TOKEN = "ghp_" + made(36)
CARD = "4539 1488 0343 6467"


def test_secrets_block_wherever_they_are(flagged):
    texts = [
        f"Use {TOKEN} to log in.",
        f"```sh\nexport KEY=sk-ant-api03-{made(93)}AA\n```",
        f"---\ntoken: xoxb-1758392047561-9283746501928-{made(24)}\n---\nHello.",
        f"<!-- AKIA{made(16, alphabet=string.ascii_uppercase + '234567')} -->",
        f"    aws_secret_access_key = {made(40)}",
        f"[Bot](https://api.telegram.org/bot7391058264:AA{made(33)}/getMe)",
        f"`postgres://shop:{made(20)}@db.acme.io/shop`",
        f"`mysql://u:K7!{made(16)}@db.acme.io/shop`",
        f"```\n{key()}\n```",
        key(margin="> "),
        '```json\n{"private_key": "' + key("\\n") + '"}\n```',
    ]
    assert flagged(texts, "secret") == texts


def test_examples_and_placeholders_are_no_secrets(flagged):
    texts = [
        "AKIAIOSFODNN7" + "EXAMPLE and aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCY" + "EXAMPLEKEY",
        "gho_" + "16C7e42F292c6912E7710c838347Ae178B4a",
        "110201543:AA" + "HdqTcvCH1vGWJxfSeofSAs0K5PALDsaw",
        f"sk_test_{made(24)} and pk_live_{made(24)}",
        "ghp_" + "x" * 36,
        "ghp_" + "1234567890abcdefghijklmnopqrstuvwxyz",
        "sk-ant-api03-put-the-key-that-the-console-gave-you",
        f'<iframe src="https://www.google.com/maps/embed/v1/place?key=AIza{made(35)}"></iframe>',
        "-----BEGIN " + f"PRIVATE KEY-----\n{made(64)}\n...\n-----END PRIVATE KEY-----",
        f"-----BEGIN PUBLIC KEY-----\n{made(64)}\n-----END PUBLIC KEY-----",
        f"`postgres://shop:{made(20)}@localhost/shop`",
    ]
    assert flagged(texts, "secret") == []


def test_personal_numbers_need_their_check_digit(flagged):
    real = [f"Mine is {CARD}.", "Tarjeta: 4539148803436467"]
    real += ["IBAN DE02 1001 0010 0006 8201 01 y", f"Su DNI es 53914882-{'TRWAGMYFPDXBNJZSQVHLCKE'[53914882 % 23]}."]
    real += ["Her SSN is 536-90-4399.", "RUT 15.834.966-3", "CURP MAHJ280603MSPRRV09", "CUIL 20-26756539-3"]
    others = [
        "Mine is 4539 1488 0343 6468.",
        "Pay with 4242 4242 4242 4242, 4000 0025 0000 3155, 5555555555554444 or the card 378282246310005.",
        f"The test card is {CARD}.",
        "The sum is 4539148803436467, as https://example.com/card/4539148803436467 says.",
        "IBAN ES91 2100 0418 4502 0005 1332, DNI 12345678Z, SSN 123-45-6789.",
        "Order part 536-90-4399.",
    ]
    assert flagged(real + others, "personal-number") == real


def test_no_report_or_informe_repeats_a_secret(repo, tmp_path):
    shared = f"The synergy of {TOKEN} and the card {CARD} is " + " ".join(made(6, n).lower() for n in range(150))
    repo.configure('[text]\nbanned = ["synergy"]\n')
    repo.write("content/old.md", f"---\ntitle: Old {TOKEN}\n---\n{shared}\n")
    repo.commit()
    repo.write("content/new.md", f"---\ntitle: New {TOKEN}\n---\n{shared}\n\n{key()}\n")
    repo.write("content/new.media.yml", "transcript: new.srt\n")
    repo.write("content/new.srt", f"1\n00:00:00,000 --> 00:00:04,000\nsynergy {TOKEN}\n")
    repo.write("content/new.dossier.yml", f"points:\n  - id: a\n    quote: The synergy of {TOKEN} and the card\n")
    repo.write("content/broken.md", f'---\ntitle: "{TOKEN}\ndraft: {TOKEN}\n---\n')
    outputs = [repo.run("check", "--all", "--format", each) for each in ("json", "text", "markdown", "github", "sarif")]
    outputs += [
        repo.run("check", "content/new.md", "--out", tmp_path / "out"),
        repo.run("duplicates", "content/new.md"),
    ]
    assert {"secret", "personal-number", "banned-word", "copied-piece"} <= {f["rule"] for f in outputs[0].findings()}
    assert {f["path"] for f in outputs[0].findings("secret")} >= {"content/new.md", "content/new.srt"}
    everything = "".join(run.out + run.err for run in outputs)
    everything += (tmp_path / "out/informe.html").read_text() + (tmp_path / "out/informe.json").read_text()
    for value in (TOKEN[4:16], TOKEN[-12:], CARD[:9], made(64, 0)[:12], made(64, 3)[-12:]):
        assert value.lower() not in everything.lower()


def test_no_prompt_repeats_a_secret():
    about = {"task": "audit", "piece_id": "a", "digest": "", "confidential": False, "instructions": "", "schema": {}}
    assert TOKEN not in Brief(material=f"A page says {TOKEN}.", **about).material


def test_an_old_secret_is_inherited_and_a_new_one_is_not(repo):
    repo.write("content/a.md", f"Use {TOKEN}.\n")
    repo.commit()
    repo.write("content/a.md", f"Now use {TOKEN}.\n")
    assert repo.check("--base", "HEAD").code == 0
    repo.write("content/a.md", f"Use ghp_{made(36, 2)}.\n")
    assert repo.check("--base", "HEAD").code == 1


@pytest.mark.parametrize(
    "head", ["+++\ncard = 4539148803436467\n+++", json.dumps({"card": 4539148803436467}, indent=1)]
)
def test_masks_keep_offsets_and_syntax_and_can_be_undone(head):
    text = f"{head}\n{TOKEN} ghp_{made(36, 2)} {TOKEN}\n\n{key()}\n"
    document = read_document("a.md", text.encode())
    assert document.problem is None
    assert len(document.source.hidden) == 5
    assert len(document.source.text) == len(text)
    assert document.source.revealed(document.source.text) == text


def test_conflict_marks_block_outside_examples(flagged):
    conflict = "<" * 7 + " HEAD\nDawn.\n=======\nDusk.\n" + ">" * 7
    left = [
        f"{conflict} other\n",
        "Dawn.\n\n" + ">" * 7 + " other\n",
        "Dawn.\n\n" + "> " * 7 + "other\n",
        f"Opening hours:\n\n```\n{conflict} {'a1' * 20}\n```\n",
    ]
    shown = [
        f"```\n{conflict} other\n```\n",
        f"A conflict:\n\n```\n{conflict} {'a1' * 20}\n```\n",
        f"<pre>\n{conflict} other\n</pre>\n",
        "Title\n=======\n\nIt starts with `<<<<<<< HEAD`.\n",
    ]
    assert flagged(left + shown, "conflict-marks") == left
