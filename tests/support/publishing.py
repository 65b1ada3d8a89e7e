"""A loopback site that can be posted to, and a repository that publishes there."""

import json
import sys
from html import escape
from http.server import BaseHTTPRequestHandler

from content_audit.core.storage import state_folder
from support.loopback import LoopbackServer

PATH = "content/note.md"
TEXT = "Thanks for writing. The workshop is open as usual, and you can bring the lamp."
POLICY = """
[publish]
green_platforms = ["telegram", "email", "x:@workshop"]
red_contacts = ["bank.example", "mayor@town.example", "@thepress"]
templates = {thanks = "templates/thanks.md"}
"""

_POST = "import sys, urllib.request as r; r.urlopen(sys.argv[1], sys.argv[2].encode())"


class Site(LoopbackServer):
    """Shows all its posts on one page. `pages` holds fixed answers: a text, or a status, headers and a body."""

    def __init__(self):
        self.posts = []
        self.pages = {}
        super().__init__(_Handler)

    @property
    def command(self):
        return [sys.executable, "-S", "-c", _POST, f"{self.url}/new", "{text}"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.owner.posts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self._send(200, {}, '{"ok": true}')

    def do_GET(self):
        site = self.server.owner
        page = site.pages.get(self.path, "".join(f"<article>{escape(post)}</article>" for post in site.posts))
        page = page() if callable(page) else page
        self._send(*((200, {}, page) if isinstance(page, str) else page))

    def _send(self, status, headers, body):
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html", "Content-Length": len(data)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Publisher:
    def __init__(self, repo):
        self.repo = repo
        repo.write("templates/thanks.md", "Thanks, {name}!\nThe workshop is open as usual.\n")
        self.configure()

    def configure(self, more="", before=""):
        self.repo.configure(before + POLICY + more)
        self.repo.git("add", "--", ".", ":!content")
        self.repo.git("commit", "--allow-empty", "-m", "policy")

    def seal(self, text=TEXT, path=PATH):
        self.repo.write(path, text)
        run = self.repo.run("check", path, "--out", self.repo.root.parent / "out")
        assert run.code == 0, run.out + run.err

    def ticket(self, *arguments, to="telegram", path=PATH):
        return self.repo.run("ticket", path, "--to", to, *arguments, "--format", "json")

    def objections(self, *arguments, **options):
        """The rules that keep the ticket from being green."""
        answer = self.ticket(*arguments, **options).json
        assert answer["state"] != "issued" or answer["ticket"]["colour"] == "green"
        return [objection["rule"] for objection in answer.get("objections", ())]

    def schedule(self, times, text=TEXT, path=PATH, more=""):
        self.seal(f"---\ntitle: The lamp\naudit:\n  schedule: {json.dumps(times)}\n{more}---\n\n{text}\n", path)

    def send_with(self, command, more="", names=("telegram",), before=""):
        self.configure("".join(f"senders.{name} = {json.dumps(command)}\n" for name in names) + more, before)

    def due(self):
        return self.repo.run("publish", "--due", "--format", "json")

    def agenda(self):
        entries = self.repo.run("agenda", "--format", "json").json["entries"]
        return {(entry["path"], entry["destination"]): entry for entry in entries}

    def state(self, to="telegram", path=PATH):
        return self.agenda()[path, to]["state"]

    def publish(self, command=("true",), *arguments, to="telegram", path=PATH):
        return self.repo.run("publish", path, "--to", to, *arguments, "--", *command)

    @property
    def log_file(self):
        (file,) = state_folder().glob("publishing/*/decisions.jsonl")
        return file

    def decisions(self):
        return [json.loads(line) for line in self.log_file.read_text(encoding="utf-8").splitlines()]
