"""The real action.yml and workflows under `act`, with stand-ins for the actions that need github.com."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from support.github_site import Hub
from support.namespace import require_loopback_only
from support.programs import need
from support.repository import COMMAND, PROJECT

_STAND_INS = Path(__file__).with_name("stand_ins")
_USES = re.compile(r"uses: ([\w-]+/([\w-]+))[\w/]*@(\w+)")
_BUILD = 'hugo --quiet --destination "$SITE"'


class ActHub(Hub):
    """Make it inside `loopback_only()`."""

    def execute(self, job, scratch, variables, secrets, inputs):
        require_loopback_only()
        workflow = scratch / "workspace/.github/workflows" / job.workflow
        workflow.parent.mkdir(parents=True)
        text = (PROJECT / "workflows" / job.workflow).read_text()
        text = re.sub(r'echo "Replace .* build the site .*', inputs.get("build", _BUILD), text)
        text = re.sub(r'echo "Replace .* publish .*', 'find "$SITE" -type f -printf "published %P\\\\n"', text)
        extras = "semantic: true\n          extras: bedrock\n          key: "
        workflow.write_text(text.replace("key: ", extras) if "semantic" in inputs else text)
        action = scratch / "action"
        action.mkdir()
        for name in ("action.yml", "constraints.txt"):
            shutil.copy(PROJECT / name, action)
        uses = set(_USES.findall(text + (action / "action.yml").read_text()))
        local = {f"{full}@{ref}": action if name == "content-audit" else _STAND_INS / name for full, name, ref in uses}
        variables |= {
            "STAND_IN_ORIGIN": self.api.origin,
            "STAND_IN_SHA": job.sha,
            "STAND_IN_ARTIFACTS": scratch / "artifacts",
            "STAND_IN_CACHES": self.folder / "caches",
            "STAND_IN_PROGRAM": COMMAND,
        }
        command = [need("act"), job.event, "-W", workflow, "-e", scratch / "event.json", "--json", "--no-skip-checkout"]
        command += ["-P", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-", "--no-cache-server"]
        command += ["--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1", "--concurrent-jobs", "1"]
        for flag, values in (("--env", variables), ("-s", secrets), ("--local-repository", local)):
            command += [word for name, value in values.items() for word in (flag, f"{name}={value}")]
        clean = {"HOME": str(scratch / "home"), "PATH": os.environ["PATH"], "ACT_DISABLE_VERSION_CHECK": "1"}
        done = subprocess.run(
            command, cwd=scratch / "workspace", env=clean, capture_output=True, text=True, timeout=300
        )
        entries = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        # The folder that act starts in is no clone, and it says so at every step.
        said = [entry["msg"].rstrip() for entry in entries if not re.search("git (repository|revision)", entry["msg"])]
        job.code, job.log = done.returncode, "\n".join(said) or done.stderr
        job.outputs = {entry["name"]: entry["arg"] for entry in entries if entry.get("command") == "set-output"}
        job.summary = "".join(entry["content"] for entry in entries if entry.get("command") == "summary")
        assert "internal error" not in job.log, job.log
