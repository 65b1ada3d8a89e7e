"""A source to cite: a launch post, as a page and as a PDF."""

VERIFYING = '[facts]\nverify_sources = true\n[network]\nprivate = ["127.0.0.1"]\n'
QUOTE = "Our new parser is up to 40% faster."
PAGE = """<!doctype html><meta charset="utf-8"><title>A faster parser</title>
<meta property="article:published_time" content="2026-09-01T10:00:00Z"><meta name="author" content="Acme">
<script>const unused = "Nobody has ever lost a file."</script>
<nav><a href="/">Home</a></nav>
<article><p>Our new parser is <em>up to</em> 40&nbsp;% faster. It doesn&rsquo;t read
files larger than 2 GB.</p><p hidden>It never crashes.</p>
<p>The beta had <b>1,840</b> testers in twelve countries. The plan costs $14 a month.</p></article>"""


def pdf(*lines):
    """One page of text, or with no lines a page such as a scan's."""
    text = " ".join(f"({line}) Tj 0 -14 Td" for line in lines)
    stream = f"BT /F1 11 Tf 50 750 Td {text} ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        "<</Author(Northlab)/CreationDate(D:20260304120000Z)>>",
    ]
    body, offsets = "%PDF-1.4\n", []
    for number, each in enumerate(objects, 1):
        offsets.append(len(body))
        body += f"{number} 0 obj\n{each}\nendobj\n"
    table = "xref\n0 7\n0000000000 65535 f \n" + "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    return f"{body}{table}trailer\n<</Size 7/Root 1 0 R/Info 6 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode("cp1252")
