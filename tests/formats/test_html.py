import pytest

from content_audit.formats.html import prose_text, visible_text


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        pytest.param('<p>Hi <img alt="a > b" src="x.png"> there</p>', "Hi there", id="bracket in an attribute"),
        pytest.param("<p>One\ntwo</p><ul><li>th<b>ree</b></ul>", "One two\nthree", id="paragraphs"),
        pytest.param("One\n\n<b>two</b> &amp; three", "One\ntwo & three", id="no paragraph tags"),
        pytest.param("<p>Run <code>a<b>c</b></code><!-- no --> at https://a.example/x now", "Run at now", id="code"),
        pytest.param("<p>a<script>if (x<y) z('<p>')</script>b", "a b", id="script"),
        pytest.param("if x<y we stop", "if x<y we stop", id="less than"),
        pytest.param("a <script>\nand more", "a\nand more", id="a tag that is only named"),
        pytest.param("<p>a <![odd]> b", "a b", id="marked section"),
    ],
)
def test_prose(text, prose):
    assert prose_text(text) == prose


def test_a_browser_shows_code_and_not_what_is_hidden():
    assert visible_text("<p>a<code>b</code><p hidden>c<![odd]><p>d").split() == ["a", "b", "d"]
