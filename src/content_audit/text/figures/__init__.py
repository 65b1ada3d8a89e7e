"""The amounts, dates and names in Spanish and English prose, with their offsets.

A locale is a lower-case language tag. Its region settles what `1,500` and `03/04/2026` mean.
"""

from content_audit.text.figures.amounts import Amount, read_amount
from content_audit.text.figures.dates import Date, Day, as_year, read_date
from content_audit.text.figures.pairs import link_pairs
from content_audit.text.figures.proper_names import Name, find_names
from content_audit.text.figures.tokens import Tokens
from content_audit.text.figures.units import PERIOD_REACH

__all__ = ["Amount", "Date", "Day", "Figure", "Name", "Tokens", "find_figures", "find_names"]

Figure = Amount | Date


def find_figures(tokens: Tokens) -> list[Figure]:
    """In the order of the text. Digits inside a code, such as `MP3` or `1.2.3`, are no figure."""
    figures: list[Figure] = []
    index = 0
    while index < len(tokens):
        figure: Figure | None = read_date(tokens, index)
        if not figure and (amount := read_amount(tokens, index)):
            figure = as_year(tokens, amount, figures[-1] if figures else None) or amount
        if figure and not _is_period(tokens, figure, figures):
            figures.append(figure)
        index = figure.stop if figure else index + 1
    return link_pairs(tokens, figures)


def _is_period(tokens: Tokens, figure: Figure, earlier: list[Figure]) -> bool:
    """The `a month` of `$8 a month` belongs to the price."""
    last = earlier[-1] if earlier else None
    near = isinstance(last, Amount) and last.period is not None and figure.first - last.stop < PERIOD_REACH
    return near and tokens.word(figure.first) in ("a", "an") and figure.stop == figure.first + 2
