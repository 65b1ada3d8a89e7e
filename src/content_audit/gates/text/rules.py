from content_audit.messages import Text
from content_audit.rules import Rule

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
        "Para conservar una aparición, pon `<!-- audit-allow banned-word: el motivo -->` en su línea o sobre su bloque.",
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
