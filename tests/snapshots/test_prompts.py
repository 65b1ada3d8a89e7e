"""What models are sent. Stored answers are reused by their prompt, and audits are compared by their `exam`."""

import json
import re
from contextlib import ExitStack

from support.model_server import ModelServer

PIECES = {"en": "content/en/library-of-things.md", "es": "content/es/bombillas-del-local.md"}
ANALYSIS = "The piece opens on a concrete case and then gives its figures in order. " * 4
SOME_POINTS = "--points caso_concreto,sin_promesas_de_resultado"


def auditor(examples, language, objects=False, rewrites=False):
    """Answers the points that the prompt lists, each with a quotation of its own."""
    body = examples.read(PIECES[language]).split("---\n", 2)[2].strip()
    lines = [line for line in body.splitlines() if line[:1].isalpha() and len(line.split()) > 8]
    quotes = ["«" + " ".join(line.split()[:8]) + "»" for line in lines]

    def answer(request):
        quoted, seen = (re.findall(rf"^- (\w+) \[{kind}\]", request.prompt, re.M) for kind in ("quote", "seen"))
        checklist = {point: {"valor": True, "evidencia": quotes[n]} for n, point in enumerate(quoted)}
        checklist |= {point: {"valor": True, "evidencia": "I read it through and saw no such fault."} for point in seen}
        if objects:
            checklist["sin_promesas_de_resultado"] = {
                "valor": False,
                "evidencia": quotes[-1],
                "correccion": "Cut that sentence.",
            }
        piece = {"contenido": body.rpartition("\n\n")[0]} if rewrites else {}
        return {"schema_version": "1.0", "pieza": piece, "analisis": ANALYSIS, "checklist": checklist, "mediciones": {}}

    return answer


def sent(server):
    """Each request in full, except that a prompt that was sent before is not repeated."""
    assert server.requests
    parts, earlier = [], ""
    for request in server.requests:
        fields = {key: value for key, value in request.body.items() if key != "prompt"}
        prompt = request.body["prompt"]
        shown = prompt.replace(earlier, "[the first prompt]", 1) if earlier else prompt
        parts.append(f"=== request {request.number}: {json.dumps(fields, ensure_ascii=False)}\n{shown}\n")
        earlier = earlier or prompt
    return "\n".join(parts)


def test_audit(examples, snapshot, language):
    with ModelServer({"checklist": {}}, auditor(examples, language)) as server:
        examples.add_settings('[audit]\ngenerator = "one"\nmax_iter = 2\n' + server.config("one", model="first"))
        printed = examples.transcript(f"audit {PIECES[language]} --dry-run", f"audit {PIECES[language]}")
    snapshot("audit-model.txt", printed)
    snapshot("prompt-auditar.txt", sent(server))


def test_rewrite(examples, snapshot, language):
    with ModelServer(auditor(examples, language, rewrites=True), auditor(examples, language)) as server:
        examples.add_settings('[audit]\ngenerator = "one"\nmax_iter = 2\n' + server.config("one", model="first"))
        printed = examples.transcript(f"audit {PIECES[language]} --mode producir {SOME_POINTS}")
    snapshot("prompt-producir.txt", f"{sent(server)}\n{printed}")


def test_fact_judge(examples, snapshot, language):
    with ModelServer({"secciones": [], "veredicto": "PASA"}) as server:
        examples.add_settings('[facts]\njudge = "one"\nmax_iter = 2\n' + server.config("one", model="first"))
        printed = examples.transcript(f"check {PIECES[language]} --only facts")
    snapshot("prompt-fact-judge.txt", f"{sent(server)}\n{printed}")


def test_council(examples, snapshot, language):
    steps = {
        "first": auditor(examples, language),
        "second": auditor(examples, language, objects=True),
        "chair": {"summary": "The members agree on the case, and differ on whether the last paragraph is needed."},
    }
    with ExitStack() as stack:
        servers = {name: stack.enter_context(ModelServer(step)) for name, step in steps.items()}
        examples.add_settings(
            '[audit]\ngenerator = "council"\n'
            '[council]\nmembers = ["first", { model = "second", role = "devils-advocate" }]\nchair = "chair"\n'
            + "".join(server.config(name, model=f"{name}-model") for name, server in servers.items())
        )
        printed = examples.transcript(f"audit {PIECES[language]} {SOME_POINTS} --format json")
    assert re.search(r'"exam": "[0-9a-f]{32}"', printed)
    # A stored answer's key covers the endpoint, whose port changes.
    snapshot("council.txt", re.sub(r'"key": "[0-9a-f]{64}"', '"key": "KEY"', printed))
    for name, server in servers.items():
        snapshot(f"prompt-council-{name}.txt", sent(server))
