import pytest

from content_audit.text.sentences import sentence_spans


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("es", "El Sr. Pérez dijo: «No. Nunca.» |Luego, en EE. UU. subió un 3,5 %. |¿Y qué? |¡Nada!"),
        ("es", "Costó 5 €. |40 lo dejaron (véase la pág. 3. Es breve). |Nombres, fechas, etc. |Todo, p. ej. Ana."),
        ("en", 'Dr. Smith of the U.S. Navy said "No. Never." |Then e.g. it rose 3.5%. |40 left in Jan. 2020.'),
        ("en", "E. W. Dijkstra said no. |See No. 5. |iPhone sales fell in the spring. |npm did not."),
        ("en", "It both (1.) defines and, why not? explains java.lang.Error... |Done."),
        ("ja", "雨です。|晴れです。"),
    ],
)
def test_sentences_end_where_a_reader_ends_them(language, marked):
    text = marked.replace("|", "")
    assert "|".join(text[start:end] for start, end in sentence_spans(text, language)) == marked


def test_an_empty_text_has_none():
    assert sentence_spans("", "en") == []
