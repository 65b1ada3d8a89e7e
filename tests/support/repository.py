import contextlib
import io
import json
import os
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "content-audit.exe" if os.name == "nt" else "content-audit")

_PATH = f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"
_DOWNLOAD_SETTINGS = {name: os.environ[name] for name in os.environ if name.startswith(("HF_HUB_", "SSL_"))}
_FOR_WINDOWS = ("SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT", "OS", "TEMP", "TMP", "USERNAME")
_WINDOWS_SETTINGS = {name: os.environ[name] for name in _FOR_WINDOWS if os.name == "nt" and name in os.environ}


def clean_environment(home):
    windows = _WINDOWS_SETTINGS and _WINDOWS_SETTINGS | {"USERPROFILE": str(home), "LOCALAPPDATA": str(home / "Local")}
    return (
        _DOWNLOAD_SETTINGS
        | windows
        | {
            "PATH": _PATH,
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_AUTHOR_NAME": "writer",
            "GIT_AUTHOR_EMAIL": "writer@example.com",
            "GIT_COMMITTER_NAME": "writer",
            "GIT_COMMITTER_EMAIL": "writer@example.com",
        }
    )


@dataclass(frozen=True)
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)

    @property
    def pieces(self):
        return {piece["path"]: piece for piece in self.json["pieces"]}

    def findings(self, rule=None):
        found = [finding for piece in self.json["pieces"] for finding in piece["findings"]]
        return [finding for finding in found if rule in (None, finding["rule"])]


class Repository:
    def __init__(self, root, git=True):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)
        if git:
            self.git("init", "-b", "main")

    def write(self, path, data):
        target = self.root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def configure(self, text):
        self.write("content-audit.toml", 'include = ["content/**"]\n' + text)

    def git(self, *arguments):
        done = subprocess.run(["git", *map(str, arguments)], cwd=self.root, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, message="content"):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", message)

    def run(self, *arguments):
        """The command line, in this process."""
        from content_audit.cli.main import main

        out, err = io.StringIO(), io.StringIO()
        with contextlib.chdir(self.root), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = main([str(argument) for argument in arguments])
        assert "internal error" not in err.getvalue(), err.getvalue()
        return Run(code, out.getvalue(), err.getvalue())

    def check(self, *arguments):
        return self.run("check", *arguments, "--format", "json")

    def spawn(self, *arguments, **options):
        """The installed command, in a process of its own."""
        command = [COMMAND, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return Run(done.returncode, done.stdout, done.stderr)
