"""The MCP server, through the SDK's own client."""

import asyncio
import json
import os

from mcp import Client, StdioServerParameters

from support import audits, episodes
from support.page_server import serving
from support.posts import BANNED, post
from support.repository import COMMAND, PROJECT
from support.sources import PAGE, QUOTE, VERIFYING


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **given):
        answer = await self.client.call_tool(tool, given)
        assert not answer.is_error, answer.content
        return answer.structured_content

    async def refusal(self, tool, **given):
        answer = await self.client.call_tool(tool, given)
        assert answer.is_error, answer.structured_content
        return answer.content[0].text


def as_agent(repo, work):
    """Starts the server as the Claude Code plugin says to."""
    (offered,) = json.loads((PROJECT / ".claude-plugin/plugin.json").read_text())["mcpServers"].values()
    assert offered["command"] == COMMAND.name
    program = StdioServerParameters(command=str(COMMAND), args=offered["args"], cwd=repo.root, env=dict(os.environ))

    async def run():
        async with Client(program) as client:
            await work(Agent(client))

    asyncio.run(run())


def test_an_agent_takes_a_topic_to_a_sealed_informe(repo, server):
    audits.use(repo, server, BANNED)
    repo.write("content/bread.md", post("bread").replace("Nota bread", "How to bake sourdough bread at home"))
    repo.commit()

    async def work(agent):
        tools = {tool.name: tool for tool in (await agent.client.list_tools()).tools}
        assert all(tool.output_schema and tool.description for tool in tools.values())
        assert not [name for name in tools for word in ("approve", "ticket", "publish", "disarm") if word in name]
        assert not {"generator", "endpoint", "max_iter", "key"} & tools["audit"].input_schema["properties"].keys()

        taken = await agent.call("check_topic", topic="How to bake sourdough bread at home")
        assert taken["matches"][0]["path"] == "content/bread.md"
        assert (await agent.call("check_topic", topic=audits.TITLE))["state"] == "NEW"

        draft = await agent.call("check_text", path=audits.PATH, text=audits.piece() + "\nPura sinergia.\n")
        assert draft["verdict"] == "blocked"
        rule = draft["pieces"][0]["findings"][0]["rule"]
        assert (await agent.call("explain", rule=rule))["id"] == "banned-word"
        assert not server.requests

        repo.write(audits.PATH, audits.piece())
        assert "titulo" in [aspect["name"] for aspect in (await agent.call("list_aspects", piece="chair"))["result"]]
        trial = await agent.call("audit", piece="chair", aspect="titulo", material=audits.TITLE)
        assert repo.run("verify", trial["informe"]).code == 1

        sealed = await agent.call("check")
        assert sealed["verdict"] == "pass"
        assert server.requests
        assert repo.run("verify", sealed["informe"]).code == 0
        assert (await agent.call("history", piece=audits.PATH))["runs"][-1]["verdict"] == "pass"

    as_agent(repo, work)


def test_an_agent_builds_a_dossier_from_true_quotes_only(repo):
    repo.configure(VERIFYING)
    repo.write("content/a.md", "There is news.\n")

    async def work(agent):
        source = f"{web.url}/launch"
        invented = await agent.call("dossier_add", piece="a", source=source, quote="Our new parser is 40% faster.")
        assert (invented["state"], (repo.root / "content/a.dossier.yml").exists()) == ("absent", False)
        assert "up to 40" in invented["nearest"]

        added = await agent.call("dossier_add", piece="a", source=source, quote=QUOTE)
        assert (added["state"], added["points"][0]["date"]) == ("added", "2026-09-01")
        assert QUOTE in repo.read("content/a.dossier.yml")

    with serving() as web:
        web.pages["/launch"] = PAGE
        as_agent(repo, work)


def test_it_reads_nothing_outside_the_root(repo, server, outside):
    audits.use(repo, server)
    secret = outside("secret.md", "The secret plan.")
    repo.write(audits.PATH, audits.piece())
    (repo.root / "content/link.md").symlink_to(secret)
    repo.write("content/cites.md", post("cites"))
    repo.write("content/cites.dossier.yml", "points:\n  - {id: a, quote: The plan., url: ../../desk/secret.md}\n")
    episodes.episode(repo, f"video: {outside('film.mp4', b'film')}\n")
    calls = [
        ("check", {"pieces": [str(secret)]}),
        ("check", {"pieces": ["content"]}),
        ("check_text", {"path": "../desk/new.md", "text": "Hi."}),
        ("check_text", {"path": "content/n.md", "text": "---\naudit:\n  context: [../../desk/secret.md]\n---\nHi."}),
        ("audit", {"piece": "content/link.md"}),
        ("audit", {"piece": audits.PATH, "material": "../desk/secret.md"}),
        ("audit", {"piece": audits.PATH, "aspect": "miniatura", "material": str(secret)}),
        ("technical_control", {"piece": episodes.PATH}),
        ("dossier_add", {"piece": audits.PATH, "source": str(secret), "quote": "The plan."}),
        ("dossier_add", {"piece": audits.PATH, "source": "content/link.md"}),
        ("check", {"pieces": ["content/cites.md"]}),
    ]

    async def work(agent):
        for tool, given in calls:
            assert "outside the root" in await agent.refusal(tool, **given), (tool, given)
        assert "banned-word" in await agent.refusal("explain", rule="baned-word")

    as_agent(repo, work)
    assert not server.requests


def test_an_editors_routine_on_a_video(repo, tmp_path):
    repo.configure(BANNED)
    sound = "aevalsrc='0.2*sin(2*PI*440*t)*(1-between(t,2,6))':d=8"
    video = episodes.generate(tmp_path / "ep.mp4", "testsrc2=d=8:s=160x90:r=10", sound)
    episodes.episode(repo, "video: ep.mp4\ntranscript: ep.srt\n", video)
    repo.write("content/ep.srt", episodes.srt((0, 2, "Welcome to the bench."), (6, 8, "Pura sinergia.")))
    repo.commit()

    async def work(agent):
        found = await agent.call("find_pauses", piece="ep")
        assert [(round(one["start_s"]), round(one["end_s"])) for one in found["silences"]] == [(2, 6)]
        assert [(one["start_s"], one["said_after"]) for one in found["pauses"]] == [(2, "Pura sinergia.")]

        control = await agent.call("technical_control", piece="ep")
        assert control["footage"]["picture"]["width"] == 160
        assert {"long-silence", "video-resolution"} <= {finding["rule"] for finding in control["findings"]}

        (fault,) = (await agent.call("transcript_faults", piece="ep"))["result"]
        assert (fault["rule"], fault["time_s"]) == ("banned-word", 6)
        markers = await agent.call("timeline_markers", piece="ep")
        assert markers["markers"] == 2
        assert "01:00:06:00" in markers["text"]

    as_agent(repo, work)
    assert repo.git("status", "--porcelain") == ""
