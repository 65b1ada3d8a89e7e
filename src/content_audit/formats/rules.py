"""Advice that comes from reading a file. The text gate reports it."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

LEGACY_ENCODING = Rule(
    "legacy-encoding",
    "text",
    "advice",
    summary=Text("The file is not UTF-8", "El archivo no está en UTF-8"),
    why=Text(
        "Bytes that are not UTF-8 are read as Windows-1252, which is what older Windows editors save. "
        "Most site generators assume UTF-8, and would garble the accents.",
        "Los bytes que no son UTF-8 se leen como Windows-1252, que es lo que guardan los editores antiguos de Windows. "
        "Casi todos los generadores de sitios suponen UTF-8 y estropearían los acentos.",
    ),
    message=Text("The file is not UTF-8, so it was read as Windows-1252.", "No es UTF-8: se leyó como Windows-1252."),
    fix=Text("Save it as UTF-8.", "Guarda el archivo en UTF-8."),
)

REPEATED_KEY = Rule(
    "repeated-key",
    "text",
    "advice",
    summary=Text("A front matter key is repeated", "Una clave del front matter está repetida"),
    why=Text(
        "Some site generators keep the last value and others refuse the file. "
        "Repeating a key that content-audit reads, such as `title`, is an error instead.",
        "Unos generadores de sitios se quedan con el último valor y otros rechazan el archivo. "
        "Repetir una clave que content-audit lee, como `title`, es un error.",
    ),
    message=Text("The key `{name}` is repeated.", "La clave `{name}` está repetida."),
    fix=Text("Keep one of the two.", "Deja solo una de las dos."),
)

UNCLOSED = Rule(
    "unclosed-markup",
    "text",
    "advice",
    summary=Text("A code block or a comment never ends", "Un bloque de código o un comentario no termina"),
    why=Text(
        "On the published page, everything after it is code or is hidden. "
        "The text after an open comment is still checked; the text after an open code fence is code, and is not.",
        "En la página publicada, todo lo que sigue es código o queda oculto. "
        "El texto tras un comentario abierto se revisa igualmente; el que sigue a un bloque de código abierto, no.",
    ),
    message=Text(
        "`` {mark} `` is never closed, so it takes in the rest of the piece.",
        "`` {mark} `` no se cierra, así que abarca el resto de la pieza.",
    ),
    fix=Text("Close it where it should end.", "Ciérralo donde deba terminar."),
)
