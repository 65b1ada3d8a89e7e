import pytest

EN, ES = "It is one of the things that we like. ", "Es una de las cosas que más nos gustan. "
ITEM = "- [Seed swap on Sunday](https://example.org/swap)\n"
LONG = "The beds by the north wall need more compost this year.\n\n"
CASES = {
    "misspelling": (
        [
            *(
                EN + word
                for word in ("We recieved it.", "Seperately, it is fine.", "See teh shed.", "See you tommorow.")
            ),
            *(ES + word for word in ("Tambien sirve.", "Hay que contruir.", "La cabezera.", "El codigo.")),
            *(EN + f"The {word} is here." for word in ("performace", "indidivual", "vulnerabilies", "annd")),
            *(ES + f"Son {word} de casa." for word in ("entidade", "opereración", "desarroladores")),
            EN + "We wil come.",
            *(EN + f"The {word} is here." for word in ("currect way", "vriables list")),
            *(ES + f"Ya {word} en casa." for word in ("podrmos estar", "hay anternativa", "se corregió")),
            EN + "It is not to eveyone's taste.",
            EN + "\n\n> Note that we recieved it.",
            EN + "Use Zigbrew, since Zigbrew is like ZigBrrew.",
            EN + "[Anouncing the shed](https://a.org/anouncing-the-shed).",
            "- Nutype, the newtype with gurantees",
            EN + "It is a apple.",
            EN + "Use Positron, since Positron is like Poistron.",
            "---\ntitle: How to Build a Relaible Shed\n---\n" + EN,
        ],
        [
            EN + "My skillset runs natively in the nightlies, by Steven Fackler.",
            EN + "A user, an hour, a one-off, plan a or b. Colour or color, sooooo good.",
            EN + 'He wrote "recieve" and definately [sic].\n\n`accomodate` and /tmp/recieve.',
            EN + "We use [rustls](https://example.org/rustls). El señor dijo que también viene.",
            EN + "We like steganography, and use keepalive or keep-alive and keep-alive. Ask wil, ana or me.",
            EN + "Say blocklist, not blacklist, since blacklist is unclear.",
            ES + "Hay que configurarlo, así que configuralo y configuralo.",
            ES + "Hay que checar el patrullaje, colorizar lo escribible y avisar a todes.",
            ES + "Si querés, podés parsear y pasarle el software.",
            "Os arquivos não foram enviados porque a comunidade também precisa de informação e segurança.",
            "---\nlang: pt\n---\nUma historia de arquitetura para a comunidade.",
        ],
    ),
    "doubled-word": (
        [
            EN + "On the\nthe roof.",
            EN + "The the end.",
            EN + "It has [has been](/a) said.",
            ES + "Vive en en Lugo.",
            EN + "Sent by the by the club.",
            EN + "We need to need to go.",
            EN + "The shed and the and the roof.",
        ],
        [
            EN + "She said that that wall had had a very very long crack, in Bora Bora. Will will log in in time.",
            EN + "It goes over and over and over.",
            EN + "We meet from time to time to teach, side by side by the shed, with seeds, and on and on.",
            ES + "Hablamos cara a cara a las dos.",
            EN + 'Blah blah blah, the `x` the, the typo "the the", a A, the the-end.\n\nthe\n\nthe',
            ES + "Es muy muy fácil: como como un pájaro, de la **a** a la z.",
            "Nous nous levons tôt pour arroser le jardin, et vous vous reposez.",
        ],
    ),
    "malformed-link": (
        [
            *("Ask (us)(https://a.org/).", "Ask (us)[https://a.org/].", "Ask [us] (https://a.org/).", "[us]()"),
            *("Ask [the club(https://a.org/).", "Ask [us](http:// https://a.org/)."),
            *("Ask [us](https://a.org/ today", "Ask us](https://a.org/).", "[us](INSERT_LINK_HERE)", "[us](TODO)"),
            *("[us](hhttps://a.org)", "[us](https//a.org)", "[us](file:///home/a.html)", "[us](ana@a.org)"),
            *("[us]((/about))", "[us](https://garden/about)", "[us](club)\n\n[club]: https://a.org/"),
            "[us][club]\n\n[club]: (https://a.org/)",
            *("[the `code]`(https://a.org/)", "[us]\n(https://a.org/)"),
            *("[https://a.org/x](Ana)", "[the post](Notes on glue)", "See [the post][nowhere].", "[us](/a b.html)"),
        ],
        [
            "Call `read(path)(mode)`, f(x)(y) and a[i][j]. See (a)(ii), [video][fr] and [this][ok].\n\n[ok]: /a",
            '\\[us\\](https://a.org) and [us](<a b.html>), [x]({{< ref "a b" >}}), [x]({{ site.url }}/a b)',
            "Fixed ([#1081][]).\n\n{% for n in page.issues %}\n[{{ n }}]: /{{ n }}\n{% endfor %}\n\n[a]: /a",
            "[us](club), [a](http://localhost/a) and [http://wiki/a](http://wiki/a)",
            "[Mars](https://a.org/Mars_(planet)), [me](mailto:a@a.org), ![x](logo@2x.png), [ftp](ftp://a.org/)",
        ],
    ),
    "unpaired-bracket": (
        [
            "We fixed [the shed](https://a.org/shed)).",
            "Bring seeds (beans, (some) peas and come early.",
            "---\ntitle: Seeds (part 2\n---\n" + EN,
            "Hi :) The shed (`old)` is shut.",
        ],
        [
            "Thanks :) ;-) Sorry :( Pick a) seeds, ii) soil or 12) both (or none ;-)).",
            "(One aside.\n\nIt ends here.)",
            'From [0, 1) or (0, 1], the "(" key, `f(` and \\(.',
            "- A title that was cut (in the mid…\n\n> As it was (written",
        ],
    ),
    "malformed-emphasis": (
        [
            "**Note: **read it.",
            "It is **very cold.",
            "Run `make first.",
            "##Heading",
            "| a | b |\n|---|---|\n| Run `make | now |",
            "Pick ** this** one.",
            "* [One](/a)* [Two](/b)",
        ],
        [
            "**Bold**, 2**8\n\n2 ** 8\n\nUse **kwargs\n\nsrc/**/x\n\nf**k\n\n\\*\\*a, *** and don`t.",
            "| a | b |\n|---|---|\n| `||` | or |\n| ` | a backtick |",
            "`**a` and `` ` ``",
            "#hashtag",
        ],
    ),
    "mismatched-link": (
        [
            *(
                "[Part 4](https://a.org/shed-part-3/)",
                "[Tool v2.4.1](/release/v2.3.1/)",
                "[#512](https://a.org/pull/521)",
            ),
            "[`acme/help`](https://a.org/amce/help/issues)",
        ],
        [
            "[Part 4](https://a.org/part-04), [v2.4.1](/v2.4.1), [v2.4.1](/blog/tool-241), [fix #512](https://a.org/pull/521)",
            "[acme/help](https://a.org/Acme/help), [acme/help](https://a.org/other/docs), [Top 10](https://a.org/2024/5)",
        ],
    ),
    "tracking-mark": (
        ["[a](https://a.org/?utm_source=chatgpt.com)", "It floats [cite: 3, 4]."],
        ["[a](https://a.org/?utm_source=openai-news) and `?utm_source=chatgpt.com`"],
    ),
    "missing-alt": (
        ["![](a.png)", "![IMG_01.jpg](a.png)", '<img src="a.png">'],
        ["![A kite](a.png)", '<img src="a.png" alt="">', "![](a.png){fig-alt='A kite'}", '{{< figure src="a.png" >}}'],
    ),
    "repeated-block": (
        [
            ITEM * 2,
            f"### A\n\n{ITEM}\n### B\n\n{ITEM.replace('Seed', 'Our seed')}",
            f"{ITEM}- Another\n{ITEM}",
            LONG * 2,
        ],
        [
            ITEM + ITEM.replace("org/swap", "org/other"),
            f"## One\n\n{ITEM}\n## Two\n\n{ITEM}",
            "- First\n  - Type is a string\n- Second\n  - Type is a string\n",
            f"{LONG}```\na\n```\n\n{LONG}",
            f"{LONG}One.\n\n{LONG}Two.\n\n{LONG}",
        ],
    ),
    "empty-section": (
        [
            "Text.\n\n## One\n\n<!-- later -->\n\n## Two\n\nText.",
            "Text.\n\nLast\n----\n",
            "A.\r\r## One\r\r## Two\r\rB.",
        ],
        [
            *(
                f"Text.\n\n## One\n\n{shown}\n\n## Two\n\nText."
                for shown in ("```\na\n```", "{{< map >}}", "### In\nA")
            ),
            "Text.\n\n## Thanks for reading!",
            "Text.\n\n###### Photo by Ana",
            "Text.\n\n## Notes\n\n[^1]: `a`",
        ],
    ),
    "impossible-date": (
        [
            *("---\ndate: 2025-02-30\n---\nA.", '+++\nlastmod = "2025-13-01"\n+++\nA.', "It ends on 2025-04-31."),
            *("Due June 31st.", "Abre el 31 de abril.", "On February 29, 2025.", "On Friday, 7 November 2022."),
            "Cierra el lunes 20 de febrero de 2026.",
        ],
        [
            "---\ndate: 2024-02-29\n---\nIn February 30 people came, and 31 may come. Monday, Nov 7, 2022. May 31.",
            'Build 2025-04-31-b, on 2025-31-01, and "February 30" is no date.',
        ],
    ),
}


