import gzip
import json
from html import escape

import pyromark
import pytest

from content_audit.formats.html import visible_text
from content_audit.formats.read_document import read_document
from content_audit.posts.message import body_blocks
from content_audit.publishing import page_match
from support.hooks import Harness
from support.publishing import PATH, TEXT

POST = """## Qué traer

Trae **una** lámpara vieja y _mucha_ paciencia: no hace falta "saber"...[^1] :smile:

[^1]: Lo enseñamos allí.

- Un cable de 1.5 metros, como [este](https://example.com/cable).
- El `multímetro`, que a -5 grados in**creíble**mente aún funciona.

Te esperamos.
"""
PAGE = """<!doctype html><html><head><title>Qué traer</title><script>var all = "Te esperamos.";</script></head>
<nav><a href="#a">Qué traer</a></nav><h2 id="a">QUÉ TRAER <a href="#a">#</a></h2>
<p>Trae <strong>una</strong> l&aacute;mpara vieja y <em>mucha</em>&nbsp;paciencia: no hace falta
&ldquo;saber&rdquo;&hellip;<sup><a href="#fn1">1</a></sup> 😄<aside>Publicidad</aside>
<ul><li>Un cable de 1.5 metros, como <a href="x">este</a>.<li>El <code>multímetro</code>, que a −5 grados
in<b>creíble</b>mente aún funciona.</ul><p>Te esperamos.</p><ol><li>Lo enseñamos allí.</ol>"""


def copies(html):
    wanted = page_match.prose_of(body_blocks(read_document("a.md", POST.encode())))
    return page_match.find_copies(wanted, [visible_text(html)]).copies


def confirm(desk, site, page, *arguments):
    site.pages["/post"] = page
    return desk.repo.run("confirm", PATH, "--url", f"{site.url}/post", *arguments, "--format", "json")


def rss(*items):
    module = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    return f'<?xml version="1.0"?><rss version="2.0" {module}><channel>{"".join(items)}</channel></rss>'


def test_a_themes_typography_and_furniture_do_not_hide_the_text():
    assert copies(PAGE) == 1
    assert copies(PAGE + "<aside><h2>Qué traer</h2>Trae una lámpara vieja y mucha paciencia…</aside>") == 1
    assert copies(PAGE + PAGE) == 2


@pytest.mark.parametrize(
    ("sealed", "shown"),
    [
        ("<p>Te esperamos.</p>", ""),
        ("no hace falta", "hace falta"),
        ("aún funciona", "aún no funciona"),
        ("1.5", "15"),
        ("−5", "5"),
        ("l&aacute;mpara", "lÃ¡mpara"),
        ("Te esperamos.</p>", "Te esperamosX</p>"),
        ("<li>Lo enseñamos allí.", ""),
        ("<ul>", "<ul hidden>"),
        ("<ul>", '<ul style="display: none">'),
        ("<p>Te esperamos.</p>", "<!-- Te esperamos. --><template>Te esperamos.</template>"),
    ],
)
def test_a_cut_changed_or_hidden_text_is_not_whole(sealed, shown):
    assert sealed in PAGE
    assert copies(PAGE.replace(sealed, shown)) == 0


def test_states_and_exit_codes(desk, site):
    desk.seal(POST)
    for page, state, code in [
        (PAGE, "confirmed", 0),
        (pyromark.html(POST).replace("[^1]", ""), "confirmed", 0),
        (f"<pre>{escape(POST)}</pre>", "confirmed", 0),
        (PAGE[: PAGE.index("<ul>")], "partial", 1),
        ("<div id=app></div>", "missing", 1),
        ((404, {}, PAGE), "missing", 1),
        ((503, {}, PAGE), "error", 2),
        ((200, {"Content-Length": 10**5}, PAGE), "error", 2),
        ((200, {"Content-Type": "application/json"}, json.dumps({"ok": True, "text": POST})), "error", 2),
    ]:
        run = confirm(desk, site, page)
        assert (run.json["state"], run.code) == (state, code), page


