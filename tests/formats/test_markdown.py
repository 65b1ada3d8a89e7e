"""In each case `HIT` is a word that readers see and `MISS` one that they do not."""

import re

import pytest

from content_audit.formats.document import GAP
from content_audit.formats.read_document import read_document

MARKDOWN = {
    "code": "HIT `MISS` and ``MISS ` MISS``\n\n```py\nMISS\n```\n\n    MISS\n\n~~~\nMISS\n~~~\nHIT",
    "links": (
        '[HIT](/MISS "HIT") [HIT][MISS] <https://a.org/MISS> https://a.org/MISS, HIT www.MISS.org\n\n[MISS]: /MISS'
    ),
    "images": '![HIT *HIT*](MISS.png "HIT") [![HIT](MISS.png)](/MISS) <img src="MISS.png" alt="HIT" class="MISS">',
    "structure": (
        "# HIT\n\nHIT\n---\n\n- [x] HIT\n  1. HIT\n\n> HIT\n> HIT\n\n| HIT |\n|---|\n| HIT "
        "|\n\nA[^MISS]\n\n[^MISS]: HIT"
    ),
    "rules": "---\n\nHIT here.\n\n---\n\nNote: HIT\n\n---",
    "comments": "HIT <!-- MISS --> HIT\n\n<!--\nMISS\n\nMISS\n-->\n<!-- MISS --> HIT\n\n[//]: # (MISS)",
    "comment marks in code": "`<!--` HIT `-->` and `{% comment %}` HIT `{% endcomment %}` and `{{` HIT `}}`",
    "open comment": "<!-- HIT\n\nHIT",
    "html": '<div class="MISS">\nHIT <b>HIT</b><br>HIT\n<p title="HIT">HIT &amp; <a href="/MISS">HIT</a></p></div>',
    "html code": (
        "<div><pre>MISS\n\nMISS</pre></div>\n\nHIT <code>MISS</code>\n\n<script>\nMISS\n</script>\n<style>MISS</style>"
    ),
    "indented html": "<table>\n  <tr>\n\n    <td>HIT</td>\n\n  </tr>\n</table>\n\n    MISS",
    "html in a quotation": "> <div>\n> HIT\n> </div>",
    "hugo": '{{< MISS a="a-MISS" >}}\n{{% MISS %}}HIT{{% /MISS %}} [HIT]({{< ref "MISS" >}})\n{{< a\n  b="a-MISS">}}',
    "hugo captions": '{{< figure src="MISS.png" alt="HIT" caption="A [HIT](/MISS)" >}}',
    "hugo code": "{{< highlight go >}}\nMISS\n\n```\n{{< /highlight >}}\nHIT {{</* MISS */>}} {{/* MISS */}}",
    "hugo nesting": (
        "{{< tabs >}}\n  {{< tab >}}\n    HIT\n\n    ```\nMISS\n    ```\n    HIT\n  {{< /tab >}}\n{{< /tabs >}}"
    ),
    "liquid": (
        "{% include MISS.html %} {{ MISS | MISS }} HIT\n{% if MISS %}HIT{% endif %}\n{%- "
        "comment -%}\nMISS\n{%- endcomment -%}"
    ),
    "liquid code": (
        "{% highlight c %}\nMISS\n\nMISS\n{% endhighlight %}\nHIT\n\n{% raw %}```\nMISS\n```{% endraw %}\n\nHIT"
    ),
    "open template": "{{ HIT\n\nHIT }} {% HIT\n\n{% MISS %} {% highlight c %} HIT",
    "kramdown": "HIT\n{: .MISS}\n\n## HIT {#MISS}\n\n[HIT](/a){:target='MISS'} and {HIT}",
    "zola": '{{ MISS(id="MISS") }}\n\n{% quote(by="MISS") %}\nHIT\n{% end %}\n\n{# MISS #} [HIT](@/MISS.md)',
    "mkdocs": (
        '!!! MISS "HIT"\n\n    HIT\n\n        MISS\n\n    ??? tip\n        HIT\n\n=== "HIT"\n\tHIT\n\nHIT\n\n    MISS'
    ),
    "docusaurus": ":::MISS[HIT]\nHIT\n:::\n\nimport MISS from '@theme/MISS';\n\n<MISS a={MISS}>\n\n    HIT\n\n</MISS>",
    "the word import": "import duties HIT\n\nexport default HIT too\n\n```js\nimport a from 'a'\n```\n\n{HIT}",
    "obsidian": (
        "[[MISS|HIT]] [[MISS/HIT]] ![[MISS.png|300]] ![[MISS|HIT]] %%MISS%% HIT\n\n%%\nMISS\n\n%%\n> [!MISS]- HIT"
    ),
    "percent signs in code": "    %%MISS\n\nHIT\n\n    %%MISS",
    "addresses": "HIT MISS@a.org, a.org/MISS, HIT/HIT @HIT HIT.es\n\n<p><b>https://a.org/MISS</b>HIT</p>",
    "mkdocs extras": '--8<-- "MISS.md"\n\nHIT\n:   HIT\n\n    HIT',
    "no alt text": "![](MISS.png) HIT",
    "obsidian table": "| a | b |\n|---|---|\n| [[MISS\\|HIT]] | HIT |",
    "money is not math": "US$5 HIT US$6, $7 HIT 8$, 100%% HIT 5%%, $$ HIT $$ and $\\MISS{x}$\n\n$$\nMISS\n$$",
    "words in braces": "Type {{ to open HIT and }} to close. {{ la HIT }} {{ MISS or MISS }} {{ if MISS }}",
    "raw": "{% raw %}{{ HIT }} {% comment %}{% endraw %} HIT {% raw %}{% endcomment %}{% endraw %} {{ MISS }}",
    "percent signs in prose": "%%time HIT\n\nHIT\n\n%%bash HIT\n\nFrom 5 %% HIT to 7 %% and%%MISS%%",
    "comment marks in indented code": "    <!-- MISS\n\nHIT\n\nHIT <!-- MISS -->",
    "a code element that is only named": "The <code> element HIT.\n\nHIT\n\nAnd </code>.",
    "a fence below a tag": "<details>\n<summary>HIT</summary>\n```\nMISS\n\nMISS\n```\nHIT\n</details>",
    "declarations": "<?php MISS ?>\n\n<!DOCTYPE MISS>\nHIT",
    "the title of a definition": '[HIT][a] [HIT][A]\n\n[a]: /MISS "HIT"',
    "ragged tables": "| a | b |\n|---|---|\n| `MISS|MISS` | HIT |\n| a | b | HIT |",
    "labels": '{% include a.html content="A HIT" %} {{< b text="HIT" label="a-MISS" >}}',
    "other admonitions": (
        '!!!MISS "HIT"\n\n    HIT\n\n===! "HIT"\n\n    HIT\n\n/// MISS | HIT\nHIT\n///\n\n1.  !!! MISS\n\n        HIT'
    ),
    "admonitions in fences": "```ad-note\nHIT\n```\n\n```{note} HIT\nHIT\n```\nHIT\n\n```{code}\nMISS\n```",
    "snippets": "--8<--\nMISS.md\n--8<--\n\nHIT",
    "tex": "$MISS_i$ HIT $2^MISS$\n\n$$\nMISS\n\nMISS\n$$\n\n\\[\nMISS\n\\]\n\n\\begin{a}\nMISS\n\\end{a}\n\\[HIT\\]",
    "open display math": "$$\n\nThe word HIT\n\n$$\nMISS\n$$",
    "block ids and kramdown comments": "HIT ^MISS\n\n{::comment}\nMISS\n{:/comment}\nHIT",
    "the end of a url": "https://a.org/MISS。HIT https://a.org/|HIT file:///MISS",
    "jsx with no import": "export const MISS = 1\n\n<A b={{MISS: 1}} c={() => MISS}>HIT</A> {HIT}",
    "a sentence that starts with import": 'import duties HIT from "Peru".\n\nimport a from "MISS";\nHIT',
    "keys that themes show": "---\nsummary: HIT\nSubtítulo: HIT\nlayout: MISS\ncover:\n  src: MISS\n  alt: HIT\n---",
    "markup in a title": "---\ntitle: A <b class='MISS'>HIT</b> [HIT](/MISS) <HIT>\n---",
    "keys with spaces": "---\ndate MISS: 2026-01-01\n---\nHIT",
    "a rule and then a colon": "---\n\nHIT here.\n\nNote: HIT\n\n---\nHIT",
    "toml 1.1": '+++\ntitle = "HIT"\na = {\n  b = "a-MISS",\n}\n+++\nHIT',
    "dollars around words": "$AUD and HIT or US$ more, $five for HIT or 5$",
    "marks that open nothing": "!!!Wow HIT here\n\n??? What is HIT\n\n/// HIT here",
    "a comment after a number": "Step 1 %%MISS%% HIT",
    "code in a fenced admonition": "- a\n  ````ad-note\n  HIT\n  ```\n  MISS\n  ```\n  HIT\n  ````\nHIT",
    "wide characters": "😀 é 日本 HIT\u2028HIT\x0cHIT\n\n`é` HIT &eacute; HIT",
}
MDX = {
    "modules": (
        "import MISS from './MISS'\nimport {\n  MISS\n} from 'a'\n\nexport function MISS() {\n\n  MISS\n}\n\nHIT"
    ),
    "components": (
        '<MISS id="MISS" on={() => MISS > 1} {...MISS}\n  title="HIT"\n>\n    <b>HIT</b>\n\n        HIT\n</MISS>'
    ),
    "expressions": "HIT {MISS.a} {/* MISS */} {'HIT'} {f({MISS: '}'})} HIT \\{HIT}\n\n{a && <p>Don't HIT</p>}\n\nHIT",
    "fences": "<Tabs>\n    ```js\n<MISS> {\n    ```\n    HIT\n</Tabs>\n\n1. HIT\n\n      ```\n      MISS\n      ```",
    "comparisons": "a < HIT and 3 <4 HIT, <>HIT</> <Code code={`MISS\n\nMISS`} /> HIT",
    "stray brackets": "A stray { HIT.\n\nHIT } and <b HIT\n\nHIT > 1 {two HIT}",
    "elements in an expression": "{a.map(MISS => <li id={MISS}>It's HIT {MISS} <b>HIT</b><br/> HIT</li>) + '<b>MISS'}",
    "a sentence that starts with export": "We can\nexport default settings HIT.",
    "open brace": "{ HIT\n\nHIT",
}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
@pytest.mark.parametrize(
    ("path", "text"),
    [pytest.param("a.md", text, id=name) for name, text in MARKDOWN.items()]
    + [pytest.param("a.mdx", text, id=f"mdx {name}") for name, text in MDX.items()],
)
def test_prose_is_told_from_markup(path, text, ending):
    document = read_document(path, text.replace("\n", ending).encode())
    read = [block.span(*word.span()) for block in document.blocks for word in re.finditer("HIT|MISS", block.text)]
    assert document.problem is None
    assert sorted(read) == [word.span() for word in re.finditer("HIT", text)]


