"""Times the reading of ordinary and pathological Markdown at two sizes, and fails if time outgrows size."""

import sys
import time

from content_audit.formats.read_document import read_document

SMALL, GROWTH, WORST_RATIO = 30_000, 8, 20
NOISE_S = 0.05
REPEATED = {
    "ordinary prose": "## Día uno\n\nA *plain* text with a [link](/a) and `code`,\nover two lines.\n\n- An item\n\n",
    "open brackets": "[a](",
    "open emphasis": "*a _b ",
    "mixed backticks": "a`b``",
    "nested quotations": "> - ",
    "open tags": '<a href="',
    "nested elements": "<div>\n\n",
    "open comments": "a <!--",
    "open shortcodes": "{{< a ",
    "open Liquid blocks": "{% comment %}",
    "open braces": "{a",
    "open wikilinks": "[[a|",
    "admonitions": "!!! a\n    ",
    "dollars": "$a ",
    "open display math": "$$\n\\[\n\\begin\n",
    "percent signs": "%% a\n\n",
    "inline tags": "<div><b>a" + "<b>" * 50,
    "open components": "<A b ",
    "elements in expressions": "{<a b={<a>",
    "bars and backticks": "|`a",
    "open imports": "import {a\n",
    "snippets": "--8<--\na\n",
    "words and dots": "a.b-c@",
    "combining marks": "\u0301",
    "open roles": "{a}`b <",
    "directives": "```{a} B c\n:d: E f\n",
    "open attribute lists": '[a]{b="c ',
    "Nuxt components": "::a\n---\nb: C d\n",
    "grid tables": "+--+--+\n| a | b |\n",
    "citations": "[@a; @b ",
    "drawings": "<svg><text>A b",
    "strings in shortcodes": '{{< a "B `c <!-- d" >}}',
    "embedded pictures": ";base64,AAAA",
    "suppressions": "<!-- audit-allow a: b -->\n\na\n\n",
}


def seconds(unit: str, size: int) -> float:
    data = (unit * (size // len(unit))).encode()
    start = time.process_time()
    for path in ("a.md", "a.mdx", "a.qmd"):
        read_document(path, data)
    return (time.process_time() - start) / 3


def main() -> int:
    is_linear = True
    for name, unit in REPEATED.items():
        small, large = seconds(unit, SMALL), seconds(unit, SMALL * GROWTH)
        is_linear &= large < NOISE_S or large < small * WORST_RATIO
        print(
            f"{name:24} {SMALL // 1000} kB {small * 1000:5.0f} ms   {SMALL * GROWTH // 1000} kB {large * 1000:5.0f} ms"
        )
    return not is_linear


if __name__ == "__main__":
    sys.exit(main())
