"""Finds identity, card and bank numbers. A check digit, or the words before one, tells it from any other number."""

import re
from collections.abc import Callable, Iterator
from string import ascii_uppercase, digits

from content_audit.text.cues import matches_near
from content_audit.text.source import Hidden

_SHAPES = bytes.maketrans((digits + ascii_uppercase).encode(), b"0" * 10 + b"A" * 26)
_START, _END = r"(?<![\w/=#%&+@$€-])(?<!\d[.,])", r"(?![\w/%@]|[.,-]\w)"
_FIGURES = re.compile(r"00(?:0000++|(?<=AA00)|00 0000|-0000|0\.000)")
"""Each shape in `_KINDS` has a match, and lies within a dozen characters of it."""
_BEFORE = 80
_CARD_WORDS = r"(?i)card|visa|amex|tarjeta|credit|d[eé]bit|\bpa[yg]"
_TRIAL_WORDS = r"(?i)\b(?:test|testing|sandbox|dummy|fake|ficticia|de prueba|de ejemplo)\b"
_CARD_ISSUERS = r"4\d{15}|(?:5[1-5]|2[2-7]|6[025]|35)\d{14}|3[47]\d{13}"
# What payment services, standards and encyclopedias print, where nothing in the digits gives it away.
_DOCUMENTED = """
378282246310005 371449635398431 378734493671000 374245455400126 340000000000009 4012888888881881 5105105105105100
5200828282828210 5425233430109903 6011000990139424 3566002020360505 4917484589897107 4263982640269299 4548812049400004
4548814479727229 5031755734530604 4509953566233704 5031433215406351 4051885600446623 4032035728288280 4556737586899855
DE89370400440532013000 GB29NWBK60161331926819 ES9121000418450200051332 ES7921000813610123456789 NL91ABNA0417164300
FR1420041010050500013M02606 BE68539007547034 BE71096123456769 AT611904300234573201 CH9300762011623852957
PT50000201231234567890154 PL61109010140000071219812874 IE29AIBK93115212345678 NO9386011117947 DK5000400440116243
SE4550000000058398257466 LU280019400644750000 DE75512108001245126199 GB94BARC10201530093459 GB33BUKB20201555555555
078051120 219099999 HEGG560427MVZRRL04
"""


def personal_numbers(text: str) -> Iterator[Hidden]:
    shape = text.encode("ascii", "replace").translate(_SHAPES).decode()
    around = " ".join([shape[max(0, found.start() - 12) : found.end() + 12] for found in _FIGURES.finditer(shape)])
    kinds = [kind for kind in _KINDS if any(cue in around for cue in kind[1])] if around else []
    for name, cues, pattern, is_real in kinds:
        for found in matches_near(f"(?a){_START}(?:{pattern}){_END}", text, cues, shape):
            number, before = re.sub(r"\W", "", found[0]), text[max(0, found.start() - _BEFORE) : found.start()]
            if is_real(number, found[0], before) and not _is_example(number):
                yield Hidden("number", name, *found.span())


def _is_example(number: str) -> bool:
    figures = re.sub(r"\D", "", number)
    # An account number is often padded with zeros.
    repeats = r"([1-9])\1{5}|0{10}" if len(number) > 14 and number[0].isalpha() else r"(\d)\1{4}"
    return (
        number in _DOCUMENTED.split() or len(set(figures)) <= 3 or bool(re.search(f"123456|654321|{repeats}", figures))
    )


def _is_card(number: str, written: str, before: str) -> bool:
    total = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(number)))
    is_a_row = re.search(r"\d[ -]$", before) or re.fullmatch(r"(?:(?:19|20)\d\d\W){3}\d+", written)
    return bool(
        total % 10 == 0
        and re.fullmatch(_CARD_ISSUERS, number)
        and (re.search(_CARD_WORDS, before) or not (written.isdigit() or is_a_row))
        and not re.search(_TRIAL_WORDS, before)
    )


def _is_iban(number: str, written: str, before: str) -> bool:
    moved = "".join(str(int(char, 36)) for char in number[4:] + number[:4])
    return len(number) >= 15 and sum(map(str.isdigit, number)) >= 12 and int(moved) % 97 == 1


def _is_dni(number: str, written: str, before: str) -> bool:
    """Spain's DNI and NIE. One date or code in 23 has the right letter, so a bare one needs its name nearby."""
    is_named = re.search(r"(?i)\b(?:d\.?n\.?i|n\.?i\.?[ef]|documento|identi\w+|id)\b", before)
    body = number[:-1].translate(str.maketrans("XYZ", "012"))
    return bool(is_named or "." in written) and number[-1] == "TRWAGMYFPDXBNJZSQVHLCKE"[int(body) % 23]


def _is_ssn(number: str, written: str, before: str) -> bool:
    is_named = re.search(r"(?i)\bssn\b|social security|seguro social", before)
    return bool(is_named and re.match(r"(?!000|666|9)\d{3}(?!00)\d\d(?!0000)", number))


def _is_curp(number: str, written: str, before: str) -> bool:
    values = ["0123456789ABCDEFGHIJKLMNÑOPQRSTUVWXYZ".index(char) for char in number[:17]]
    return -sum(value * (18 - place) for place, value in enumerate(values)) % 10 == int(number[17])


def _modulo_11(number: str) -> str:
    return "0123456789K"[-sum(int(digit) * (2 + place % 6) for place, digit in enumerate(reversed(number))) % 11]


def _is_rut(number: str, written: str, before: str) -> bool:
    """Chile's. From fifty million up they are companies'."""
    return int(number[:-1]) < 50_000_000 and _modulo_11(number[:-1]) == number[-1].upper()


def _is_cuil(number: str, written: str, before: str) -> bool:
    return _modulo_11(number[:-1]) == number[-1]


# A name, shapes of which the text must have one (0 is any digit, A any capital), a pattern and a test.
_KINDS: tuple[tuple[str, tuple[str, ...], str, Callable[[str, str, str], bool]], ...] = (
    (
        "card",
        ("0" * 15, "0000 0000 0000", "0000-0000-0000", "0000 000000 0", "0000-000000-0"),
        r"\d{15,16}|\d{4}(?:[ -]\d{4}){3}(?! \d{4})|\d{4}[ -]\d{6}[ -]\d{5}",
        _is_card,
    ),
    (
        "IBAN",
        ("AA000000", "AA00 0000", "AA00-0000", "AA00AAAA0", "AA00 AAAA 0", "AA00A0000", "AA00 A000"),
        r"[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}|[ -][A-Z0-9]{4}(?:[ -](?=[A-Z]{0,3}\d)[A-Z0-9]{1,12}){2,7})",
        _is_iban,
    ),
    (
        "DNI/NIE",
        ("0000000A", "0000000-A", "0000000 A", ".000.000A", ".000.000-A"),
        r"(?:\d{8}|\d\d\.\d{3}\.\d{3}|[XYZ]-?\d{7})[ -]?[A-Z]",
        _is_dni,
    ),
    ("SSN", ("000-00-0000",), r"\d{3}-\d\d-\d{4}", _is_ssn),
    ("CURP", ("AAAA000000AAAAAA",), r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d", _is_curp),
    ("RUT", ("0.000.000-",), r"\d{1,2}\.\d{3}\.\d{3}-[\dkK]", _is_rut),
    ("CUIL", ("00-00000000-0",), r"2[0347]-\d{8}-\d", _is_cuil),
)
