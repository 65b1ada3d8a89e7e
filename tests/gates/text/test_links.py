import pytest


@pytest.fixture
def site(repo):
    for path in ("content/posts/2024-01-02-sillas.md", "content/posts/mesa/index.md", "content/Notas de campo.md"):
        repo.write(path, "Texto.")
    repo.write("content/posts/otra.md", "---\nslug: con-otro-nombre\n---\n")
    for path in ("content/posts/foto ñ.png", "static/img/logo.png", "src/assets/plano.svg"):
        repo.write(path, b"\0")
    repo.commit()


def test_links_that_some_generator_resolves_are_quiet(site, judge):
    text = """
[a](otra.md#b) [a](mesa/index.md) [a](@/posts/otra.md) [a](/posts/sillas/) [a](/es/posts/mesa)
[a](/posts/con-otro-nombre/)
[a](/about/) [a](/posts/2/) [a](https://a.org/no.md) [a](#no) [a](mailto:a@b.org)
{{< ref "otra" >}} {% post_url 2024-01-02-sillas %}
![a](foto%20ñ.png) ![a](<foto ñ.png>) ![a](/img/logo.png?v=2) ![a](/blog/img/logo.png) ![a](~/assets/plano.svg)
![a]({{ site.cdn }}/no.png) [[notas de campo#uno|a]] ![[logo.png]] `[a](no.md)` www.a.org/no.png
"""
    assert judge(text, path="content/posts/a.md").findings() == []


def test_links_to_nothing_are_advice(site, judge):
    links = ["[a](no.md)", "![a](/img/no.png)", "![a](/img/Logo.png)", "[a](/posts/no/)", "[[No]]", "![[no.png]]"]
    links += ['<img src="no.jpg">', '{{< ref "no.md" >}}']
    run = judge("\n\n".join(links), path="content/posts/a.md")
    assert run.code == 0
    assert [finding["excerpt"] for finding in run.findings("missing-link")] == links
