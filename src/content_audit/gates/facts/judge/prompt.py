"""What the judge is told. It gets the whole dossier, no tools and nobody else's opinion."""

import json
from collections.abc import Sequence

from content_audit.core.messages import language_name
from content_audit.core.records import Json, to_json
from content_audit.formats.document import GAP, Block
from content_audit.gates.facts.judge.answer import COMMISSION, schema
from content_audit.gates.facts.judge.doubts import listed
from content_audit.gates.facts.judge.input import JudgeInput
from content_audit.llm.prompt import Brief, fence

_INSTRUCTIONS = """\
You check a piece of writing against its dossier before it is published. The dossier is the only evidence. Use \
nothing that you know or remember: a true statement that the dossier does not hold has no source.

Go through every section and list each claim in it. A claim is a statement about the world that could be checked: \
what someone is, did, offers, said or measured, with or without a figure. Questions, advice, instructions, \
transitions, statements about the piece itself and `[FALTA DATO]` are not claims. List every section under its id, \
with no claims if it has none.

For each claim give:
- `texto`: its words, copied from that section. Take the shortest stretch that states it, with its figure and its \
hedge. When a sentence draws on two points, list each part apart.
- `punto`: the id of the point that supports it, or of the nearest one; "" when there is none. A supporting point \
holds every name, date and figure in `texto`, in its quote, its speaker or its date.
- `motivo`: one sentence on what the point says or lacks. Propose no wording, and cite no link and no source from \
outside the dossier. Put between quotation marks only words of the piece or the dossier.
- `atribucion`: for AUTORREPORTADO, the words of that section that put the claim down to its source, such as \
"according to Acme". Otherwise, and when the piece does not attribute it, "".
- `estado`, one of:
  - VERIFICADO: the quote says so, in whatever words or language. Never with a `self_reported` point. A \
`third_party` point does not verify what the piece gives as a vendor's own word.
  - AUTORREPORTADO: the point is the source speaking of itself (`self_reported`), and the claim says no more than it.
  - INTERPRETACIÓN: the author's own reading or opinion, framed as such, which promises nothing and adds no fact.
  - SIN FUENTE: no point holds it, or it says more than the quote: a hedge dropped, a "some" made "all", a cause, \
a comparison or a promise added, a direction reversed.

`veredicto` is BLOQUEA if any claim is SIN FUENTE, and PASA otherwise.

Code has already compared the figures with the dossier, and you get the result. That a number is in a point does \
not make its sentence true: judge what the sentence says. `number_only` means that code found the \
number and could not tell that it is about the same thing. A figure marked `own` is the writer's own and a person \
reviews it, so leave it out and judge the rest of its sentence.
"""
_DOUBTS = """
Code also lists its doubts: figures that it could not trace. Answer each in `dudas`, with its id as `duda`, a \
`motivo` of one sentence, "" in the keys that do not apply, and one `resolucion`:
- CÁLCULO: the figure follows from the dossier. `punto` has the ids of the points used, between commas, and \
`calculo` the sum, such as "18 * 600" or "(10 - 8) / 8 * 100": at most four numbers, with a decimal point and no \
other separator, each from those points, from the sentence or the two before it, or a constant such as 12 or 100. \
Code works it out again.
- ATRIBUCIÓN: the piece does credit the source. `atribucion` has the words of that section that do.
- NO AFIRMA: the number claims nothing about the world: a tip, an invented example, the author's own life or a \
figure of speech. Then leave it out of the claims.
- SE MANTIENE: none of these. When in doubt, say this.
"""
_COMMISSION = f"""\
The author asked for this text with the commission below. It is no evidence, but the author answers for it: a claim \
that no point holds and that the commission does is SIN FUENTE with `punto` "{COMMISSION}"."""
_PREFIXES = {"heading": "# ", "item": "- ", "alt": "(image) "}
_TOKENS_PER_CHARACTER = 0.6


def brief_for(case: JudgeInput, *, confidential: bool) -> Brief:
    piece, dossier = case.code_checks.piece, case.evidence.dossier
    texts = {name: _prose(section.blocks) for name, section in case.sections.items()}
    points = [{key: value for key, value in to_json(point).items() if key != "note"} for point in dossier.points]
    whole_dossier = {"points": points, "aliases": to_json(case.evidence.aliases)}
    material = (
        fence("dossier", _json(whole_dossier)),
        *([_COMMISSION, fence("commission", case.commission)] if case.commission else []),
        *(fence(f"section {name}", f"[{case.sections[name].title}]\n{text}") for name, text in texts.items()),
        fence("figures compared by code", _json([entry for name in texts for entry in _figures(case, name)])),
        *([fence("doubts of code", _json(list(listed(case))))] if case.doubts else []),
        f"The sections are {', '.join(texts)}. The first line of each, in square brackets, is only its label. "
        f"Write each `motivo` in {language_name()}.",
    )
    return Brief(
        task="facts",
        piece_id=piece.id,
        digest=piece.digest,
        confidential=confidential,
        instructions=_INSTRUCTIONS + (_DOUBTS if case.doubts else ""),
        material="\n\n".join(material),
        schema=schema(with_doubts=bool(case.doubts)),
        keyed_schema=schema(list(texts), with_doubts=bool(case.doubts)),
        expected_tokens=300 + 60 * len(case.doubts) + int(sum(map(len, texts.values())) * _TOKENS_PER_CHARACTER),
    )


def _prose(blocks: Sequence[Block]) -> str:
    """One block a line, and the cells of a row on one."""
    lines: list[str] = []
    row = None
    for block in blocks:
        text, line = block.text.replace(GAP, "[…]"), block.source.line_of(block.offsets[0])
        if block.kind == "cell" and line == row:
            lines[-1] += f" | {text}"
        else:
            lines.append(("> " if block.quoted else "") + _PREFIXES.get(block.kind, "") + text)
        row = line if block.kind == "cell" else None
    return "\n".join(lines)


def _figures(case: JudgeInput, section: str) -> list[Json]:
    entries = map(case.code_checks.figure_entry, case.figures_of(section))
    shown = ("text", "state", "point", "sum")
    return [{"section": section} | {key: value for key, value in entry.items() if key in shown} for entry in entries]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1)
