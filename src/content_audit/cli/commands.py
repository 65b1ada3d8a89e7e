"""The commands, in the order of `--help`. Each is the module of the same name in this package."""

GROUPS = {
    "For writers": {
        "check": "Run the gates on changed, staged, named or all pieces",
        "audit": "Audit one piece, or one aspect of it, and seal the result",
        "duplicates": "Compare pieces, or a topic, with what is published",
        "explain": "Say what a rule looks for, and why",
        "init": "Set up a repository: configuration, hook and workflows",
    },
    "Pieces": {
        "register": "Write or update a piece and its manifest",
        "dossier": "Add a point to a piece's dossier, from a page, a PDF or a file",
        "measure": "Measure a piece's video, record the result and export timeline markers",
        "history": "Show, run by run, how many corrections remain",
        "voice": "Report how much of each first draft survived editing",
    },
    "Seals and releases": {
        "verify": "Verify an informe, or that every piece of a release is sealed",
        "approve": "Clear a piece's reviews with your own key",
        "keygen": "Make a key pair",
        "adopt": "Record an existing archive as adopted, not audited",
        "seals": "Keep seals in git, or fetch them",
        "merge": "Join the parts of `check --shard` into one informe",
    },
    "Publishing and agents": {
        "ticket": "Ask for a ticket to publish a piece",
        "publish": "Send a piece, or all that is due, given a passing seal and a ticket",
        "agenda": "List what is blocked, what awaits an ok, what is scheduled and what was sent",
        "serve": "Open the panel, where a person reads posts and gives the ok (for people)",
        "confirm": "Check that a published page or feed shows the sealed text, whole and once",
        "incident": "Report a bad publication, and freeze the green reason that let it through",
        "clear": "Lift a freeze, or the stop after a duplicate (for people; it is logged)",
        "status": "Show agents' locks, live tickets and whatever stops publishing",
        "disarm": "Open an agent's lock by hand (for people; it is logged)",
    },
    "Editors and other agents": {
        "lsp": "Show findings in an editor as you type (a language server)",
        "mcp": "Offer the gate's tools to any agent (an MCP server)",
    },
    "Models": {
        "validate": "Check a generator's audit document; never seals",
        "calibrate": "Measure a model as an auditor on pieces with planted faults",
        "route": "Explain the choice of model, or record an outcome",
    },
    "Set-up": {
        "replay": "Show which of the repository's recent commits would have been stopped",
        "doctor": "Test a set-up, and name what would let a piece through",
        "hook": "What the pre-commit hook runs",
        "github": "What the GitHub Action runs",
    },
}

COMMANDS = {name: summary for group in GROUPS.values() for name, summary in group.items()}
ALIASES = {"run": "audit", "informe": "validate", "registrar": "register", "historial": "history"}


def overview() -> str:
    lines = ["usage: content-audit [-C DIR] [--verbose] COMMAND …", "       content-audit PIECE [ASPECT [MATERIAL]]"]
    for title, group in GROUPS.items():
        lines += ["", f"{title}:", *(f"  {name:<11} {summary}" for name, summary in group.items())]
    closing = "Exit codes: 0 pass, 1 blocked, 2 error, 3 review. `content-audit COMMAND --help` says more."
    return "\n".join([*lines, "", closing])
