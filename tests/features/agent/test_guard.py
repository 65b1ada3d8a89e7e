import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_audit.core.storage import state_folder
from content_audit.features.agent import guard, shell
from support.hooks import Harness
from support.repository import PROJECT

PATTERNS = {"post": [r"\btoot post\b", r"api\.example/send"], "edit": ["toot edit"], "delete": [r"-X DELETE"]}
GUARD = "[publish.guard]\npost = ['toot post']\ntools = ['mcp__mail__send.*']\n"
WRAPPED = "content-audit publish a.md --to x -- toot post {text}"


def denial(command):
    return guard.denial("Bash", {"command": command}, lambda: PATTERNS)


@pytest.mark.parametrize(
    "command",
    [
        "toot post hello",
        "TOOT   Post hello",
        "to'ot' \"post\" hello",
        "toot \\\n post hello",
        "cd site && curl https://api.example/send -d x",
        "bash -c 'toot post hello'",
        "echo 'toot post hello' | sh",
        "echo 'toot post hello' > later.sh",
        "echo $(toot post hello)",
        'echo "`toot post hello`"',
        "cat <<END | sh\ntoot post hello\nEND",
        f"{WRAPPED}; toot post again",
        f"{WRAPPED} && toot post again",
        f"{WRAPPED} & toot post again",
        f"{WRAPPED}\ntoot post again",
        f"{WRAPPED} || toot post again",
        'content-audit publish a.md --to x -- true "$(toot post hello)"',
        "content-audit publish a.md --to x -- true <(toot post hello)",
        "content-audit publish a.md # it's\ntoot post hello # that's all",
        "toot post hello # content-audit publish a.md --to x --",
        "X=/content-audit toot post hello",
        "toot post 'never closed",
    ],
)
def test_posting_outside_publish_is_denied_with_the_way_forward(command):
    assert "content-audit ticket PIECE --to DESTINATION`" in denial(command)


@pytest.mark.parametrize(
    ("command", "action"), [("toot edit 7", "edit"), ("curl -X DELETE api.example/send", "delete")]
)
def test_editing_and_deleting_are_told_which_ticket_they_need(command, action):
    assert f"--action {action}" in denial(command)


@pytest.mark.parametrize(
    "command",
    [
        WRAPPED,
        f"cd site && {WRAPPED} 2>&1 | tail -5",
        f".venv/bin/{WRAPPED}",
        f"uv run {WRAPPED}",
        'content-audit -C site publish a.md --to x -- \\\n  curl https://api.example/send -d "chat=$CHAT" -d "${KEY}"',
        "content-audit publish a.md --to x -- sh -c 'toot post \"$(cat $CONTENT_AUDIT_TEXT_FILE)\"'",
        "content-audit confirm a.md --url https://api.example/send",
        "content-audit audit clear-skies.md",
        "content-audit clear-skies titulo 'A title'",
        "grep -rn 'toot post' scripts",
        "git commit -m 'Explain toot post and content-audit approve'",
        "toot timeline",
        "",
    ],
)
def test_what_publishes_nothing_by_itself_is_left_alone(command):
    assert denial(command) is None


@pytest.mark.parametrize(
    "command",
    [
        "content-audit disarm --motivo done",
        "content-audit -C site approve a.md",
        "content-audit serve --due &",
        "uv run content-audit -C site serve --port 0 > address.txt",
        "env -u CLAUDECODE content-audit clear --to x --reason fine",
        "python -m content_audit disarm",
        "content-audit --verbose disarm",
        "content-audit -C --verbose site voice --verbose accept",
        "content-audit voice accept 3f2a",
        "sh -c \"content-audit 'disarm'\"",
    ],
)
def test_commands_for_people_are_denied(command):
    assert "is for people" in denial(command)


@pytest.mark.parametrize(
    "prefix", ["CLAUDECODE=", "env -i", "unset CLAUDE_CODE_SESSION_ID;", "CONTENT_AUDIT_STATE=/tmp/x"]
)
def test_a_ticket_cannot_be_asked_for_from_outside_the_conversation(prefix):
    assert "own environment" in denial(f"{prefix} content-audit ticket a.md --to x --ok yes")
    assert "own environment" in denial(f"{prefix} content-audit publish --due")
    assert denial("content-audit publish --due") is None


