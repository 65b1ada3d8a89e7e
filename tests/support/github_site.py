"""A content repository on the loopback GitHub: what people do there, and the jobs that it starts."""

import io
import json
import os
import re
import shutil
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import yaml

from support.github_api import BOT, REPOSITORY, GitHubApi
from support.repository import PROJECT, Repository

FORK = "visitor/blog"
SETTINGS = """
[duplicates]
generic = ["workshop", "tools", "saturday"]
[text]
banned = ["synergy", { pattern = "utilize", use = "use" }, { pattern = "in order to", use = "to" }]
[seal]
trusted = ["keys/seal.pub"]
"""
_TEXTS = {
    "bread": "Flour, water and salt wait overnight under a damp cloth. By morning the dough smells faintly sour, "
    "and a hot iron pot gives the loaf its crackling crust. Let it cool on a rack before anybody slices it.",
    "bike": "A slipping chain usually means stretched links. Measure twelve of them against a steel ruler, then push "
    "out one pin, thread the replacement through the derailleur and close it with a quick link. Oil sparingly.",
    "kite": "Two bamboo canes, a bin bag and some fishing line make something that flies in the lightest breeze. "
    "Tie the bridle a third down the spine, add a long ribbon tail, and keep far from power cables.",
    "soap": "Lye burns, so goggles come first. Melt olive and coconut fats, stir until the batter leaves a trace, "
    "pour into a lined mould and forget those bars on a shelf for six weeks while they harden.",
    "lamp": "Unplug it before anything else. Frayed flex comes out through the base, fresh cable goes up the stem, "
    "and brown meets the live terminal. Tighten the cord grip, fit a bulb, and enjoy reading again.",
    "socks": "Stretch the heel over a wooden mushroom. Lay parallel strands of wool across the hole, weave back "
    "between them, and leave tiny loops at each turn because washing shrinks new yarn.",
}


def post(topic, extra="", *, title=None, front=""):
    return f"---\ntitle: {title or f'Notes on {topic}'}\n{front}---\n\n{_TEXTS[topic]}\n{extra}"


def near_post(topic, extra=""):
    """Two of these share three generic keywords, which is a review."""
    return post(topic, extra, front="tags: [workshop, tools, saturday]\n")


@dataclass
class Job:
    """What GitHub gives a run, and then what it left."""

    event: str
    payload: dict
    sha: str
    ref: str
    id: int
    workflow: str
    fork: bool
    code: int = 0
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)
    artifacts: dict = field(default_factory=dict)

    @property
    def verdict(self):
        assert (self.code == 0) == (self.outputs["verdict"] in ("pass", "")), self.log
        return self.outputs["verdict"]

    @property
    def folder(self):
        return list(self.artifacts.values())[-1]

    @property
    def informe(self):
        return json.loads((self.folder / "informe.json").read_bytes())["predicate"]

    @property
    def pieces(self):
        return {piece["path"]: piece for piece in self.informe["pieces"]}


