"""The examples on the pages under docs/."""

import re

from support.repository import PROJECT


def examples(page, language):
    text = (PROJECT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