@pytest.mark.parametrize("rule", CASES)
def test_slips_are_told_from_sound_text(flagged, rule):
    faulty, sound = CASES[rule]
    assert flagged(faulty + sound, rule) == faulty


def test_only_what_has_one_right_answer_is_fixed(repo):
    pairs = [
        (EN + "We recieved the\nthe box, and can accomodate it.", EN + "We received the box, and can accommodate it."),
        ("Ask (us)(https://a.org/) or [them](htps://b.org).", "Ask [us](https://a.org/) or [them](https://b.org)."),
        ("**Note: **read it [cite: 3].", "**Note:** read it."),
        ("[a](https://a.org/?utm_source=chatgpt.com&p=2#x)", "[a](https://a.org/?p=2#x)"),
        ("<https://a.org/?p=2&utm_source=perplexity>", "<https://a.org/?p=2>"),
        ("We need the [the shed](https://a.org), and more infomation.",) * 2,
    ]
    repo.configure("")
    paths = [repo.write("content/a.md", "\n\n".join(pair[0] for pair in pairs))]
    paths.append(repo.write("content/b.md", ES + "El codigo de de la aplicacion, con datos muestrales.\n"))
    assert repo.run("check", *paths, "--fix", "--only", "text").code == 0
    assert repo.read("content/a.md").split("\n\n") == [pair[1] for pair in pairs]
    assert repo.read("content/b.md") == ES + "El código de la aplicación, con datos muestrales.\n"


