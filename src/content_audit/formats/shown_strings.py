"""Whether a string in front matter, a tag or a shortcode is prose: by its name where that settles it, else by its look.

The lists hold the names that programmers give to keys and attributes, which are English on a site in any language.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from content_audit.core.config.reading import ReadingConfig

DEFAULT_CHOICES = ReadingConfig()

_ALWAYS_SHOWN = frozenset(("alt", "title", "caption"))
_LABELS = frozenset(
    "label aria-label description summary subtitle heading text content message quote placeholder".split()  # noqa: SIM905
)
"""These hold words for readers on one site and a name for the template on another."""
_FOR_PROGRAMS = frozenset(
    "id ref href src srcset url uri path file filename permalink slug alias redirect from to rel target "  # noqa: SIM905
    "class classname style css font face family color colour icon theme layout template type variant size "
    "align position transform viewbox allow sandbox policy media autocomplete role format pattern regex selector "
    "code command cmd run script query sql filter expression condition snippet import syntax signature "
    "lang language locale status state date time datetime updated modified lastmod published created timezone "
    "robot key token hash version todo fixme comment".split()
)
_SETTINGS = frozenset(
    "style script head format output outputs execute knitr jupyter jupytext kernelspec language_info editor_options "  # noqa: SIM905
    "vignette header_includes pagination sitemap build".split()
)
"""What is below these is for programs too."""
_PROPER_NAMES = frozenset(
    "author by name editor speaker contributor reviewer translator user username handle twitter github "  # noqa: SIM905
    "tag category categorie keyword topic serie autor categoria etiqueta".split()
)
_LEAST_WORDS_IN_A_SENTENCE = 6
_WORDS_AROUND_CODE = 6
"""For each token of code, in a text that only mentions some."""
_ENOUGH_TO_JUDGE = 2000

_NOT_JUDGED = (
    r"(?s)```.*?(?:```|\Z)|`[^`]*+`|<!--.*?(?:-->|\Z)|</?[A-Za-z][^<>]*+>"
    r"|\{\{[^{}]*+\}\}|\{%[^{}]*+%\}|\$\{[^{}]*+\}|\]\([^()]*+\)|&#?\w++;"
)
_CODE_OR_PATH = (
    r"(?m)[{}]\s*$|[\w)'\"];\s*\Z|=>|&&|\w\(\)|\A(?:\$ |\[\"|[.~]{0,2}/\w)|\A[a-z][\w -]* --?[a-z]|^\s*[\w. ]+ :?= "
    r"|\A\S+(?: \S+){0,6}\.(?i:png|jpe?g|gif|svg|webp|avif|pdf|mp[34]|mdx?|html?)\Z"
)
_WORD = r"[¿¡(\[\"'“‘«*_]*+([^\W\d_]++(?:['’-][^\W\d_]++)*+)[.,;:!?…)\]\"'”’»*_।؟،]*+"
_NEUTRAL = r"\W*+(?:\d[\d\W]*+)?|https?://.*"
_UNSPACED_SCRIPT = "[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{2}"

_compiled = cache(re.compile)
_Use = Literal["shown", "label", "program", "proper name", "unknown"]


def is_prose(name: str, value: str, choices: ReadingConfig) -> bool:
    """`name` is dotted: the keys down to a value, or a tag and its attribute."""
    if choices is not DEFAULT_CHOICES and (chosen := chosen_for(name, choices)) is not None:
        return chosen
    use = _use_of(name)
    if use == "program":
        return False
    if use == "shown" or (use == "label" and (" " in value or value[:1].isupper())):
        return True
    if use == "proper name" and value.count(" ") < _LEAST_WORDS_IN_A_SENTENCE - 1 and not value.startswith("["):
        return False
    return reads_as_language(value)


def chosen_for(name: str, choices: ReadingConfig) -> bool | None:
    """What the configuration says of a name, if anything. It also speaks for all that is below a name."""
    for answer, patterns in ((True, choices.prose), (False, choices.not_prose)):
        if patterns and _matcher(patterns).search(name):
            return answer
    return None


@lru_cache(maxsize=1024)
def reads_as_language(text: str) -> bool:
    """Words outnumber identifiers, by far if something marks it as code or a path. A single word needs a capital."""
    if " " not in text and text.isascii() and not text.strip("[]!?.\n").isalpha():
        return False
    text = _compiled(_NOT_JUDGED).sub(" ", text[:_ENOUGH_TO_JUDGE]).strip()
    if not text.isascii():  # To a pattern, the vowel signs of Hindi are no letters.
        text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Mc", "Cf"))
    has_capital = text.lstrip("¿¡([\"'“‘«*_#-> ")[:1].isupper()
    words = others = 0
    for token in text.split():
        word = _compiled(_WORD).fullmatch(token)
        if word and _is_plain(word[1], has_capital):
            words += 1
        elif not ((has_capital and token[0].isupper()) or _compiled(_NEUTRAL).fullmatch(token)):
            others += 1
    if _compiled(_CODE_OR_PATH).search(text):
        return words >= _WORDS_AROUND_CODE * (others + 2)
    if words > others and (words > 1 or has_capital):
        return True
    return not text.isascii() and bool(_compiled(_UNSPACED_SCRIPT).search(text))


def _is_plain(word: str, in_a_sentence: bool) -> bool:
    """Not `camelCase`, nor `a-class-name` where no capital says that a sentence has begun."""
    if "-" in word:
        return in_a_sentence
    return word[1:] == word[1:].lower() or word.isupper()


@lru_cache(maxsize=4096)
def _use_of(name: str) -> _Use:
    *above, own = name.split(".")
    if own.lower() in _ALWAYS_SHOWN:
        return "shown"
    if own.lower() in _LABELS:
        return "label"
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", own)] or [""]
    last = {words[-1], words[-1].removesuffix("s"), words[-1].removesuffix("es"), own.lower()}
    is_handler = re.match(r"@|[vx]-|hx-|on[A-Z]|on(?:click|load|change|submit|error|mouse|key)", own)
    settings = {key.replace("-", "_") for key in (*above, own)}
    if is_handler or "class" in words or last & _FOR_PROGRAMS or settings & _SETTINGS:
        return "program"
    if words[-1] in _ALWAYS_SHOWN:
        return "label"
    return "proper name" if last & _PROPER_NAMES else "unknown"


@cache
def _matcher(patterns: tuple[str, ...]) -> re.Pattern[str]:
    either = "|".join(re.escape(pattern).replace(r"\*", "[^.]*") for pattern in patterns)
    return re.compile(rf"(?:\A|\.)(?:{either})(?:\.|\Z)", re.IGNORECASE)
