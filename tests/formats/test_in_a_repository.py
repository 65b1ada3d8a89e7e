import pytest

TEXT = (
    "Para encolar una silla coja hay que desmontarla entera, raspar la cola vieja de cada espiga y comprobar el ajuste "
    "en seco antes de abrir el bote. Después se aprieta con cinchas sobre un suelo plano, se limpia lo que rebosa con "
    "un trapo húmedo y se deja quieta hasta la mañana siguiente. Si una espiga baila, una chapa fina de haya la "
    "engorda mejor que cualquier masilla, y aguanta muchos más años de comidas familiares y de mudanzas apresuradas. "
    "Los clavos, en cambio, rajan la madera y complican la reparación a quien venga detrás.\n"
)


@pytest.mark.parametrize("head", ["---\ntitle: Sillas: el encolado\n---\n", "+++\ntitle = \n+++\n", "\0\n"])
def test_a_broken_published_piece_stops_no_other_and_still_counts_as_published(repo, head):
    repo.write("content/rota.md", head + TEXT)
    repo.commit()
    assert repo.check(repo.write("content/nueva.md", "Hoy toca afilar."), "--only", "text,duplicates").code == 0
    copy = repo.check(repo.write("content/copia.md", TEXT), "--only", "duplicates")
    assert copy.code == 1
    assert "content/rota.md" in copy.out
    assert repo.check("content/rota.md").code == 2


def test_awkward_file_names_are_checked_and_named_as_written(repo):
    repo.configure('[text]\nbanned = ["sinergia"]')
    names = ["content/año nuevo/index.md", "content/[slug].mdx", "content/a (1) {b}.markdown", "content/NOTA.MD"]
    for name in names:
        repo.write(name, "Hola.\r\n\r\nSinergia.\r\n")
    repo.git("add", "-A")
    found = repo.check("--staged", "--only", "text").findings("banned-word")
    assert sorted((finding["path"], finding["line"]) for finding in found) == [(name, 3) for name in sorted(names)]