def blocks(text, path="a.md"):
    return read_document(path, text.encode()).blocks


@pytest.mark.parametrize(
    ("written", "prose"),
    [
        ("one *tw*o\nthree  \nfour", "one two three four"),
        ("o<b>n</b><!-- c -->e<br>two", "one two"),
        ("a`b`c {{ d }} https://e.org/f).", f"a{GAP}c {GAP} {GAP})."),
        ("cafe\u0301\xa0con le\xadche &amp; \\*", "café con leche & *"),
        ("I openedhttps://a.org/b", f"I opened{GAP}"),
        ("<div>**Note:**<br/>a</div>", "Note: a"),
    ],
)
def test_the_text_of_a_block_is_what_readers_see(written, prose):
    assert [block.text for block in blocks(written)] == [prose]


def test_blocks_know_their_kind_and_section():
    read = blocks("# Top\n\nText ![pic](a.png)\n\n## Sub\n\n> - quoted\n\n| cell |\n|-|\n\n<h3>Raw</h3>\n\nEnd")
    assert [(block.kind, block.section, block.level, block.quoted) for block in read] == [
        ("heading", "", 1, False),
        ("paragraph", "Top", 0, False),
        ("alt", "Top", 0, False),
        ("heading", "Top", 2, False),
        ("item", "Sub", 0, True),
        ("cell", "Sub", 0, False),
        ("paragraph", "Sub", 0, False),
        ("paragraph", "Sub", 0, False),
    ]


