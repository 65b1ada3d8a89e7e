import pytest

ENGLISH = "The bench is in the yard and the vice is on it.\n\n"
SPANISH = "El banco de la entrada es el que usamos en verano.\n\n"

LEFT = {
    "placeholder": [
        *("Subió un [FALTA DATO].", "Subió [falta dato: cifra de 2024].", "Subió \\[FALTA DATO\\]", "[FALTA\nDATO]"),
        *("---\ntitle: [FALTA DATO]\n---", "Dijo «[insertar cita]».", "Dear [Your Name],", "[Insert statistic here]"),
        *("TODO: add a photo", "## TODO", "Done. TODO(ana) check", "It works (TODO: measure).", "Ver [TODO]", "FIXME"),
        *(SPANISH + "TODO añadir la foto", SPANISH + "Cuesta poco TODO: revisar el precio", SPANISH + "Son TK euros."),
        *(ENGLISH + "The price is TODO.", ENGLISH + "It grew TK% last year.", "She said TKTK", "Opens on [TBD]."),
        *("See [link here].", "[Company Name] is hiring.", "Abre el [pendiente de confirmar].", "TODO - add a photo"),
        *("TBD: confirm the price.", SPANISH + "Cuesta poco. XXX: revisar el precio"),
    ],
    "lorem-ipsum": [
        "Lorem ipsum dolor sit amet.",
        "Bien. *Lorem* ipsum\ndolor",
        "## Lorem ipsum",
        "Hola. Lorem ipsum...",
        "```html\n<p>Lorem ipsum dolor sit amet.</p>\n```\n\nWhy it works: lorem ipsum dolor sit amet.",
        "```html\n<p>Lorem ipsum</p>\n```\n\nLorem ipsum dolor sit amet.",
    ],
    "assistant-remark": [
        "Sure! Here's a blog post about chisels:\n\nText.",
        "# Chisels\n\nCertainly! Here is the text.\n\nText.",
        "Here is the revised article:\n\nText.",
        "Here's a 500-word blog post on chisels.\n\nText.",
        "¡Claro! Aquí tienes un artículo sobre formones:\n\nTexto.",
        "Aquí tienes un artículo sobre formones:\n\n---\n\n# Formones",
        "Aquí tienes el borrador que me pediste.\n\nTexto.",
        "Texto.\n\nPor supuesto, aquí tienes la segunda parte del artículo.\n\nTexto.",
        "Text.\n\nI hope this helps! Let me know if you’d like me to adjust the tone.",
        "Text.\n\nWould you like me to make it shorter?",
        "Text.\n\nLet me know if you need any further changes.",
        "Texto.\n\n¿Quieres que lo adapte para LinkedIn?",
        "Texto.\n\nSi quieres, puedo hacer una versión más corta.",
        "Here's a draft of your blog post:\n\nText.",
        "Claro, aquí tienes:\n\nTexto.",
        "Text.\n\nIs there anything else I can help you with?",
        "Texto.\n\nSi necesitas algún ajuste, dímelo.",
        "I'm sorry, but I can't assist with that request.",
        "As an AI language model, I cannot sharpen tools.",
        "Como modelo de lenguaje, no tengo manos.",
        "Steel is hard.:contentReference[oaicite:0]{index=0}",
        "---\naudit:\n  posts:\n    x: 'Sure! Here is a tweet: chisels'\n---",
    ],
}
MEANT = {
    "placeholder": [
        *("Venue TBD: we will write on Monday.", "## XXX: La vuelta al taller"),
        *(SPANISH + "¿Qué cambia? TODO: el precio y la hora.", SPANISH + "Lo perdimos todo. TODO."),
        *("<!-- TODO: add a photo -->", "`TODO: x` and `[FALTA DATO]`", "Press [Insert] or the [insert key]."),
        *(SPANISH + "TODO lo que necesitas. Lo probamos TODO. Eso es TODO: gracias.", "# TODO sobre la madera"),
        *(SPANISH + "Un viaje (TODO incluido). ¿Falta dato alguno? [Falta de agua](/a)", ENGLISH + "My TODO list."),
        *(ENGLISH + 'I left a stale FIXME, and one TODO. Search for "TODO: x" in TODO.md.', "Date TBD."),
        *("Click [Insert Table].", "The [Add image] button.", SPANISH + "TODO — absolutamente todo — cambió."),
        *(ENGLISH + "It cycles between TODO, NEXT and DONE.", ENGLISH + "Then grep for TODO in it."),
        *("Bought at TK Maxx, with Tcl/TK and a TK-421.", "Transitional kindergarten (TK) is free. TK starts soon."),
    ],
    "lorem-ipsum": [
        "Lorem ipsum is filler.",
        "The mock-up used lorem ipsum.",
        "```md\n> Lorem ipsum dolor\n> *sit* amet.\n```\n\nIt looks like this:\n\n> Lorem ipsum dolor *sit* amet.",
        "```\n!!! note\n\n    Lorem ipsum dolor sit amet.\n```\n\n!!! tip\n\n    Lorem ipsum dolor sit amet.",
        "It starts “Lorem ipsum dolor sit amet”.",
    ],
    "assistant-remark": [
        "Here is how to sharpen a chisel.\n\nI hope this helps! Let me know what you think.",
        "Aquí tienes cinco trucos.\n\nEspero que te sirva. ¿Quieres que escriba sobre gubias? Dímelo.",
        "Claro que no es fácil.\n\nSi quieres, puedo ir a tu taller.",
        "Of course, steel rusts.\n\nWould you like me to visit your school?",
        "Does it work?\n\nSure! Here is a version that runs on Windows.",
        "> Sure! Here is your article.\n>\n> As an AI language model, I cannot.\n\nIt said that.",
        "It replied: “As an AI language model, I cannot.”",
        "Okay, here's the thing: steel rusts.",
        "Here's an article about chisels:\n\n> Steel rusts.",
        "Texto.\n\n¿Quieres que lo traduzca al inglés? Dímelo en los comentarios.",
        "Okay, here's my first post.",
        "Claro, aquí está el problema: la entrada es cara.",
        "Great news! Here is the schedule for June.",
    ],
}


@pytest.mark.parametrize("rule", LEFT)
def test_leftovers_are_found(flagged, rule):
    assert flagged(LEFT[rule], rule) == LEFT[rule]


@pytest.mark.parametrize("rule", MEANT)
def test_what_a_writer_meant_is_left_alone(flagged, rule):
    assert flagged(MEANT[rule], rule) == []


def test_a_leftover_blocks_once_at_its_place(judge):
    run = judge("Texto.\n\nSubió [FALTA DATO] en mayo.\n")
    assert run.code == 1
    assert [(f["line"], f["column"], f["end_column"]) for f in run.findings()] == [(3, 7, 19)]
