"""Money in a text, however it is disguised.

Talk of money makes a ticket red, which costs one question to a person, so it is sought widely. A sum also calls for a
model's audit, which nobody can waive, so what only looks like one is left out.
"""

import html
import re
import unicodedata

from content_audit.text.figures import Amount, Tokens, find_figures
from content_audit.text.folding import fold

_FENCED = re.compile(r"^[ \t>]*(```|~~~).*?^[ \t>]*\1", re.DOTALL | re.MULTILINE)
_CODE = re.compile(rf"{_FENCED.pattern}|`[^`\n]+`|^(?: {{4}}|\t)[^\n]+", _FENCED.flags)
# In code: a prompt, a variable or a substitution.
_SHELL_SIGN = re.compile(r"(?<!\d\s)(?<!\d)\$(?=[{(?@#]| ?(?:[^\W\d]|\.?/))")
_SHELL_ARGUMENT = re.compile(r"\$\d(?![.,]?\d)")
_FORMULA = re.compile(r"\$(?![\s\d])[^$\n]*[\\^=][^$\n]*(?<!\s)\$")
_LOOKALIKE = re.compile(
    r"\beth\d+\b(?![.,]\d)"  # A network interface.
    r"|(?<=[^\s(])\bs/|\bs/[^\s/]*/[^\s/]*/"  # A path, or sed, and not Peru's sol.
    r"|\beuro 20\d\d\b|\b(?:weigh\w*|pesan?) (?:\w+ ){1,2}(?:pounds|libras)"
)
_CURRENCIES = (
    "usd|eur|gbp|chf|jpy|cny|mxn|clp|uyu|brl|inr|btc|usdt|usdc|bitcoins?|euros?|eurillos|dollars?|dolar(?:es)?|pesos|"
    "bolivares|quetzales|guaranies|bucks|quid|cents|centimos|centavos"
)
# Money only straight after a number: elsewhere they are names or ordinary words.
_AMBIGUOUS = "ars|aud|cad|cop|eth|lucas|pavos|soles|palos|colones|grand"
_NEXT_TO_A_NUMBER = re.compile(
    rf"(?:\d[\d.,]*-? ?[km]?|\bmil|\bcien) ?(?:¤|(?:{_CURRENCIES}|{_AMBIGUOUS})\b)"
    rf"|(?:¤|\b(?:{_CURRENCIES}|s/\.?)) ?[.,]?\d[\d.,]*"
)
_TALK = re.compile(
    r"\b(?:money|prices?|priced|pricing|costs?|fees?|pay|pays|paid|paying|payments?|payouts?|refund\w*|reimburs\w*|"
    r"invoic\w*|billing|billed|discount\w*|coupons?|vouchers?|budgets?|deposits?|salary|salaries|commissions?|"
    r"royalties|free of charge|charge you|(?:bank|wire) transfers?|credit cards?|\d+ ?% off|donat(?:e|ions?)|"
    r"dinero|precios?|costes?|costos?|cuesta|cuestan|costara|tarifas?|cuotas?|pag(?:o|os|a|as|an|ue|ues|amos|ado|ada)|"
    r"pagar\w*|cobr(?:o|os|amos|an)|cobrar\w*|reembols\w*|factur\w*|descuentos?|cupon(?:es)?|presupuestos?|"
    r"transferencias?|sueldos?|salarios?|comision(?:es)?|honorarios|importe|abonar\w*|donativos?|"
    rf"iban|paypal|bizum|venmo|{_CURRENCIES}|"
    r"[a-z]{2}\d\d(?: ?[a-z\d]{4})(?: ?\d{4}){2,6})\b(?! attention| atencion)|[¤💰💵💶💷💸💳💲]"
)


def amount_in(text: str) -> str | None:
    """A sum of money, in digits or in words, outside fenced code."""
    plain = _undisguised(_without(_SHELL_ARGUMENT, _FORMULA.sub(" ", _FENCED.sub("", text))))
    for locale in ("en", "es"):
        tokens = Tokens(plain, locale)
        for figure in find_figures(tokens):
            if isinstance(figure, Amount) and figure.is_money:
                return tokens.written(figure.first, figure.stop)
    return _search(_NEXT_TO_A_NUMBER, plain)


def money_in(text: str) -> str | None:
    """A sum, a currency or talk of paying."""
    return amount_in(text) or _search(_TALK, _undisguised(text))


def _without(shell_syntax: re.Pattern[str], text: str) -> str:
    return _CODE.sub(lambda code: shell_syntax.sub(" ", code[0]), text)


def _undisguised(text: str) -> str:
    folded = fold(unicodedata.normalize("NFKC", html.unescape(_without(_SHELL_SIGN, text))))
    return _LOOKALIKE.sub(" ", re.sub(r"[*_~`\\]|</?\w+>", "", folded))


def _search(pattern: re.Pattern[str], plain: str) -> str | None:
    signs = {ord(char): "¤" for char in set(plain) if unicodedata.category(char) == "Sc"}
    found = pattern.search(plain.translate(signs))
    return plain[found.start() : found.end()] if found else None
