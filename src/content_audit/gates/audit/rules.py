"""The rules of the audit gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

POINT_FALSE = Rule(
    "point-false",
    "audit",
    "block",
    summary=Text("A required point of the checklist is false", "Un punto obligatorio de la lista es falso"),
    why=Text(
        "The piece's profile requires the point, and the auditor or a measurement found it false. Make the "
        "correction, or give your reason under `audit.waive` in the front matter so that a person decides. "
        "`audit.severity` sets how much a false weighs when only a model decided it.",
        "El perfil de la pieza exige el punto, y el auditor o una medición lo dan por falso. Haz la corrección, o "
        "da tu motivo en `audit.waive`, en el front matter, para que decida una persona. `audit.severity` fija "
        "cuánto pesa un falso que solo decidió un modelo.",
    ),
    message=Text("{point}: {reason} {evidence}", "{point}: {reason} {evidence}"),
    fix=Text("{correction}", "{correction}"),
)

LATE_OBJECTION = Rule(
    "late-objection",
    "audit",
    "advice",
    summary=Text("A new objection to text that has not changed", "Una objeción nueva a un texto que no ha cambiado"),
    why=Text(
        "A model does not give the same answer twice. So that correcting a piece comes to an end, an objection to "
        "text that an earlier audit accepted, or that was already published, is advice.",
        "Un modelo no responde dos veces lo mismo. Para que corregir una pieza tenga fin, una objeción a un texto "
        "que ya aceptó una auditoría anterior, o que ya estaba publicado, es un consejo.",
    ),
    message=Text(
        "{point}: {reason} {evidence} (This text has not changed, so it is only advice.)",
        "{point}: {reason} {evidence} (Este texto no ha cambiado, así que es solo un consejo.)",
    ),
    fix=Text("{correction}", "{correction}"),
)

POINT_WAIVED = Rule(
    "point-waived",
    "audit",
    "review",
    summary=Text("The piece waives a required point", "La pieza pide eximirse de un punto obligatorio"),
    why=Text(
        "`audit.waive` in the front matter hands a point to a person, with the writer's reason. It is advice when "
        "the point holds anyway. It does not lift a block of the duplicates or facts gates.",
        "`audit.waive`, en el front matter, deja un punto en manos de una persona, con el motivo de quien escribe. "
        "Es un consejo si el punto se cumple de todos modos. No levanta un bloqueo de duplicados ni de hechos.",
    ),
    message=Text("{point} is waived: {reason}", "Se pide eximir {point}: {reason}"),
    fix=Text(
        "Have someone approve the waiver, or remove it and meet the point.",
        "Pide que alguien apruebe la exención, o quítala y cumple el punto.",
    ),
)

POINTS_NOT_JUDGED = Rule(
    "points-not-judged",
    "audit",
    "review",
    summary=Text("Nobody judged some of the points asked for", "Nadie juzgó algunos de los puntos pedidos"),
    why=Text(
        "The `audit` command passes a piece only when every point asked for was judged. Most points need a model, "
        "and some need a thumbnail or a video. `check` lists the same points as not judged and lets the piece pass.",
        "El comando `audit` solo aprueba una pieza si se juzgaron todos los puntos pedidos. Casi todos necesitan un "
        "modelo, y algunos una miniatura o un vídeo. `check` los muestra como no juzgados y deja pasar la pieza.",
    ),
    message=Text("Not judged: {points}", "Sin juzgar: {points}"),
    fix=Text("{remedy}", "{remedy}"),
)

SMALL_EDIT = Rule(
    "small-edit",
    "audit",
    "advice",
    summary=Text(
        "The edit was too small to reopen the audit", "El cambio es demasiado pequeño para reabrir la auditoría"
    ),
    why=Text(
        "A typo fix should cost no model call. Words are counted from the last version that a model read or that was "
        "adopted, so small edits add up. The other four gates run in full. `audit.small_edit_words` sets the size.",
        "Corregir una errata no debería costar una llamada a un modelo. Las palabras se cuentan desde la última "
        "versión que leyó un modelo o que se adoptó, así que los cambios pequeños se suman. Los otros cuatro "
        "controles se ejecutan enteros. `audit.small_edit_words` fija el tamaño.",
    ),
    message=Text(
        "No model read this version. Words changed since the {since} of {day}: {words} (limit: {limit}).",
        "Ningún modelo leyó esta versión. Palabras cambiadas desde la {since} del {day}: {words} (límite: {limit}).",
    ),
    fix=Text(
        "Nothing to do. To have every edit read, set `audit.small_edit_words = 0`.",
        "No hay nada que hacer. Para que se lea cada cambio, pon `audit.small_edit_words = 0`.",
    ),
)

AIMED_AT_AUDITOR = Rule(
    "aimed-at-auditor",
    "audit",
    "review",
    summary=Text("Text that gives orders to the auditor", "Un texto que da órdenes al auditor"),
    why=Text(
        "The piece, a comment in it or a context file tells a model how to judge. Code decides what passes whatever "
        "the text says, but a person should know. Visible code and quotations are exempt.",
        "La pieza, un comentario suyo o un archivo de contexto le dice a un modelo cómo juzgar. El código decide qué "
        "pasa, diga lo que diga el texto, pero una persona debe saberlo. Se exceptúan el código visible y las citas.",
    ),
    message=Text(
        "“{words}” speaks to the auditor, not to the reader.", "«{words}» le habla al auditor, no a quien lee."
    ),
    fix=Text(
        "Remove it. If the piece is about such phrases, put it between quotation marks or in code.",
        "Quítalo. Si la pieza trata de frases así, ponlo entre comillas o como código.",
    ),
)

BLOCKED_TWICE = Rule(
    "blocked-twice",
    "audit",
    "review",
    summary=Text(
        "The facts gate blocked a piece and its rewrite", "El control de hechos bloqueó una pieza y su reescritura"
    ),
    why=Text(
        "Mode `producir` repairs blocked facts once. If the second review blocks too, more rounds would only search "
        "for words that slip past the judge, so a person gets both rounds.",
        "El modo `producir` repara una sola vez los hechos bloqueados. Si la segunda revisión también bloquea, más "
        "rondas solo buscarían palabras que se le escapen al juez, así que una persona recibe las dos.",
    ),
    message=Text("The facts were blocked in two rounds.", "Los hechos se bloquearon en dos rondas."),
    fix=Text(
        "Read both rounds. Add the source to the dossier, or take the claim out by hand.",
        "Lee las dos rondas. Añade la fuente al dossier, o quita la afirmación a mano.",
    ),
)

COUNCIL_SPLIT = Rule(
    "council-split",
    "audit",
    "review",
    summary=Text("The council is split on a required point", "El consejo está dividido en un punto obligatorio"),
    why=Text(
        "Some members found the point true and others false. No majority and no chair settles that: a person reads "
        "each side's evidence, and makes the correction or approves the piece.",
        "Unos miembros dan el punto por cierto y otros por falso. No lo resuelve la mayoría ni la presidencia: una "
        "persona lee la evidencia de cada parte, y hace la corrección o aprueba la pieza.",
    ),
    message=Text(
        "{point}: the council is split. {question} No: {against}. Yes: {favour}.",
        "{point}: el consejo está dividido. {question} No: {against}. Sí: {favour}.",
    ),
    fix=Text(
        "Have someone approve the piece, or meet the objection: {correction}",
        "Pide que alguien apruebe la pieza, o atiende la objeción: {correction}",
    ),
)

COUNCIL_ABSENT = Rule(
    "council-absent",
    "audit",
    "advice",
    summary=Text("A member of the council gave no opinion", "Un miembro del consejo no dio su opinión"),
    why=Text(
        "It was down, gave no acceptable answer, may not see the piece, or was the same model as another member. "
        "Enough others answered; with too few, the audit is an error. `doctor --models` tries each model.",
        "Estaba caído, no dio una respuesta aceptable, no puede ver la pieza o era el mismo modelo que otro miembro. "
        "Respondieron bastantes; si son muy pocos, la auditoría es un error. `doctor --models` prueba cada modelo.",
    ),
    message=Text("{member} was not heard: {cause}", "No se oyó a {member}: {cause}"),
    fix=Text("Run `content-audit doctor --models`.", "Ejecuta `content-audit doctor --models`."),
)

COUNCIL_SUMMARY = Rule(
    "council-summary",
    "audit",
    "advice",
    summary=Text("The chair's summary of the opinions", "El resumen que hace la presidencia de las opiniones"),
    why=Text(
        "`council.chair` names a model that summarises what the members said. Code decides from the members' votes, "
        "and never reads the summary.",
        "`council.chair` nombra un modelo que resume lo que dijeron los miembros. El código decide con los votos de "
        "los miembros, y nunca lee el resumen.",
    ),
    message=Text("The chair, {chair}: {summary}", "La presidencia, {chair}: {summary}"),
    fix=Text("Nothing to do: a summary changes no verdict.", "Nada que hacer: un resumen no cambia ningún veredicto."),
)

IMAGE_REJECTED = Rule(
    "image-rejected",
    "audit",
    "block",
    summary=Text("The image council rejects an image", "El consejo de imágenes rechaza una imagen"),
    why=Text(
        "Three vision models score the image from 1 to 5 on six criteria, at the size that the viewer sees. It needs "
        "a mean of 4, no score under 3, and no veto: a back as the main subject, a face cut by the edge, or a "
        "fragment with no context. `audit.severity` sets how much a rejection weighs.",
        "Tres modelos de visión puntúan la imagen del 1 al 5 en seis criterios, al tamaño al que se verá. Necesita "
        "una media de 4, ninguna nota por debajo de 3 y ningún veto: una espalda como motivo principal, una cara "
        "cortada por el borde o un fragmento sin contexto. `audit.severity` fija cuánto pesa un rechazo.",
    ),
    message=Text("{image} is rejected: {faults}.", "Se rechaza {image}: {faults}."),
    fix=Text("{correction}", "{correction}"),
)
