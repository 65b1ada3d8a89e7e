"""Indentation that means nesting and not code: all of it in MDX and HTML, and the body of an admonition."""

import re


def dedent(text: str, markers: list[int] | None) -> str:
    """Moves indentation to the end of the line above, so that no other character changes its offset.

    `markers` are offsets in the lines that open a nested body. With None, every line is moved.
    """
    if markers is None:
        return re.sub(r"\n[ \t]+", lambda line: line[0][1:] + "\n", text)
    pending, depths = markers[::-1], [0]

    def shift(line: re.Match[str]) -> str:
        indent = line[1]
        width = len(indent.expandtabs(4))
        while width < depths[-1]:
            depths.pop()
        while pending and pending[-1] <= line.start():
            pending.pop()
            if width >= depths[-1] + 4:
                depths.append(width)
        moved = len(indent)
        while moved and len(indent[: moved - 1].expandtabs(4)) >= depths[-1]:
            moved -= 1
        return f"{indent[:moved]}\n{indent[moved:]}"

    return re.sub(r"\n([ \t]{0,200}+)(?=\S)", shift, text)
