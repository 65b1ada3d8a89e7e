import base64
import email.policy
import json
import sys
from http.server import BaseHTTPRequestHandler
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest

from content_audit.posts.plain_text import plain_text
from support.loopback import LoopbackServer
from support.publishing import PATH, TEXT

OK = ("--ok", "ok")
PICTURE = b"\x89PNG\r\n\x1a\n\0lamp"
BODY = "The **lamp** is [mended](https://workshop.example/lamp).\n\n![a green lamp](lamp.png)\n\nCome and see.\n"
PLAIN = "The lamp is mended (https://workshop.example/lamp).\n\nCome and see."
MARKDOWN = "The **lamp** is [mended](https://workshop.example/lamp).\n\nCome and see."
_RECORD = (
    "import json, os, sys; text, *files = sys.argv[1:];"
    "pictures = [open(file, 'rb').read().hex() for file in files];"
    "json.dump([text, pictures, os.environ['CONTENT_AUDIT_ALT_TEXTS']], open('got', 'w'))"
)
RECORDER = [sys.executable, "-S", "-c", _RECORD, "{text}", "{pictures}"]


class Service(LoopbackServer):
    def __init__(self):
        self.requests, self.status = [], 200
        super().__init__(_Handler)
        self.host = self.url.removeprefix("http://")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server.owner
        service.requests.append((self.path, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(service.status)
        self.end_headers()
        self.wfile.write(b'{"id": "1", "ok": true, "result": {}}')

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with Service() as running:
        yield running


@pytest.fixture
def pictured(desk):
    desk.repo.write("content/lamp.png", PICTURE)
    desk.seal(f"---\ntitle: The lamp\n---\n{BODY}")
    return desk


def send(desk, to):
    assert desk.ticket(*OK, to=to).code == 0
    return desk.repo.run("publish", PATH, "--to", to)


@pytest.mark.parametrize(("to", "text"), [("mastodon", PLAIN), ("telegram", MARKDOWN), ("blog", BODY.strip())])
def test_a_command_gets_the_text_in_the_platform_s_markup_with_the_pictures(pictured, to, text):
    pictured.send_with(RECORDER, names=(to,))
    assert send(pictured, to).code == 0
    assert json.loads(pictured.repo.read("got")) == [text, [PICTURE.hex()], "a green lamp"]


@pytest.mark.parametrize(
    "written",
    [
        '<img src="lamp.png" alt="a green lamp">',
        '{{< figure src="lamp.png" alt="a green lamp" >}}',
        "![[lamp.png]]",
        "![a green lamp](</content/lamp.png> 'A lamp')",
    ],
)
def test_a_picture_is_attached_however_it_is_written(pictured, written):
    pictured.send_with(RECORDER)
    pictured.seal(f"Mended.\n\n{written}\n\nCome and see.\n")
    assert send(pictured, "telegram").code == 0
    assert json.loads(pictured.repo.read("got"))[:2] == ["Mended.\n\nCome and see.", [PICTURE.hex()]]


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ("# Open\n\n#repair *today* `at_9` &amp; \\*late\\*", "Open\n\n#repair today at_9 & *late*"),
        (
            "Bring:\n\n- a lamp\n  1. its bulb\n  2. its plug\n- tea\n\nSoon",
            "Bring:\n\n- a lamp\n  1. its bulb\n  2. its plug\n- tea\n\nSoon",
        ),
        (
            "<https://a.example> https://b.example/a_b_c [c][1]\n\n[1]: https://c.example",
            "https://a.example https://b.example/a_b_c c (https://c.example)",
        ),
        ("| a | b |\n|---|---|\n| 1 | 2 |\n\none<br>two, 1 < 2", "a | b\n1 | 2\n\none\ntwo, 1 < 2"),
    ],
)
def test_plain_text_keeps_every_word_and_address(markdown, plain):
    assert plain_text(markdown) == plain


def test_a_text_over_the_limit_gets_no_ticket_and_marks_do_not_count(desk):
    words = [f"word{number}" for number in range(10, 48)]
    desk.seal(" ".join(f"**{word}**" for word in words))
    assert desk.ticket(*OK, to="x").code == 0
    desk.seal(" ".join(words) + " and some more words at the end")
    assert desk.objections(*OK, to="x") == ["platform-limit"]


def test_a_version_goes_to_the_same_place_again_only_with_the_flag(desk, site):
    desk.ticket(*OK), desk.ticket(*OK, "--again")
    assert [desk.publish(site.command).code for _ in range(2)] == [0, 1]
    for spelling in ("telegram", "telegram:@news", "telegram-html"):
        assert desk.objections(*OK, to=spelling) == ["already-sent"]
    assert desk.ticket(*OK, "--again").code == 0
    assert [desk.publish(site.command).code for _ in range(2)] == [0, 1]
    assert site.posts == [TEXT, TEXT]


def test_a_mistyped_platform_gets_a_suggestion_and_a_name_of_one_s_own_does_not(desk):
    run = desk.ticket(*OK, to="telegarm:@news")
    assert run.code == 2 and "Did you mean `telegram`" in run.err
    assert desk.ticket(*OK, to="blog,mail,telegram-es,mastodon2,tumblr").code == 0
    desk.send_with(["true"], names=("telegraph",))
    assert desk.ticket(*OK, to="telegraph").code == 0