def test_a_site_has_words_of_its_own(repo, judge):
    text = EN + "We ship proptest and stdarch."
    assert len(judge(text).findings("misspelling")) == 2
    for name in "bc":
        repo.write(f"content/{name}.md", "About proptest.")
    repo.commit()
    assert judge(text, 'known_words = ["Stdarch"]').findings("misspelling") == []


def test_a_heading_may_repeat_the_title_where_the_other_pieces_do(repo, judge):
    text = "---\ntitle: {0}\n---\n\n# {0}\n\nText.\n"
    assert [finding["line"] for finding in judge(text.format("Glue")).findings("repeated-title")] == [5]
    repo.write("content/b.md", text.format("Nails"))
    repo.commit()
    assert judge(text.format("Glue")).findings("repeated-title") == []


def test_a_date_must_agree_with_the_name(repo):
    repo.configure("")
    for path, keys in {
        "2025-03-04-a.md": "date: 2025-04-03",
        "2025-03-04-b/index.es.md": "date: 2024-03-04T10:00:00Z",
        "2025-03-04-zone.md": "date: 2025-03-03T23:00:00-05:00",
        "2025-03-04-event.md": "start: 2025-03-04\ndate: 2025-03-19",
    }.items():
        repo.write(f"content/{path}", f"---\n{keys}\n---\nText.\n")
    found = repo.check("--all", "--only", "text").findings("date-mismatch")
    assert [(f["path"], f["line"]) for f in found] == [
        ("content/2025-03-04-a.md", 2),
        ("content/2025-03-04-b/index.es.md", 2),
    ]


def test_many_pictures_with_no_alt_text_are_one_piece_of_advice(judge):
    (finding,) = judge("".join(f"![](https://a.org/{n}.png)\n\n" for n in range(5))).findings("missing-alt")
    assert "4 more" in finding["message"]


def test_a_picture_whose_address_a_template_makes_is_named_as_written(judge):
    (finding,) = judge('<img src="{{ page.cover }}">').findings("missing-alt")
    assert "{{ page.cover }}" in finding["message"]


def test_a_slip_in_a_quotation_is_not_fixed_unasked(repo):
    path = repo.write("content/a.md", f"{EN}\n\n> We recieved it.\n\nWe recieved it too.\n")
    repo.check(path, "--only", "text", "--fix")
    assert "> We recieved it.\n\nWe received it too." in repo.read(path)


def test_a_link_that_lacks_its_closing_bracket_is_fixed(repo):
    aside = "[An aside (https://a.org/b) in brackets]"
    path = repo.write("content/a.md", f"Ask [the club (https://a.org/).\n\n{aside}\n")
    repo.check(path, "--only", "text", "--fix")
    assert repo.read(path) == f"Ask [the club](https://a.org/).\n\n{aside}\n"


def test_todo_as_a_noun_is_no_placeholder(flagged):
    markers = [EN + "Venue: TODO", "- [TODO](/a)", EN + "It leaks. FIXME: say why", "## TODO\n\n## Next"]
    nouns = [
        "* [remove outdated TODO](https://a.org/1)\n* [TODO: fix the parser](https://a.org/2)",
        "- \\[[`83c9364bf1`](https://a.org/1)] - **lib**: TODO: remove the shim (Ana) [#12](https://a.org/2)",
        EN + "The parser has one TODO left, two stale FIXME remain, and we removed the last TODO.",
        EN + "A comment like TODO: fix this stays for years, and so does // TODO: add tests.",
        "## TODO\n\nWe plan to add maps next year.",
    ]
    assert flagged(markers + nouns, "placeholder") == markers


@pytest.mark.parametrize(("word", "fix"), [("preparse", None), ("proofer", None), ("featuers", "features")])
def test_a_word_that_may_be_coined_is_never_replaced_unasked(repo, word, fix):
    run = repo.check(repo.write("content/a.md", f"We tried the {word} of the browser, and it was fine.\n"))
    assert [finding.get("replacement") for finding in run.findings("misspelling")] == [fix]