def test_encodings_compression_and_redirects(desk, site):
    desk.seal("La señal llegó — por fin.")
    legacy = "<p>La señal llegó — por fin.".encode("cp1252")
    site.pages["/moved"] = (200, {"Content-Type": "text/html; charset=iso-8859-1"}, legacy)
    for page in [
        (302, {"Location": "/moved"}, ""),
        (200, {}, b"<meta charset=windows-1252>" + legacy),
        (200, {"Content-Encoding": "gzip"}, gzip.compress("<p>La señal llegó — por fin.".encode())),
    ]:
        assert confirm(desk, site, page).code == 0


def test_feeds_count_entries_not_fields(desk, site):
    content = f"<content:encoded><![CDATA[<p>{TEXT}</p>]]></content:encoded>"
    item = f"<item><title>{TEXT}</title><description>{TEXT}</description>{content}</item>"
    entry = f'<entry><summary>{TEXT}</summary><content type="html">{escape(f"<p>{TEXT}</p>")}</content></entry>'
    for feed, state in [
        (rss(item, "<item><title>Other</title></item>"), "confirmed"),
        (f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>', "confirmed"),
        (json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": [{"content_text": TEXT}]}), "confirmed"),
        (rss(f"<item><description>{TEXT[:40]}…</description></item>"), "missing"),
        (rss(), "missing"),
        (rss(item, item), "duplicate"),
    ]:
        assert confirm(desk, site, feed).json["state"] == state, feed


def test_a_duplicate_stops_that_destination_until_a_person_clears_it(desk, site, monkeypatch):
    desk.ticket("--ok", "ok", to="telegram:@news")
    desk.publish(site.command, to="telegram:@news")
    desk.ticket("--service")
    site.posts *= 2
    run = desk.repo.run("confirm", PATH, "--url", f"{site.url}/?token=secret")
    assert run.code == 1 and "DUPLICATE" in run.out and "secret" not in desk.log_file.read_text()
    assert desk.objections("--ok", "ok", to="telegram:@news") == ["stopped"]
    assert "[stopped]" in desk.publish().err
    assert desk.objections("--service", to="telegram:@other") == []
    with monkeypatch.context() as inside:
        Harness(desk.repo.root).enter(inside)
        assert desk.repo.run("clear", "telegram:@news", "--reason", "gone").code == 2
    assert desk.repo.run("clear", "telegram:@news", "--reason", "removed the copy").code == 0
    assert desk.ticket("--ok", "ok", "--again", to="telegram:@news").code == 0


@pytest.mark.parametrize(
    ("seen", "states", "code"),
    [
        ((0, 1, 1), ["missing", "confirmed", "confirmed"], 0),
        ((1, 1, 0), ["confirmed", "confirmed", "missing"], 1),
        ((1, 2, 1), ["confirmed", "duplicate"], 1),
    ],
)
def test_looking_again_after_2_and_15_minutes(desk, site, monkeypatch, seen, states, code):
    waits, counts = [], iter(seen)
    monkeypatch.setattr("content_audit.publishing.confirming.sleep", waits.append)
    run = confirm(desk, site, lambda: f"<p>{TEXT}</p>" * next(counts), "--again")
    assert ([look["state"] for look in run.json["looks"]], run.code) == (states, code)
    assert [round(wait / 60) for wait in waits] == [0, 2, 15][: len(states)]


def test_it_looks_for_the_destinations_own_text(desk, site):
    desk.seal(f"---\naudit:\n  posts: {{x: 'Open as usual: https://example.com/long/path #lamps'}}\n---\n{TEXT}")
    desk.ticket("--ok", "ok", "--to", "x")
    desk.publish()
    desk.publish(to="x")
    page = "Open as usual: <a href=x>t.co/abc</a> <a>#<span>lamps</span></a>"
    assert "several destinations" in confirm(desk, site, page).err
    assert [confirm(desk, site, page, "--to", to).code for to in ("x", "telegram")] == [0, 1]


def test_only_a_sealed_text_at_a_web_address_can_be_confirmed(desk, site):
    assert desk.repo.run("confirm", PATH, "--url", (desk.repo.root / PATH).as_uri()).code == 2
    desk.repo.write(PATH, "Edited since.")
    assert confirm(desk, site, "Edited since.").json["objections"][0]["rule"] == "no-seal"