@pytest.mark.parametrize("word", ["caf&eacute;", "cafe\u0301", "ca*fé"])
def test_a_span_covers_all_of_its_last_character(word):
    text = f"a {word}{'*' if '*' in word else ''} b"
    (block,) = blocks(text)
    assert text[slice(*block.span(2, 6))] == word


def test_links_of_every_dialect():
    text = (
        '[a](b.md) ![c]({{ site.baseurl }}/d.png) https://e.org/f. [[g|h]] ![[i.png]] <img src="j.png"> {{< ref "k" >}}'
    )
    assert [link[:2] for link in read_document("a.md", text.encode()).links] == [
        ("link", "b.md"),
        ("image", "/d.png"),
        ("link", "https://e.org/f"),
        ("wikilink", "g"),
        ("embed", "i.png"),
        ("image", "j.png"),
        ("wikilink", "k"),
    ]


@pytest.mark.parametrize("text", ["a\n\n```\nb\n\nc\n", "a\n\n<!-- b\n\nc"])
def test_markup_that_never_ends_gets_advice(text):
    assert [(note.rule, note.line) for note in read_document("a.md", text.encode()).notes] == [("unclosed-markup", 3)]


def markup_of(path, text):
    found = read_document(path, text.encode()).markup
    return [(markup.kind, text[markup.start : markup.end].strip(), markup.language) for markup in found]


def test_a_document_knows_its_code_images_html_and_rules():
    text = "---\ntitle: Año\n---\nñ `a` ![](b.png) <br>\n\n---\n\n```sh\n---\n```\n\n    c\n\n<!--\n```\n```\n-->\n"
    assert markup_of("a.md", text) == [
        ("code_span", "`a`", None),
        ("image", "![](b.png)", None),
        ("html", "<br>", None),
        ("rule", "---", None),
        ("code_block", "```sh\n---\n```", "sh"),
        ("code_block", "c", None),
    ]


def test_a_closing_fence_inside_a_component_opens_no_block():
    found = markup_of("a.mdx", '<Tab name="npm">\n  ```sh\n  a\n\n  b\n  ```\n</Tab>\n')
    assert [language for kind, _, language in found if kind == "code_block"] == ["sh"]
