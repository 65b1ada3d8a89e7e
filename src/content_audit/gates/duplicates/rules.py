"""The rules of the duplicates gate. A match's `signal` is the id of its rule."""

from content_audit.core.messages import Text
from content_audit.core.result import Severity
from content_audit.core.rules import Rule

_WRITE_SOMETHING_ELSE = Text(
    "Update {other} instead, or write about something else. For a deliberate follow-up, add `audit.continues: {name}`.",
    "Actualiza {other} o escribe sobre otra cosa. Si es una continuación a propósito, añade `audit.continues: {name}`.",
)
_READ_BOTH = Text(
    "Read both. If this piece adds something, have it approved; if not, update {other} instead.",
    "Lee las dos. Si esta pieza aporta algo, pide su aprobación; si no, actualiza {other}.",
)
_PICK_ANOTHER = Text("Pick another topic.", "Elige otro tema.")


def _rule(name: str, severity: Severity, summary: Text, why: Text, message: Text, fix: Text) -> Rule:
    return Rule(name, "duplicates", severity, summary, why, message, fix)


CLOSED_TOPIC = _rule(
    "closed-topic",
    "block",
    Text("A topic on the denylist", "Un tema de la lista de temas cerrados"),
    Text(
        "A pattern of `duplicates.denylist` is in the title, slug, tags, description or a heading. "
        "The body is not searched, so a passing mention is free.",
        "Un patrón de `duplicates.denylist` aparece en el título, el slug, las etiquetas, la descripción o un "
        "encabezado. No se busca en el cuerpo, así que una mención de pasada no cuenta.",
    ),
    Text("“{words}” is a closed topic.", "«{words}» es un tema cerrado."),
    Text(
        "Write about something else, or take the pattern out of `duplicates.denylist`.",
        "Escribe sobre otra cosa, o quita el patrón de `duplicates.denylist`.",
    ),
)
SAME_SLUG = _rule(
    "same-slug",
    "block",
    Text("Two pieces at one address", "Dos piezas en una misma dirección"),
    Text(
        "Two pieces in one folder and language have the same slug, so the site would serve only one of them. "
        "With no `slug` in the front matter, it is the file's name, or the folder's for an `index.md`.",
        "Dos piezas de la misma carpeta e idioma tienen el mismo slug, y el sitio solo serviría una. "
        "Sin `slug` en el front matter, es el nombre del archivo, o el de la carpeta para un `index.md`.",
    ),
    Text("{other} already has the slug `{words}`.", "{other} ya tiene el slug `{words}`."),
    Text("Give this piece another `slug`.", "Dale otro `slug` a esta pieza."),
)
STRONG_KEYWORDS = _rule(
    "strong-keywords",
    "block",
    Text("Three strong keywords shared with one piece", "Tres palabras clave fuertes en común con una pieza"),
    Text(
        "Three patterns of `duplicates.strong` are in the title, slug, tags, description or headings of both pieces.",
        "Tres patrones de `duplicates.strong` aparecen en el título, el slug, las etiquetas, la descripción o los "
        "encabezados de las dos piezas.",
    ),
    Text(
        "It shares the strong keywords {words} with {other}.",
        "Comparte las palabras clave fuertes {words} con {other}.",
    ),
    _WRITE_SOMETHING_ELSE,
)
GENERIC_KEYWORDS = _rule(
    "generic-keywords",
    "review",
    Text("Three generic keywords shared with one piece", "Tres palabras clave genéricas en común con una pieza"),
    Text(
        "Three patterns of `duplicates.generic` are in the title, slug, tags, description or headings of both "
        "pieces, and nothing stronger ties them.",
        "Tres patrones de `duplicates.generic` aparecen en el título, el slug, las etiquetas, la descripción o los "
        "encabezados de las dos piezas, y nada más fuerte las une.",
    ),
    Text("It shares the keywords {words} with {other}.", "Comparte las palabras clave {words} con {other}."),
    _READ_BOTH,
)
COPIED_PIECE = _rule(
    "copied-piece",
    "block",
    Text("Mostly a copy of a published piece", "Casi toda es copia de una pieza publicada"),
    Text(
        "Most of the piece's words are in one published piece, five or more in a row. The title does not count, nor "
        "does a template that several pieces share. List pieces that share a template in `duplicates.series`.",
        "La mayor parte de sus palabras está en una pieza publicada, en tramos de cinco o más. No cuentan el título "
        "ni una plantilla común a varias piezas. Declara en `duplicates.series` las piezas que comparten plantilla.",
    ),
    Text("{share}% of this piece is copied from {other}.", "El {share} % de esta pieza está copiado de {other}."),
    _WRITE_SOMETHING_ELSE,
)
REWRITTEN_PIECE = _rule(
    "rewritten-piece",
    "block",
    Text("A published piece, rewritten sentence by sentence", "Una pieza publicada, reescrita frase a frase"),
    Text(
        "Most of the piece's sentences have a counterpart in one published piece, with the same rare words.",
        "Casi todas sus frases tienen su pareja en una pieza publicada, con las mismas palabras poco comunes.",
    ),
    Text("{share}% of this piece rewrites {other}.", "El {share} % de esta pieza reescribe {other}."),
    _WRITE_SOMETHING_ELSE,
)
COPIED_PASSAGE = _rule(
    "copied-passage",
    "review",
    Text("A passage copied from a published piece", "Un pasaje copiado de una pieza publicada"),
    Text(
        "A long passage, or a large part of the piece, is word for word in a published piece. "
        "Text that several different pieces share is a template and does not count, unless it is long and most of "
        "the piece: list such pieces in `duplicates.series`.",
        "Un pasaje largo, o buena parte de la pieza, está palabra por palabra en una pieza publicada. "
        "El texto común a varias piezas distintas es una plantilla y no cuenta, salvo que sea largo y ocupe casi "
        "toda la pieza: declara esas piezas en `duplicates.series`.",
    ),
    Text("{count} words are copied from {other}.", "Hay {count} palabras copiadas de {other}."),
    Text(
        "Link to {other} in place of the passage, or have the reuse approved.",
        "Enlaza a {other} en lugar de repetir el pasaje, o pide que se apruebe.",
    ),
)
SIMILAR_SENTENCES = _rule(
    "similar-sentences",
    "review",
    Text("Many sentences follow a published piece", "Muchas frases siguen a una pieza publicada"),
    Text(
        "A large part of the piece's sentences have a counterpart in one published piece.",
        "Buena parte de sus frases tiene su pareja en una pieza publicada.",
    ),
    Text("{share}% of this piece follows {other} closely.", "El {share} % de esta pieza sigue de cerca a {other}."),
    _READ_BOTH,
)
SIMILAR_VOCABULARY = _rule(
    "similar-vocabulary",
    "review",
    Text("The vocabulary of one published piece", "El vocabulario de una pieza publicada"),
    Text(
        "The whole text is much closer to one published piece than to the rest of the site. "
        "A model's rewrite looks like this: it keeps the vocabulary and changes every sentence.",
        "El texto entero se parece mucho más a una pieza publicada que al resto del sitio. "
        "Así es la reescritura de un modelo: conserva el vocabulario y cambia todas las frases.",
    ),
    Text(
        "It uses the vocabulary of {other} ({share}% alike, against {usual}% for other pieces).",
        "Usa el vocabulario de {other} ({share} % de parecido, frente al {usual} % de otras piezas).",
    ),
    _READ_BOTH,
)
SIMILAR_MEANING = _rule(
    "similar-meaning",
    "review",
    Text("A published piece, told again in other words", "Una pieza publicada, contada con otras palabras"),
    Text(
        "With `duplicates.semantic`, sentence embeddings put the piece closer to a published one than pieces on this "
        "site usually are. This signal never blocks and does not run on a commit.",
        "Con `duplicates.semantic`, los embeddings sitúan la pieza más cerca de una publicada de lo habitual en este "
        "sitio. Esta señal nunca bloquea y no se ejecuta en un commit.",
    ),
    Text(
        "It seems to tell the same as {other} ({share}% alike in meaning; the threshold is {usual}%).",
        "Parece contar lo mismo que {other} ({share} % de parecido en significado; el umbral es {usual} %).",
    ),
    _READ_BOTH,
)
FOLLOW_UP = _rule(
    "follow-up",
    "review",
    Text("A declared follow-up that repeats its predecessor", "Una continuación declarada que repite a la anterior"),
    Text(
        "The two pieces would be duplicates, but one names the other in `audit.continues`, so a person decides.",
        "Las dos piezas serían duplicadas, pero una nombra a la otra en `audit.continues`: decide una persona.",
    ),
    Text(
        "{cause} It is a declared follow-up, so a person decides.",
        "{cause} Es una continuación declarada, así que decide una persona.",
    ),
    Text("Cut what {other} already says, or have it approved.", "Quita lo que ya dice {other}, o pide su aprobación."),
)
SAME_TITLE = _rule(
    "same-title",
    "advice",
    Text("The title of a published piece", "El título de una pieza publicada"),
    Text(
        "Readers and search engines cannot tell two pieces with one title apart. By itself it stops nothing.",
        "Ni los lectores ni los buscadores distinguen dos piezas con el mismo título. Por sí solo no detiene nada.",
    ),
    Text("{other} has the same title.", "{other} tiene el mismo título."),
    Text("Say in the title what is different.", "Di en el título qué cambia."),
)
UNKNOWN_PIECE = _rule(
    "unknown-piece",
    "advice",
    Text("A reference to no published piece", "Una referencia a una pieza que no está publicada"),
    Text(
        "`audit.continues` or `audit.translation_of` names nothing that is published, so it has no effect.",
        "`audit.continues` o `audit.translation_of` no nombra nada publicado, así que no tiene efecto.",
    ),
    Text("No published piece is called `{name}`.", "Ninguna pieza publicada se llama `{name}`."),
    Text("Give the other piece's id, alias, slug or path.", "Indica el id, un alias, el slug o la ruta de la otra."),
)
COVERED_TOPIC = _rule(
    "covered-topic",
    "block",
    Text("A topic that the list gives as covered", "Un tema que la lista da por cubierto"),
    Text(
        "For `duplicates --topic`: the topic is under a heading such as Covered in the `duplicates.topics` file.",
        "Para `duplicates --topic`: el tema está bajo un encabezado como Cubiertos en el archivo `duplicates.topics`.",
    ),
    Text("{other} lists “{words}” as covered.", "{other} da «{words}» por cubierto."),
    _PICK_ANOTHER,
)
NO_TOPIC_LEFT = _rule(
    "no-topic-left",
    "block",
    Text("A list of topics with nothing pending", "Una lista de temas sin nada pendiente"),
    Text(
        "For `duplicates --topic`: the `duplicates.topics` file has no available topic, so nothing is to be written.",
        "Para `duplicates --topic`: el archivo `duplicates.topics` no tiene temas disponibles: no hay qué escribir.",
    ),
    Text("{other} has no topic pending.", "{other} no tiene temas pendientes."),
    Text("Add topics under an Available heading in {other}.", "Añade temas bajo un encabezado Disponibles en {other}."),
)
SIMILAR_TOPIC = _rule(
    "similar-topic",
    "review",
    Text("A topic close to a published one", "Un tema cercano a uno publicado"),
    Text(
        "For `duplicates --topic`: a covered topic, or one piece's title, description, tags and headings, "
        "has most of the topic's words.",
        "Para `duplicates --topic`: un tema cubierto, o el título, la descripción, las etiquetas y los encabezados de "
        "una pieza, tienen casi todas las palabras del tema.",
    ),
    Text("It is close to “{words}” in {other}.", "Se parece a «{words}», en {other}."),
    Text("Read {other} first, and write only what it lacks.", "Lee antes {other} y escribe solo lo que le falte."),
)