class Hub:
    """Runs the Action's Python in this process, in a clone of depth 1. `support.act.ActHub` runs the workflows."""

    def __init__(self, folder, workflow="pull-request.yml"):
        self.folder, self.workflow, self.jobs = folder, workflow, {}
        self.repo = Repository(folder / "writer")
        self.repo.git("init", "--bare", "-b", "main", folder / "origin")
        self.repo.git("remote", "add", "origin", folder / "origin")
        self.api = GitHubApi(folder / "origin")
        self.api.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.repo.run("keygen", folder / "keys")
        self.secrets = {"CONTENT_AUDIT_KEY": (folder / "keys/seal.key").read_text()}

    def __enter__(self):
        self.api.__enter__()
        return self

    def __exit__(self, *_):
        self.api.__exit__()

    def policy(self, settings="", top="", root=""):
        return {
            f"{root}content-audit.toml": f'include = ["content/**"]\n{top}\n{SETTINGS}\n{settings}',
            f"{root}keys/seal.pub": (self.folder / "keys/seal.pub").read_text(),
        }

    def push(self, files, branch="main", *, start=None):
        """A file that is None is deleted. With `start`, the branch is forced to begin again there."""
        before = self.tip(branch)
        self.repo.git("fetch", "origin")
        if parent := start or before or self.tip("main"):
            self.repo.git("checkout", "--detach", parent)
        for path, text in files.items():
            self.repo.write(path, text) if text is not None else (self.repo.root / path).unlink()
        self.repo.commit(f"change {next(self.api.ids)}")
        self.repo.git("push", "--force", "origin", f"HEAD:refs/heads/{branch}")
        self.before = before or "0" * 40
        return self.tip(branch)

    def tip(self, branch):
        return self.api.git("for-each-ref", "--format=%(objectname)", f"refs/heads/{branch}")

    def open(self, files, *, fork=False, base="main"):
        number = len(self.api.pulls) + 1
        source = FORK if fork else REPOSITORY
        label = f"{source.partition('/')[0]}:change-{number}"
        self.api.pulls[number] = {
            "number": number,
            "state": "open",
            "merged_at": None,
            "head": {"ref": f"change-{number}", "label": label, "repo": {"full_name": source}},
            "base": {"ref": base, "sha": self.tip(base), "repo": {"full_name": REPOSITORY}},
        }
        self.update(number, files, start=self.tip(base))
        return number

    def update(self, number, files, *, start=None):
        head = self.api.pulls[number]["head"]
        head["sha"] = self.push(files, head["ref"], start=start)

    def squash(self, number):
        self.before = self.tip("main")
        commit = self._merged(number, self.before, squash=True)
        self.api.git("update-ref", "refs/heads/main", commit)
        self.api.pulls[number].update(state="closed", merged_at=self.api.now(), merge_commit_sha=commit)

    def comment(self, number, login, body):
        return self.api.add_comment(number, {"login": login, "type": "User"}, body)

    def own_comment(self, number):
        (only,) = (c["body"] for c in self.api.comments if c["number"] == number and c["user"] == BOT)
        return only

    def offered(self, number, verb="approve"):
        return re.search(f"^/content-audit {verb} .*", self.own_comment(number), re.MULTILINE)[0]

    def status(self, number):
        head = self.api.pulls[number]["head"]["sha"]
        return next((status["state"] for status in reversed(self.api.statuses) if status["sha"] == head), None)

    def on_pull(self, number, **inputs):
        pull = self.api.pulls[number]
        source = pull["head"]["repo"]["full_name"]
        if self.workflow == "strict.yml":
            run = {"id": 1, "workflow_id": 1, "event": "pull_request", "head_repository": {"full_name": source}}
            run |= {"head_sha": pull["head"]["sha"], "head_branch": pull["head"]["ref"], "pull_requests": []}
            return self.fire("workflow_run", {"workflow_run": run}, **inputs)
        sha, ref = self._merged(number, self.tip(pull["base"]["ref"])), f"refs/pull/{number}/merge"
        payload = {"action": "synchronize", "pull_request": json.loads(json.dumps(pull))}
        return self.fire("pull_request", payload, sha, ref, fork=source == FORK, **inputs)

    def on_push(self, branch="main", **inputs):
        payload = {"before": self.before, "after": self.tip(branch), "ref": f"refs/heads/{branch}"}
        return self.fire("push", payload, self.tip(branch), payload["ref"], **inputs)

    def on_queue(self, *numbers):
        sha = self.tip("main")
        for number in numbers:
            branch, parent = f"gh-readonly-queue/main/pr-{number}-{sha}", sha
            self.api.git("update-ref", f"refs/heads/{branch}", sha := self._merged(number, sha))
        if self.workflow == "strict.yml":
            run = {"id": 1, "workflow_id": 1, "event": "merge_group", "head_sha": sha, "head_branch": branch}
            return self.fire("workflow_run", {"workflow_run": run})
        group = {"head_sha": sha, "head_ref": f"refs/heads/{branch}", "base_sha": parent, "base_ref": "refs/heads/main"}
        return self.fire("merge_group", {"merge_group": group}, sha, group["head_ref"])

    def on_comment(self, comment):
        """The last job that it led to."""
        issue = {"number": comment["number"], "pull_request": {"url": "pull", "merged_at": None}}
        repeated = []

        def run_what_waits(*_):
            for run in self.api.runs.values():
                if run["status"] == "in_progress":
                    run["status"] = "completed"
            while self.api.reruns:
                repeated.append(self._start(self.jobs[self.api.reruns.pop()]))

        with mock.patch("content_audit.ci.github.recheck.sleep", run_what_waits):
            job = self.fire("issue_comment", {"action": "created", "issue": issue, "comment": comment})
        run_what_waits()
        return (repeated or [job])[-1]

    def release(self, **inputs):
        run = {"id": 1, "workflow_id": 1, "event": "push", "head_sha": self.tip("main")}
        return self.fire("workflow_run", {"workflow_run": run}, workflow="release.yml", **inputs)

    def fire(self, event, payload, sha=None, ref="refs/heads/main", *, fork=False, workflow=None, **inputs):
        payload = payload | {"repository": {"full_name": REPOSITORY, "default_branch": "main"}}
        job = Job(event, payload, sha or self.tip("main"), ref, next(self.api.ids), workflow or self.workflow, fork)
        self.jobs[job.id] = job
        return self._start(job, **inputs)

    def _start(self, job, **inputs):
        head = job.payload.get("pull_request", {}).get("head", {}).get("sha", job.sha)
        run = {"id": job.id, "workflow_id": 7, "event": job.event, "head_sha": head, "status": "in_progress"}
        run["run_attempt"] = self.api.runs.get(job.id, {}).get("run_attempt", 0) + 1
        self.api.runs[job.id] = run | {"head_branch": job.ref.removeprefix("refs/heads/")}
        jobs = yaml.safe_load((PROJECT / "workflows" / job.workflow).read_text())["jobs"]
        chosen = jobs["recheck"] if job.event == "issue_comment" and "recheck" in jobs else next(iter(jobs.values()))
        wanted = chosen["permissions"] | jobs.get("merge", {}).get("permissions", {})
        token = self.api.token(dict.fromkeys(wanted, "read") if job.fork else wanted)
        scratch = self.folder / f"job-{next(self.api.ids)}"
        (scratch / "artifacts").mkdir(parents=True)
        (scratch / "event.json").write_text(json.dumps(job.payload))
        variables = {
            "GITHUB_API_URL": self.api.url,
            "GITHUB_SERVER_URL": self.api.url,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_RUN_ID": str(job.id),
            "GITHUB_REF": job.ref,
        }
        secrets = {"GITHUB_TOKEN": token} | ({} if job.fork else self.secrets)
        (step,) = (step for step in chosen["steps"] if "content-audit@" in step.get("uses", ""))
        self.execute(job, scratch, variables, secrets, step["with"] | inputs)
        self.api.runs[job.id].update(status="completed", conclusion="failure" if job.code else "success")
        job.artifacts = {folder.name: folder for folder in sorted((scratch / "artifacts").iterdir())}
        for name, folder in job.artifacts.items():
            owners = {"id": job.id, "repository_id": 1, "head_repository_id": 2 if job.fork else 1}
            artifact = {"id": next(self.api.ids), "name": name, "expired": False, "workflow_run": owners}
            self.api.artifacts.append(artifact | {"zip": _zipped(folder)})
        return job

    def execute(self, job, scratch, variables, secrets, inputs):
        clone = Repository(scratch / "clone")
        clone.git("fetch", "--depth=1", f"file://{self.api.origin}", inputs.get("checkout", job.sha))
        clone.git("checkout", "--detach", "FETCH_HEAD")
        clone.git("remote", "add", "origin", f"{self.api.url}/{REPOSITORY}")
        if inputs.get("persist_credentials"):
            clone.git("config", f"http.{self.api.url}/.extraheader", "AUTHORIZATION: basic eDp5")
        cache = scratch / "content-audit/content-audit/cache"
        if saved := next(filter(Path.exists, map(self.cache_of, (job.ref, "refs/heads/main"))), None):
            shutil.copytree(saved, cache, symlinks=True)
        files = {"GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary", "GITHUB_EVENT_PATH": "event.json"}
        variables |= {name: str(scratch / file) for name, file in files.items()}
        variables |= {"RUNNER_TEMP": str(scratch), "GITHUB_EVENT_NAME": job.event}
        flags = [f"--{name}={inputs[name]}" for name in ("comment", "since", "shard", "parts") if name in inputs]
        with mock.patch.dict(os.environ, variables | secrets):
            ran = clone.run("-C", inputs.get("root", "."), "github", inputs.get("command", "check"), *flags)
            job.outputs = dict(line.split("=", 1) for line in (scratch / "output").read_text().splitlines())
            reported = clone.run("github", "report", "--artifact-url", f"{self.api.url}/artifact")
        job.code, job.log = ran.code or reported.code, ran.out + ran.err + reported.out + reported.err
        job.summary = (scratch / "summary").read_text() if (scratch / "summary").exists() else ""
        assert "internal error" not in job.log, job.log
        if "artifact" in job.outputs:
            shutil.copytree(job.outputs["informe"], scratch / "artifacts" / job.outputs["artifact"])
        if "cache" in job.outputs:
            shutil.rmtree(self.cache_of(job.ref), ignore_errors=True)
            shutil.copytree(cache, self.cache_of(job.ref))

    def cache_of(self, ref):
        return self.folder / "caches" / ref

    def _merged(self, number, base, squash=False):
        head = self.api.pulls[number]["head"]["sha"]
        tree = self.api.git("merge-tree", "--write-tree", base, head)
        return self.api.git("commit-tree", tree, "-p", base, *(() if squash else ("-p", head)), "-m", f"Merge {number}")


def _zipped(folder):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for file in folder.rglob("*"):
            archive.write(file, file.relative_to(folder))
    return data.getvalue()
