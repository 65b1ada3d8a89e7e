"""The rules of the facts gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

_ADD_OR_OWN = Text(
    "Add a point that says it, or remove it. If you measured it or worked it out, mark it: `<!-- audit-own: how -->`.",
    "Añade un punto que lo diga, o quítalo. Si lo has medido o calculado tú, márcalo: `<!-- audit-own: cómo -->`.",
)

UNSOURCED_FIGURE = Rule(
    "unsourced-figure",
    "facts",
    "block",
    Text("A figure or date that no point holds", "Una cifra o fecha que ningún punto contiene"),
    Text(
        "Every amount and date in the prose must come from the dossier, in any spelling and in either language. "
        "Step numbers, list counts, versions and code are not claims. A worded estimate that is said of no source "
        "(`half of them`) is only advice. Mark a figure of your own with `<!-- audit-own: reason -->`.",
        "Toda cantidad o fecha del texto debe salir del dossier, con cualquier grafía y en cualquiera de los dos "
        "idiomas. Los números de paso, los recuentos de listas, las versiones y el código no son afirmaciones. Una "
        "estimación en palabras que no se dice de ninguna fuente (`la mitad de ellos`) es solo un consejo. Marca una "
        "cifra propia con `<!-- audit-own: motivo -->`.",
    ),
    Text("No point in the dossier says “{figure}”.", "Ningún punto del dossier dice «{figure}»."),
    _ADD_OR_OWN,
)
CHANGED_FIGURE = Rule(
    "changed-figure",
    "facts",
    "block",
    Text("A figure or date that differs from its point", "Una cifra o fecha distinta de la de su punto"),
    Text(
        "The dossier has a figure for this subject, and it is another: a different value, scale, unit, currency or "
        "period. A Spanish `billón` is a thousand English billions.",
        "El dossier tiene una cifra para este asunto, y es otra: cambia el valor, la escala, la unidad, la moneda o "
        "el periodo. Un `billion` inglés son mil millones, no un billón.",
    ),
    Text(
        "The piece says “{figure}”, but point {point} says “{source}”.",
        "La pieza dice «{figure}», pero el punto {point} dice «{source}».",
    ),
    Text(
        "Give the point's figure, or add the point that yours comes from. If you measured it or worked it out, mark "
        "it: `<!-- audit-own: how -->`.",
        "Da la cifra del punto, o añade el punto del que sale la tuya. Si la has medido o calculado tú, márcala: "
        "`<!-- audit-own: cómo -->`.",
    ),
)
UNMARKED_ROUNDING = Rule(
    "unmarked-rounding",
    "facts",
    "block",
    Text("A rounded figure that passes for exact", "Una cifra redondeada que pasa por exacta"),
    Text(
        "Rounding is fine when the reader is told: `about`, `nearly`, `more than`. A figure such as `2.5 million` "
        "shows by its form that it is rounded.",
        "Se puede redondear si se avisa: `unos`, `casi`, `más de`. Una cifra como `2,5 millones` ya muestra por su "
        "forma que está redondeada.",
    ),
    Text(
        "“{figure}” rounds the “{source}” of point {point} without saying so.",
        "«{figure}» redondea el «{source}» del punto {point} sin avisar.",
    ),
    Text("Give the exact figure, or put “about” before yours.", "Da la cifra exacta, o antepón «cerca de» a la tuya."),
)
DROPPED_HEDGE = Rule(
    "dropped-hedge",
    "facts",
    "block",
    Text("A figure without the hedge of its source", "Una cifra sin el matiz de su fuente"),
    Text(
        "`Up to 40%` is not `40%`. A limit, a minimum, an estimate or the end of a range must stay one.",
        "`Hasta un 40 %` no es `un 40 %`. Un tope, un mínimo, una estimación o el extremo de un rango deben seguir "
        "siéndolo.",
    ),
    Text(
        "Point {point} qualifies “{figure}” with “{hedge}”, and the piece does not.",
        "El punto {point} matiza «{figure}» con «{hedge}», y la pieza no.",
    ),
    Text("Keep “{hedge}”, or words that mean the same.", "Conserva «{hedge}», o palabras que digan lo mismo."),
)
OTHER_SUBJECT = Rule(
    "other-subject",
    "facts",
    "block",
    Text("A figure that the dossier gives for something else", "Una cifra que el dossier da para otra cosa"),
    Text(
        "The number is in the dossier, but the sentence names another source, counts another thing or repeats the "
        "words around another figure. Where the wording leaves room for doubt, it is a review.",
        "El número está en el dossier, pero la frase nombra otra fuente, cuenta otra cosa o repite las palabras que "
        "rodean a otra cifra. Si la redacción deja lugar a dudas, es una revisión.",
    ),
    Text(
        "“{figure}” is in point {point}, which seems to be about something else.",
        "«{figure}» está en el punto {point}, que parece hablar de otra cosa.",
    ),
    Text(
        "Give this subject's own figure. If it is the same subject, name it as the point does.",
        "Da la cifra de este asunto. Si el asunto es el mismo, nómbralo como lo hace el punto.",
    ),
)
UNATTRIBUTED = Rule(
    "unattributed-self-report",
    "facts",
    "block",
    Text("What a source says of itself, given as fact", "Lo que una fuente dice de sí misma, dado como un hecho"),
    Text(
        "A `self_reported` point is the speaker's own word, so the sentence must say whose it is: `according to "
        "Acme`, `the company says`. For a list, a table or a block quotation, the line that introduces it will do.",
        "Un punto `self_reported` es la palabra de quien habla, así que la frase debe decir de quién es: `según "
        "Acme`, `la empresa afirma`. En una lista, una tabla o una cita en bloque basta con la línea que la presenta.",
    ),
    Text(
        "“{figure}” is what {speaker} says of itself (point {point}), and the piece does not say so.",
        "«{figure}» es lo que {speaker} dice de sí (punto {point}), y la pieza no lo indica.",
    ),
    Text(
        "Attribute it in the same sentence: “according to {speaker}”.",
        "Atribúyelo en la misma frase: «según {speaker}».",
    ),
)
UNSOURCED_QUOTATION = Rule(
    "unsourced-quotation",
    "facts",
    "block",
    Text("A quotation that is not in the dossier word for word", "Una cita que no está literalmente en el dossier"),
    Text(
        "Words in quotation marks or in a block quotation that are put down to someone, or that closely follow a "
        "point, must be that point's own. Case, accents and punctuation may differ, and `[…]` marks a cut.",
        "Las palabras entrecomilladas o citadas en bloque que se atribuyen a alguien, o que siguen de cerca un punto, "
        "deben ser las de ese punto. Pueden variar mayúsculas, tildes y puntuación, y `[…]` marca un corte.",
    ),
    Text("No point has the words “{quotation}”.", "Ningún punto contiene las palabras «{quotation}»."),
    Text(
        "Copy the words from the point, add the point that has them, or paraphrase without quotation marks.",
        "Copia las palabras del punto, añade el punto que las contiene, o parafrasea sin comillas.",
    ),
)
MISATTRIBUTED_QUOTATION = Rule(
    "misattributed-quotation",
    "facts",
    "block",
    Text("A quotation put down to the wrong source", "Una cita atribuida a otra fuente"),
    Text(
        "The words are in the dossier, but their point has another speaker than the one that the piece names.",
        "Las palabras están en el dossier, pero su punto tiene otro `speaker` que el que nombra la pieza.",
    ),
    Text("These words are {speaker}'s (point {point}).", "Estas palabras son de {speaker} (punto {point})."),
    Text("Name {speaker} as their source.", "Nombra a {speaker} como su fuente."),
)
TRANSLATED_QUOTATION = Rule(
    "translated-quotation",
    "facts",
    "advice",
    Text("A quotation whose point is in the other language", "Una cita cuyo punto está en el otro idioma"),
    Text(
        "Code cannot compare a translation word for word. It is advice when half of its words are recognised in the "
        "point, and a review otherwise. A point that holds the translation settles it.",
        "El código no puede cotejar una traducción palabra por palabra. Es un consejo si la mitad de sus palabras se "
        "reconocen en el punto, y una revisión si no. Un punto que contenga la traducción lo resuelve.",
    ),
    Text(
        "This quotation may translate point {point}, which code cannot confirm.",
        "Esta cita puede ser una traducción del punto {point}, y el código no puede confirmarlo.",
    ),
    Text(
        "Check the translation and add it to the dossier as a point, or paraphrase without quotation marks.",
        "Revisa la traducción y añádela al dossier como un punto, o parafrasea sin comillas.",
    ),
)
UNSOURCED_LINK = Rule(
    "unsourced-link",
    "facts",
    "block",
    Text("A source link that is not in the dossier", "Un enlace a una fuente que no está en el dossier"),
    Text(
        "A link is a source when its sentence has a figure, credits someone or speaks of a study, or when it leads to "
        "a site that the dossier uses. It must then be a point's `url`. Other outside links are advice; home pages, "
        "invitations and `facts.links` need no point.",
        "Un enlace es una fuente si su frase tiene una cifra, cita a alguien o habla de un estudio, o si lleva a un "
        "sitio que el dossier usa. Entonces debe ser la `url` de un punto. Los demás enlaces externos son un consejo; "
        "las portadas, las invitaciones y `facts.links` no necesitan punto.",
    ),
    Text("No point has the address {url}.", "Ningún punto tiene la dirección {url}."),
    Text(
        "Link to the point's `url` or add a point for this page. If it is no source, list it in `facts.links`.",
        "Enlaza la `url` del punto o añade un punto para esta página. Si no es una fuente, ponla en `facts.links`.",
    ),
)
UNKNOWN_NAME = Rule(
    "unknown-name",
    "facts",
    "advice",
    Text("A name that the dossier does not mention", "Un nombre que el dossier no menciona"),
    Text(
        "An invented name reads as well as a real one. Names are spelled in too many ways to stop a piece for one. "
        "List other spellings under `aliases`, in the dossier or in `[facts]`, and your own names in `facts.names`.",
        "Un nombre inventado se lee igual de bien que uno real. Los nombres se escriben de demasiadas formas para "
        "detener una pieza por uno. Anota otras grafías en `aliases`, en el dossier o en `[facts]`, y tus propios "
        "nombres en `facts.names`.",
    ),
    Text("The dossier does not mention “{name}”.", "El dossier no menciona «{name}»."),
    Text(
        "Check the name. If it is right, add it to a point, to `aliases` or to `facts.names`.",
        "Comprueba el nombre. Si es correcto, añádelo a un punto, a `aliases` o a `facts.names`.",
    ),
)
OWN_FIGURE = Rule(
    "own-figure",
    "facts",
    "review",
    Text("A figure that rests on the writer's word", "Una cifra que descansa en la palabra de quien escribe"),
    Text(
        "`<!-- audit-own: reason -->` covers the figures on its line or, on a line of its own, those of the next "
        "block. `<!-- audit-own 40%: reason -->` covers that figure only. A person decides whether the reason holds.",
        "`<!-- audit-own: motivo -->` cubre las cifras de su línea o, si va solo, las del bloque siguiente. "
        "`<!-- audit-own 40 %: motivo -->` cubre solo esa cifra. Una persona decide si el motivo es válido.",
    ),
    Text("“{figure}” is the writer's own figure: {reason}", "«{figure}» es una cifra propia: {reason}"),
    Text(
        "Ask an approver to accept it, or add its source to the dossier.",
        "Pide a quien aprueba que la acepte, o añade su fuente al dossier.",
    ),
)
IDLE_OWN_MARK = Rule(
    "idle-own-mark",
    "facts",
    "advice",
    Text("An `audit-own` comment that does nothing", "Un comentario `audit-own` que no hace nada"),
    Text(
        "The comment has no reason, or covers no figure that lacks a point.",
        "El comentario no da un motivo, o no cubre ninguna cifra que carezca de punto.",
    ),
    Text("This `audit-own` comment marks no figure.", "Este comentario `audit-own` no marca ninguna cifra."),
    Text(
        "Write `<!-- audit-own: reason -->` on the figure's line, or remove the comment.",
        "Escribe `<!-- audit-own: motivo -->` en la línea de la cifra, o quita el comentario.",
    ),
)
UNSOURCED_CLAIM = Rule(
    "unsourced-claim",
    "facts",
    "block",
    Text("A claim that the judge found SIN FUENTE", "Una afirmación que el juez halló SIN FUENTE"),
    Text(
        "The model named in `facts.judge` read the piece beside the whole dossier, and found this claim absent from "
        "it or larger than its quote. A claim whose figure is marked as the writer's own is a review.",
        "El modelo que nombra `facts.judge` leyó la pieza junto al dossier entero, y halló que esta afirmación no "
        "está en él o dice más que su cita. Si su cifra está marcada como propia, es una revisión.",
    ),
    Text("SIN FUENTE: “{claim}”. {reason}", "SIN FUENTE: «{claim}». {reason}"),
    Text(
        "Say only what the point says, add a point that supports it, or remove the claim.",
        "Di solo lo que dice el punto, añade un punto que lo respalde, o quita la afirmación.",
    ),
)