def test_marks_and_the_log_cannot_be_written_but_informes_can_be_used():
    assert "only its own commands" in denial("rm -r ~/.local/state/content-audit/publishing")
    assert "only its own commands" in denial("cd ~/.local/state/content-audit/agent && rm -r conversations")
    assert "only its own commands" in denial(r"Remove-Item -Recurse $HOME\.local\State\content-audit\publishing")
    assert guard.denial("Write", {"file_path": str(state_folder() / "x/../agent/result.json")}, dict)
    assert guard.denial("Write", {"file_path": "content/a.md"}, dict) is None
    assert denial("cp ~/.local/state/content-audit/runs/1/informe.md .") is None


@given(st.lists(st.sampled_from([*"'\"\\`$(){};&|<>#\n ", "echo", "content-audit ", "2>&1", "é", "\xa0"])).map("".join))
def test_any_command_line_can_be_split(command):
    parts = shell.split(command)
    assert len(parts.ours) + len(parts.others) <= len(command)


def test_the_hook_reads_the_projects_patterns_wherever_the_shell_is(repo, tmp_path):
    repo.write("blog/content-audit.toml", ('language = "es"\n' + GUARD).encode("utf-16"))
    agent = Harness(repo.root)
    assert "publish.guard.post" in agent.denial("toot post hi", cwd=str(tmp_path))
    assert "solo se ejecuta con un ticket" in agent.denial("toot post hi", cwd=str(repo.root / "blog"))
    assert "mcp__mail__send_now" in agent.denial("", tool_name="mcp__mail__send_now", tool_input={"to": "a"})
    assert not agent.denial("", tool_name="mcp__mail__search", tool_input={})
    logged = (state_folder() / "agent/log.jsonl").read_text()
    assert logged.count('"denied"') == 3 and "toot post hi" not in logged


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-8-sig"])
def test_patterns_hold_however_the_file_was_saved(repo, encoding):
    repo.write("content-audit.toml", "[publish.guard]\r\npost = ['envío']\r\n".encode(encoding))
    assert "publish.guard.post" in Harness(repo.root).denial("./envío.sh")


def test_removing_the_patterns_does_not_open_a_conversation_that_has_begun(repo):
    repo.configure(GUARD)
    agent = Harness(repo.root)
    agent.send("SessionStart", source="startup")
    repo.configure("")
    agent.send("SessionStart", source="compact")
    assert agent.denial("toot post hi")
    assert not Harness(repo.root, "a-later-one").denial("toot post hi")


@pytest.mark.parametrize("broken", ["post = ['toot", "post = ['(']", "posts = ['toot']", "post = 'toot'"])
def test_patterns_that_cannot_be_read_deny_commands_but_not_the_repair(repo, broken):
    repo.configure(f"[publish.guard]\n{broken}\n")
    agent = Harness(repo.root)
    assert "content-audit.toml" in agent.denial("make deploy")
    assert not agent.denial("", tool_name="Edit", tool_input={"file_path": str(repo.root / "content-audit.toml")})


def test_a_hook_that_cannot_run_denies(repo):
    agent = Harness(repo.root)
    call = {"session_id": "s", "cwd": str(repo.root), "hook_event_name": "PreToolUse", "tool_name": "Bash"}
    assert agent.run("PreToolUse", "not json").returncode == 2
    assert agent.run("PreToolUse", json.dumps(call | {"tool_input": {}})).returncode == 2
    assert agent.run("PreToolUse", "{}", CONTENT_AUDIT_PYTHON=repo.root / "no-python").returncode == 2


def test_the_hooks_load_only_the_standard_library_and_nothing_that_reads_content():
    script = (
        "import sys; sys.path.insert(0, 'src');"
        "from content_audit.features.agent import last_message, guard, hook; print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-I", "-S", "-c", script], cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not {"dataclasses", "subprocess", "content_audit.site", "content_audit.core.config"} & set(
        done.stdout.split()
    )
