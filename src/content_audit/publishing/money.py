"""Money in a text, however it is disguised. A false alarm costs one question to a person; a miss costs more."""

import html
import re
import unicodedata

from content_audit.content.figures import Amount, Tokens, find_figures
from content_audit.content.folding import fold

_FENCED = re.compile(r"^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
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
    """A sum of money, in digits or in words. Fenced code is left out: `$1` is no price there."""
    plain = _undisguised(_FENCED.sub("", text))
    for locale in ("en", "es"):
        tokens = Tokens(plain, locale)
        for figure in find_figures(tokens):
            if isinstance(figure, Amount) and figure.is_money:
                return tokens.written(figure.first, figure.stop)
    return _search(_NEXT_TO_A_NUMBER, plain)


def money_in(text: str) -> str | None:
    """A sum, a currency or talk of paying."""
    return amount_in(text) or _search(_TALK, _undisguised(text))


def _undisguised(text: str) -> str:
    return re.sub(r"[*_~`\\]|</?\w+>", "", fold(unicodedata.normalize("NFKC", html.unescape(text))))


def _search(pattern: re.Pattern[str], plain: str) -> str | None:
    signs = {ord(char): "¤" for char in set(plain) if unicodedata.category(char) == "Sc"}
    found = pattern.search(plain.translate(signs))
    return plain[found.start() : found.end()] if found else None
