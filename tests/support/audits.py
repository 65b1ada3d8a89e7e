"""A piece about a chair, and a scripted auditor for it."""

import re

from content_audit.site.checklist import bundled_checklist

PATH = "content/chair.md"
TITLE = "How to mend a wobbly chair"
HOOK = "This chair was on its way to the tip this morning."
CASE = "In March a neighbour brought in a beech chair with loose rails."
FILLER = "People have been sitting on things since the dawn of time."
PROMISE = "Scrape the old glue, spread the new and clamp it overnight."
CLOSE = "Next week comes the table that nobody could level."
PARAGRAPHS = (
    HOOK,
    "A chair wobbles because its joints have dried out, and hardly ever because a leg is short.",
    CASE,
    FILLER,
    "Label each rail with tape before you knock the frame apart, since they only look alike.",
    PROMISE,
    "Stand it on a flat floor while it dries, with a pile of books on the seat.",
    CLOSE,
)
BODY = "\n\n".join(PARAGRAPHS)
FIX = "Delete the sentence about the dawn of time."
ANALYSIS = "The piece opens on a concrete loss and then gives the repair in order. " * 4
EDITORIAL = bundled_checklist("editorial")

_QUOTES = {"title": [TITLE], "packaging": [TITLE], "opening": [HOOK], "ending": [CLOSE], "body": [PROMISE, CASE]}


def piece(body=BODY, title=TITLE, options=""):
    return f"---\ntitle: {title}\n{options}---\n\n{body}\n"


def true(evidence):
    return {"valor": True, "evidencia": evidence}


def false(evidence=f"«{FILLER}» adds nothing.", correction=FIX, **more):
    return {"valor": False, "evidencia": evidence, "correccion": correction, **more}


def document(points=None, profile="articulo", **changes):
    """Every point true, except that a change replaces a point's answer or, as None, removes it."""
    names = [point.id for point in EDITORIAL.required(profile)] if points is None else points
    answers = {name: true(_evidence(name, n)) for n, name in enumerate(names)} | changes
    return {
        "schema_version": "1.0",
        "pieza": {"id": "chair", "tipo": profile, "titulo": TITLE},
        "analisis": ANALYSIS,
        "checklist": {name: answer for name, answer in answers.items() if answer is not None},
        "mediciones": {},
    }


def auditor(content=None, title=None, **changes):
    """A step for `ModelServer` that answers whichever points the brief lists."""

    def answer(request):
        answered = document(asked(request), **changes)
        answered["pieza"] = {"contenido": content, "titulo": title} if content else {}
        return answered

    return answer


def asked(request):
    return re.findall(r"^- (\w+) \[(?:quote|seen)\]", request.prompt, re.MULTILINE)


def use(repo, server, settings="", **model):
    checklist = "" if "checklist" in settings else without_taste(repo)
    repo.configure(f'[audit]\ngenerator = "scripted"\n{checklist}\n{settings}\n{server.config(**model)}')


def without_taste(repo):
    """The setting for a checklist under which the chair's filler blocks."""
    repo.write("strict.toml", 'extends = "editorial"\n[profiles.articulo]\ntaste = []\n')
    return 'checklist = "strict.toml"'


def details(run):
    (judged,) = run.json["pieces"]
    return judged["gates"]["audit"]["details"]


def points(run):
    return {point["id"]: point for point in details(run)["points"]}


def _evidence(name, n):
    point = EDITORIAL.points.get(name)
    if point and point.evidence == "seen":
        return "I read it through and saw no such fault."
    choices = _QUOTES.get(point and point.about, PARAGRAPHS[4:7])
    return f"«{choices[n % len(choices)]}»"
