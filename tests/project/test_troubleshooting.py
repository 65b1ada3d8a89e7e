import re

import polib
import pytest

from support.repository import PROJECT

PAGE = (PROJECT / "docs/troubleshooting.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def messages():
    """With `…` for each value. Another test holds the catalogue to the source."""
    catalogue = polib.pofile(str(PROJECT / "src/content_audit/lang/es/messages.po"))
    return re.sub(r"\{.*?\}", "…", "\n".join(f"{entry.msgid}\n{entry.msgid_plural}" for entry in catalogue))


def test_each_quoted_message_is_in_the_source(messages):
    quoted = re.findall(r'^\| "(.*?)" \|', PAGE, re.MULTILINE)
    assert len(quoted) > 20
    assert [message for message in quoted if message not in messages] == []