def test_the_words_that_count_as_a_yes_can_be_configured(desk):
    desk.configure('yes_words = ["d\'accord", "pode publicar"]\n')
    answers = ("ok", "d'accord, mais demain", "pode publicar?", "Pode publicar!", "D’accord.")
    assert [desk.ticket("--ok", words).code for words in answers] == [3, 3, 3, 0, 0]


@pytest.mark.parametrize("name", ["send.cmd", "SEND.BAT"])
def test_a_batch_file_never_gets_text_that_windows_would_read_as_a_command(desk, name):
    desk.repo.write(name, '#!/bin/sh\ncp "$1" got\n')
    (desk.repo.root / name).chmod(0o755)
    desk.seal(text := 'We keep "nuts & bolts" in %windir%.')
    desk.ticket(*OK)
    refused = desk.publish([f"./{name}", "{text}"])
    assert refused.code == 2 and "Pass `{file}`" in refused.err
    assert desk.publish([f"./{name}", "{file}"]).code == 0 and desk.repo.read("got") == text


def test_a_configured_sender_runs_in_the_root_and_never_deletes(desk):
    desk.repo.write("send.sh", "#!/bin/sh\necho sent >> sent\n")
    (desk.repo.root / "send.sh").chmod(0o755)
    desk.send_with(["./send.sh"])
    desk.ticket(*OK, "--action", "delete")
    assert "[no-ticket]" in desk.repo.run("publish", PATH, "--to", "telegram").err
    desk.ticket(*OK)
    assert desk.repo.run("-C", "content", "publish", "note.md", "--to", "telegram").code == 0
    assert desk.repo.read("sent") == "sent\n"


def test_apprise_posts_to_mastodon_with_the_picture_and_its_description(pictured, service, monkeypatch):
    pictured.configure('senders.mastodon.apprise = "TOOT"\n')
    monkeypatch.setenv("TOOT", f"mastodon://a-dummy-token@{service.host}?visibility=public")
    assert send(pictured, "mastodon").code == 0
    (_, upload), (_, status) = service.requests
    assert PICTURE in upload and b"a green lamp" in upload
    assert json.loads(status)["status"] == PLAIN and json.loads(status)["media_ids"] == ["1"]


def test_apprise_gives_telegram_its_own_markup_and_an_own_post_literally(desk, service, monkeypatch):
    monkeypatch.setattr("apprise.plugins.telegram.NotifyTelegram.notify_url", f"{service.url}/bot")
    monkeypatch.setenv("BOT", "tgram://123456789:dummy_token/-100123")
    desk.configure('senders.telegram.apprise = "BOT"\n')
    for text in ("The **lamp** is mended.", "---\naudit:\n  posts: {telegram: 'a *lamp* < b'}\n---\nMended.\n"):
        desk.seal(text)
        assert send(desk, "telegram").code == 0
    first, second = (json.loads(body) for _, body in service.requests)
    assert first["parse_mode"].lower().startswith("markdown") and first["text"].startswith("The *lamp* is mended")
    assert (second["parse_mode"], second["text"]) == ("HTML", "a *lamp* &lt; b")


def test_apprise_sends_once_and_its_address_reaches_no_log(pictured, service, monkeypatch):
    pictured.configure('senders.hook.apprise = "HOOK"\n')
    assert "`HOOK` is not set" in send(pictured, "hook").err
    monkeypatch.setenv("HOOK", "nonsense-secret")
    assert "nonsense-secret" not in (said := send(pictured, "hook").err) and "No ticket was spent" in said
    monkeypatch.setenv("HOOK", f"json://user:dummy-password@{service.host}/in?retry=3&optional=yes")
    service.status = 500
    run = send(pictured, "hook")
    ((_, body),) = service.requests
    assert run.code == 2 and "500" in run.err and "dummy-password" not in run.err + pictured.log_file.read_text()
    sent = json.loads(body)
    assert sent["title"] == "The lamp" and base64.b64decode(sent["attachments"][0]["base64"]) == PICTURE


def test_apprise_mails_the_title_as_the_subject_with_the_picture_attached(pictured, monkeypatch):
    mails = []

    class Mailbox(StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 ready\r\n")
            for line in self.rfile:
                if line.upper().startswith(b"DATA"):
                    self.wfile.write(b"354 go on\r\n")
                    mails.append(b"".join(iter(self.rfile.readline, b".\r\n")))
                self.wfile.write(b"250 ok\r\n")

    pictured.configure('senders."list@club.example".apprise = "MAIL"\n')
    with TCPServer(("127.0.0.1", 0), Mailbox) as server:
        address = f"mailto://127.0.0.1:{server.server_address[1]}?from=desk@club.example&to=list@club.example"
        monkeypatch.setenv("MAIL", address)
        Thread(target=server.handle_request, daemon=True).start()
        assert send(pictured, "list@club.example").code == 0
    (mail,) = (email.message_from_bytes(data, policy=email.policy.default) for data in mails)
    assert mail["Subject"] == "The lamp" and "<strong>lamp</strong>" in mail.get_body().get_content()
    assert [part.get_content() for part in mail.iter_attachments()] == [PICTURE]
