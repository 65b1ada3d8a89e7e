"""The rules of the text gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule
from content_audit.formats import rules as reading

BANNED_WORD = Rule(
    "banned-word",
    "text",
    "block",
    summary=Text("A banned word or phrase", "Una palabra o frase prohibida"),
    why=Text(
        "The prose holds an entry of `text.banned`. It is matched as whole words, in any case, with or without "
        "accents, across line breaks and emphasis, and through invisible characters and look-alike letters. "
        "To keep one occurrence, put `<!-- audit-allow banned-word: the reason -->` on its line or above its block.",
        "La prosa contiene una entrada de `text.banned`. Se buscan palabras enteras, en mayúsculas o minúsculas, con o "
        "sin acentos, a través de saltos de línea y énfasis, y pese a caracteres invisibles o letras parecidas. "
        "Para conservar una, pon `<!-- audit-allow banned-word: el motivo -->` en su línea o sobre su bloque.",
    ),
    message=Text('"{words}" is banned.{reason}', "«{words}» está en la lista de términos prohibidos.{reason}"),
    fix=Text("Remove it, or say it another way.", "Quítalo o dilo de otra manera."),
)

DISCOURAGED_WORD = Rule(
    "discouraged-word",
    "text",
    "advice",
    summary=Text("A discouraged word or phrase", "Una palabra o frase desaconsejada"),
    why=Text(
        "The prose holds an entry of `text.discouraged`, which is matched as `text.banned` is.",
        "La prosa contiene una entrada de `text.discouraged`, que se busca igual que las de `text.banned`.",
    ),
    message=Text('"{words}" is discouraged.{reason}', "Se desaconseja «{words}».{reason}"),
    fix=Text("Consider saying it another way.", "Valora decirlo de otra manera."),
)

PLACEHOLDER = Rule(
    "placeholder",
    "text",
    "block",
    summary=Text("A gap that was left to fill", "Un hueco que quedó por rellenar"),
    why=Text(
        "The prose holds a marker such as `[FALTA DATO]`, `[insert quote]`, `TODO:`, `FIXME` or `TK`. Markers in "
        'comments and code do not count, nor does a `TODO` that is the Spanish word or part of "TODO list".',
        "La prosa contiene una marca como `[FALTA DATO]`, `[insertar cita]`, `TODO:`, `FIXME` o `TK`. No cuentan las "
        "marcas en comentarios o en código, ni la palabra «todo» escrita en mayúsculas.",
    ),
    message=Text('"{words}" marks something unfinished.', "«{words}» señala algo sin terminar."),
    fix=Text(
        "Fill in what is missing, or move the note into a comment.",
        "Completa lo que falta, o pasa la nota a un comentario.",
    ),
)

LOREM_IPSUM = Rule(
    "lorem-ipsum",
    "text",
    "block",
    summary=Text("Filler text", "Texto de relleno"),
    why=Text(
        "The prose holds the lorem ipsum filler. Naming it, or citing it between quotation marks, is fine.",
        "La prosa contiene el relleno lorem ipsum. Se puede nombrar, o citar entre comillas.",
    ),
    message=Text('"{words}" is filler text.', "«{words}» es texto de relleno."),
    fix=Text("Replace it with the real text.", "Sustitúyelo por el texto definitivo."),
)

ASSISTANT_REMARK = Rule(
    "assistant-remark",
    "text",
    "block",
    summary=Text("A chat assistant's preamble or sign-off", "El preámbulo o la despedida de un asistente de chat"),
    why=Text(
        'The prose hands over the piece ("Sure! Here is your article"), offers to change it ("Would you like me to '
        "shorten it?\"), speaks as a model, or holds a chat's citation codes. Block quotations are left alone. "
        "It says nothing about who wrote the rest.",
        "La prosa entrega la pieza («¡Claro! Aquí tienes tu artículo»), ofrece cambiarla («¿Quieres que lo acorte?»), "
        "habla como un modelo o contiene códigos de cita de un chat. Las citas en bloque no se tocan. "
        "No dice nada sobre quién escribió el resto.",
    ),
    message=Text(
        '"{words}" reads as a chat assistant talking to the author.',
        "«{words}» parece un asistente de chat hablándole al autor.",
    ),
    fix=Text(
        "Delete the remark. If you are citing an assistant, put it in a block quotation.",
        "Borra la frase. Si estás citando a un asistente, ponla en una cita en bloque.",
    ),
)

MISSING_LINK = Rule(
    "missing-link",
    "text",
    "advice",
    summary=Text("A link to a piece or image that is not there", "Un enlace a una pieza o imagen que no está"),
    why=Text(
        "No file in the repository could be the target of this link, wikilink or image. It is advice because a "
        "site may make pages and images when it is built. Links to other sites are never followed.",
        "Ningún archivo del repositorio puede ser el destino de este enlace, wikienlace o imagen. Es un consejo porque "
        "un sitio puede generar páginas e imágenes al compilarse. Los enlaces a otros sitios nunca se visitan.",
    ),
    message=Text("`{target}` is not in the repository.", "`{target}` no está en el repositorio."),
    fix=Text("Correct the path, or `git add` the file.", "Corrige la ruta, o haz `git add` del archivo."),
)

PLATFORM_LIMIT = Rule(
    "platform-limit",
    "text",
    "block",
    summary=Text("A post is over a platform's limit", "Una publicación supera el límite de una plataforma"),
    why=Text(
        "The body (for `audit.platforms`) or a text under `audit.posts` is over a limit, counted as that platform "
        "counts. The finding points at the first part that does not fit. `text.platforms` can change any limit.",
        "El cuerpo (con `audit.platforms`) o un texto de `audit.posts` supera un límite, contado como lo cuenta esa "
        "plataforma. El hallazgo señala lo primero que no cabe. `text.platforms` puede cambiar cualquier límite.",
    ),
    message=Text(
        "{part} for {platform} has {count} {unit}, and the limit is {limit}.",
        "{part} para {platform} tiene {count} {unit}, y el límite es {limit}.",
    ),
    fix=Text("Cut it by {excess} or more.", "Quita al menos {excess}."),
)

UNCONFIRMED_LIMIT = Rule(
    "platform-limit-unconfirmed",
    "text",
    "advice",
    summary=Text("A post is over a reported limit", "Una publicación supera un límite sin confirmar"),
    why=Text(
        "Others report this limit, but the platform's own sources do not confirm it. "
        "To make it block, set `confirmed = true` for it in the file that `text.platforms` names.",
        "Otros informan de este límite, pero las fuentes de la propia plataforma no lo confirman. "
        "Para que bloquee, ponle `confirmed = true` en el archivo que nombra `text.platforms`.",
    ),
    message=Text(
        "{part} for {platform} has {count} {unit}, and the limit is reported to be {limit}.",
        "{part} para {platform} tiene {count} {unit}, y se dice que el límite es {limit}.",
    ),
    fix=Text("To be safe, cut it by {excess} or more.", "Para ir sobre seguro, quita al menos {excess}."),
)

PLATFORM_MARKUP = Rule(
    "platform-markup",
    "text",
    "block",
    summary=Text("A platform would refuse the post", "Una plataforma rechazaría la publicación"),
    why=Text(
        "The text has a character or a mark that the platform refuses: `<` or `>` on YouTube, or a fault in "
        "Telegram's HTML or MarkdownV2. Each kind of fault is reported once, where it first occurs.",
        "El texto tiene un carácter o una marca que la plataforma rechaza: `<` o `>` en YouTube, o un fallo en el HTML "
        "o el MarkdownV2 de Telegram. Cada tipo de fallo se señala una vez, donde aparece primero.",
    ),
    message=Text("{platform} would refuse this: {problem}.", "{platform} lo rechazaría: {problem}."),
    fix=Text("Remove it everywhere in that text.", "Quítalo de todo ese texto."),
)

PLATFORM_FORMATTING = Rule(
    "platform-formatting",
    "text",
    "advice",
    summary=Text("A post would not look as meant", "Una publicación no se vería como se pretende"),
    why=Text(
        "The platform takes the text but shows it wrongly: Markdown where there is only plain text, a table on "
        "Telegram, a character that LinkedIn's API reserves, or times that YouTube does not make into chapters.",
        "La plataforma acepta el texto pero lo muestra mal: Markdown donde no hay formato, una tabla en Telegram, "
        "un carácter reservado en la API de LinkedIn, o tiempos que YouTube no convierte en capítulos.",
    ),
    message=Text("On {platform}, {problem}.", "En {platform}, {problem}."),
    fix=Text("Write it as that platform expects.", "Escríbelo como espera esa plataforma."),
)

UNUSED_SUPPRESSION = Rule(
    "unused-suppression",
    "text",
    "advice",
    summary=Text("A comment suppresses nothing", "Un comentario no suprime nada"),
    why=Text(
        "An `audit-allow` comment covers its own line or, when it stands alone, the next block. "
        "This one covers no finding of its rule, so it is misplaced or no longer needed.",
        "Un comentario `audit-allow` cubre su propia línea o, si va solo, el bloque siguiente. "
        "Este no cubre ningún hallazgo de su regla, así que está mal colocado o ya no hace falta.",
    ),
    message=Text(
        "This comment allows `{rule}`, which finds nothing here.",
        "Este comentario permite `{rule}`, que aquí no encuentra nada.",
    ),
    fix=Text(
        "Remove it, or move it to the line or just above the block that it is for.",
        "Quítalo, o llévalo a la línea o justo encima del bloque al que se refiere.",
    ),
)

INVALID_SUPPRESSION = Rule(
    "invalid-suppression",
    "text",
    "advice",
    summary=Text("A comment cannot suppress", "Un comentario no puede suprimir"),
    why=Text(
        "A suppression needs the id of a text rule and a reason, and that rule must not be in `text.unsuppressible`. "
        "Otherwise it has no effect, and the finding stands.",
        "Una supresión necesita el id de una regla de texto y un motivo, y esa regla no puede estar en "
        "`text.unsuppressible`. Si no, no tiene efecto y el hallazgo se mantiene.",
    ),
    message=Text("This comment has no effect: {problem}.", "Este comentario no tiene efecto: {problem}."),
    fix=Text("Write `audit-allow RULE: the reason`.", "Escribe `audit-allow REGLA: el motivo`."),
)

IDS = tuple(
    rule.id for rule in (*globals().values(), *vars(reading).values()) if isinstance(rule, Rule) and rule.gate == "text"
)
