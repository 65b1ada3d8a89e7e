import pytest


def differences(repo, english, spanish, *flags, paths=("content/en/a.md", "content/es/a.md")):
    repo.write(paths[0], english)
    repo.write(paths[1], spanish)
    repo.git("add", "-A")
    return [finding["message"] for finding in repo.check(paths[1], *flags).findings("translated-figure")]


@pytest.mark.parametrize(
    ("english", "spanish", "differs"),
    [
        ("Calls fell by 78% in a year.", "Las llamadas bajaron un 87 % en un año.", True),
        ("It sold 1,500 chairs in the shop.", "Vendió 15.000 sillas en la tienda.", True),
        ("The fund holds $2 billion in all.", "El fondo tiene 2 billones de dólares.", True),
        ("We open on March 3, 2021, at last.", "Por fin abrimos el 4 de marzo de 2021.", True),
        ("It sold 1,500 chairs at 2.5% off.", "Vendió 1.500 sillas con un 2,5 % menos.", False),
        ("The fund holds $2 billion in all.", "El fondo tiene 2000 millones de dólares.", False),
        ("The walk is 5 miles long and costs $10.", "El paseo es de 8 km y cuesta 9 euros.", False),
        ("We open on March 3, 2021, at 5 pm.", "Abrimos el 3 de marzo de 2021 a las 17:00.", False),
        ("The 12 chairs have 4 legs each.", "Las doce sillas tienen 4 patas, desde 1990.", False),
    ],
)
def test_figures_are_read_in_their_own_language(repo, english, spanish, differs):
    assert len(differences(repo, english, spanish, "--only", "text")) == differs


def test_a_declared_translation_with_a_paragraph_of_its_own(repo):
    english = "---\ntranslationKey: k\nlang: en\n---\n# Glue\n\nIt is strong.\n\n- Wait for 20 minutes.\n- Press it.\n"
    spanish = "---\ntranslationKey: k\nlang: es\n---\nTraducido en 2020.\n\n# Cola\n\nEs fuerte.\n\n"
    spanish += "- Espera 30 minutos.\n- Aprieta.\n"
    found = differences(repo, english, spanish, paths=("content/glue.md", "content/cola.md"))
    assert found == ['"30 minutos" is "20 minutes" in content/glue.md.']


def test_a_figure_that_differs_on_purpose_is_suppressed(repo):
    spanish = "<!-- audit-allow translated-figure: otro precio aquí -->\nEl curso cuesta 40 dólares."
    assert differences(repo, "The course costs 50 dollars.", spanish) == []


def test_a_table_with_a_row_missing_is_not_read_out_of_step(repo):
    rows = [f"| {n} |\n" for n in range(1, 7)]
    assert differences(repo, "| The legs |\n|-|\n" + "".join(rows), "| Las patas |\n|-|\n" + "".join(rows[1:])) == []
