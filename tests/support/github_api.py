"""GitHub's REST API and git server on loopback. It pages, throttles, and refuses what a token may not do."""

import base64
import itertools
import json
import os
import re
import subprocess
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlencode, urlsplit

from support.loopback import LoopbackServer

REPOSITORY = "workshop/blog"
BOT = {"login": "github-actions[bot]", "type": "Bot"}

_PAGE = 2
_THROTTLE_EVERY = 7
_ROUTES = []


class RefusalError(Exception):
    def __init__(self, status, message, headers=None):
        self.answer = status, {"message": message}, headers or {}


def route(method, pattern, permission):
    def register(function):
        _ROUTES.append((method, re.compile(f"/repos/{REPOSITORY}/{pattern}"), permission, function))
        return function

    return register


class GitHubApi(LoopbackServer):
    def __init__(self, origin):
        self.origin = origin
        self.pulls, self.runs, self.tokens = {}, {}, {}
        self.comments, self.review_comments, self.artifacts, self.statuses, self.reruns = [], [], [], [], []
        self.dispatches, self.last_edited = [], {}
        self.permissions = {"owner": "admin", "editor": "write", "writer": "write", "reader": "read"}
        self.settings = {}
        """What an administrator can read, by path below the repository."""
        self.requests = []
        self.failures = {}
        """A pattern of `METHOD path`, and the refusals that its next requests get."""
        self.ids = itertools.count(1000)
        super().__init__(_Handler)

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.origin, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def token(self, permissions):
        self.tokens[token := f"dummy-{next(self.ids)}"] = permissions
        return token

    def refuse(self, pattern, status, times=100, message="scripted refusal", headers=None):
        self.failures[pattern] = [RefusalError(status, message, headers)] * times

    def now(self):
        minutes, seconds = divmod(next(self.ids), 60)
        return f"2026-01-01T00:{minutes % 60:02}:{seconds:02}Z"

    def add_comment(self, number, user, body):
        if len(body) > 65_536:
            raise RefusalError(422, "Body is too long (maximum is 65536 characters)")
        time = self.now()
        comment = {"id": next(self.ids), "number": number, "user": user, "body": body}
        self.comments.append(comment | {"created_at": time, "updated_at": time, "node_id": f"IC_{comment['id']}"})
        return self.comments[-1]

    def edit_comment(self, comment, body):
        comment.update(body=body, updated_at=self.now())
        self.last_edited[comment["node_id"]] = comment["updated_at"]

    def answer(self, method, path, query, token, body):
        self.requests.append(f"{method} {path}")
        for pattern, refusals in self.failures.items():
            if refusals and re.search(pattern, self.requests[-1]):
                raise refusals.pop()
        if path.startswith("/storage/"):
            if token:
                raise RefusalError(400, "the storage service takes no token")
            return 200, next(a["zip"] for a in self.artifacts if path == f"/storage/{a['id']}"), {}
        if token not in self.tokens:
            raise RefusalError(401, "Bad credentials")
        if len(self.requests) % _THROTTLE_EVERY == 0:
            raise RefusalError((403, 429)[len(self.requests) % 2], "secondary rate limit", {"retry-after": "0"})
        if path == "/graphql":
            self.require(token, "pull-requests", write=False)
            alias = re.search(r"on Comment { (\w+): lastEditedAt }", body["query"])[1]
            return 200, {"data": {"node": {alias: self.last_edited.get(body["variables"]["id"])}}}, {}
        if (setting := path.removeprefix(f"/repos/{REPOSITORY}")) in self.settings:
            return 200, self.settings[setting], {}
        for verb, pattern, permission, function in _ROUTES:
            if verb == method and (found := pattern.fullmatch(path)):
                self.require(token, permission, write=method != "GET")
                given = [int(part) if part.isdigit() and len(part) < 10 else part for part in found.groups()]
                return function(self, *given, query if method == "GET" else body)
        raise RefusalError(
            *((403, "Resource not accessible by integration") if path == "/user" else (404, "Not Found"))
        )

    def require(self, token, permission, write):
        level = self.tokens.get(token, {}).get(permission)
        if permission and level != "write" and (write or level != "read"):
            raise RefusalError(403, "Resource not accessible by integration")

    def _page(self, items, query, under=None):
        number, headers = int(query.get("page", 1)), {}
        if len(items) > number * _PAGE:
            address = f"{self.url}{query['path']}?{urlencode(query | {'page': number + 1})}"
            headers["Link"] = f'<{address}>; rel="next", <{address}>; rel="last"'
        page = items[(number - 1) * _PAGE : number * _PAGE]
        return 200, {"total_count": len(items), under: page} if under else page, headers

    @route("GET", r"pulls/(\d+)", "pull-requests")
    def _pull(self, number, query):
        return 200, self.pulls[number], {}

    @route("GET", "pulls", "pull-requests")
    def _pulls(self, query):
        wanted = query["state"], query["head"], query["base"]
        return self._page(
            [p for p in self.pulls.values() if (p["state"], p["head"]["label"], p["base"]["ref"]) == wanted], query
        )

    @route("GET", r"commits/(\w+)/pulls", "pull-requests")
    def _pulls_of(self, commit, query):
        return self._page([pull for pull in self.pulls.values() if pull.get("merge_commit_sha") == commit], query)

    @route("GET", r"issues/(\d+)/comments", "pull-requests")
    def _comments(self, number, query):
        return self._page([comment for comment in self.comments if comment["number"] == number], query)

    @route("POST", r"issues/(\d+)/comments", "pull-requests")
    def _comment(self, number, body):
        return 201, self.add_comment(number, BOT, body["body"]), {}

    @route("PATCH", r"issues/comments/(\d+)", "pull-requests")
    def _edit(self, identifier, body):
        if len(body["body"]) > 65_536:
            raise RefusalError(422, "Body is too long (maximum is 65536 characters)")
        comment = next(comment for comment in self.comments if comment["id"] == identifier)
        self.edit_comment(comment, body["body"])
        return 200, comment, {}

    @route("GET", r"pulls/(\d+)/comments", "pull-requests")
    def _review_comments(self, number, query):
        return self._page([comment for comment in self.review_comments if comment["number"] == number], query)

    @route("POST", r"pulls/(\d+)/reviews", "pull-requests")
    def _review(self, number, body):
        for comment in body["comments"]:
            diff = self.git("diff", f"{self.pulls[number]['base']['ref']}...{body['commit_id']}", "--", comment["path"])
            hunks = [range(int(at), int(at) + int(n or 1)) for at, n in re.findall(r"\+(\d+),?(\d*) @@", diff)]
            if not any(comment["line"] in hunk for hunk in hunks):
                raise RefusalError(422, "Line could not be resolved")
        for comment in body["comments"]:
            times = dict.fromkeys(("created_at", "updated_at"), self.now())
            self.review_comments.append(comment | times | {"id": next(self.ids), "number": number, "user": BOT})
        return 200, {}, {}

    @route("GET", r"collaborators/([^/]+)/permission", None)
    def _permission(self, login, query):
        if login not in self.permissions:
            raise RefusalError(404, f"{login} is not a user")
        return 200, {"permission": self.permissions[login]}, {}

    @route("POST", r"statuses/(\w+)", "statuses")
    def _status(self, commit, body):
        if len(body["description"]) > 140:
            raise RefusalError(422, "description is too long (maximum is 140 characters)")
        self.statuses.append(body | {"sha": commit})
        return 201, {}, {}

    @route("GET", "actions/artifacts", "actions")
    def _artifacts(self, query):
        named = [artifact | {"zip": None} for artifact in reversed(self.artifacts) if artifact["name"] == query["name"]]
        return self._page(named, query, "artifacts")

    @route("GET", r"actions/artifacts/(\d+)/zip", "actions")
    def _download(self, identifier, query):
        if next(artifact for artifact in self.artifacts if artifact["id"] == identifier)["expired"]:
            raise RefusalError(410, "Artifact has expired")
        return 302, b"", {"Location": f"{self.url}/storage/{identifier}"}

    @route("GET", r"actions/runs/(\d+)", "actions")
    def _run(self, identifier, query):
        return 200, self.runs[identifier], {}

    @route("GET", r"actions/workflows/(\d+)/runs", "actions")
    def _runs(self, workflow, query):
        keys = {"event": "event", "head_sha": "head_sha", "branch": "head_branch"}
        wanted = {keys[name]: value for name, value in query.items() if name in keys} | {"workflow_id": workflow}
        runs = [run for run in reversed(self.runs.values()) if wanted.items() <= run.items()]
        return self._page(runs, query, "workflow_runs")

    @route("POST", r"actions/runs/(\d+)/(rerun|rerun-failed-jobs)", "actions")
    def _rerun(self, identifier, how, body):
        if self.runs[identifier]["status"] != "completed":
            raise RefusalError(403, "This workflow is already running")
        self.artifacts[:] = [artifact for artifact in self.artifacts if artifact["workflow_run"]["id"] != identifier]
        self.runs[identifier]["status"] = "queued"
        self.reruns.append(identifier)
        return 201, {}, {}

    @route("POST", r"actions/workflows/([\w.-]+)/dispatches", "actions")
    def _dispatch(self, file, body):
        self.dispatches.append((file, body["ref"]))
        return 204, b"", {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        data = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        try:
            if address.path.startswith(f"/{REPOSITORY}/"):
                status, body, headers = self._git(address, data)
            else:
                token = self.headers.get("Authorization", "").removeprefix("Bearer ")
                query = dict(parse_qsl(address.query)) | {"path": address.path}
                answer = self.server.owner.answer
                status, body, headers = answer(self.command, address.path, query, token, json.loads(data or "{}"))
        except RefusalError as refusal:
            status, body, headers = refusal.answer
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PATCH = do_GET

    def _git(self, address, data):
        """A private repository: every fetch needs the token."""
        api, given = self.server.owner, self.headers.get_all("Authorization", [])
        if len(given) != 1:
            raise RefusalError(400 if given else 401, "Duplicate header" if given else "Authentication required")
        token = base64.b64decode(given[0].split()[1]).decode().partition(":")[2]
        api.require(token, "contents", write="git-receive-pack" in self.path)
        variables = {
            "PATH": os.defpath + os.pathsep + os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(api.origin),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": address.path.removeprefix(f"/{REPOSITORY}"),
            "QUERY_STRING": address.query,
            "REQUEST_METHOD": self.command,
            "REMOTE_USER": "token",
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        output = subprocess.run(["git", "http-backend"], input=data, env=variables, capture_output=True).stdout
        head, _, body = output.partition(b"\r\n\r\n")
        return 200, body, dict(line.split(": ", 1) for line in head.decode().splitlines())

    def log_message(self, *_):
        pass
