"""Rebuilds `lang/CODE/dictionary/` from the sources that `lang/DICTIONARIES.md` names.

usage: dictionaries.py SCOWL_FOLDER CSPELL_FOLDER... SPANISH.dic...

It needs `spylls` and `pyspellchecker`, which nothing else does.
"""

import gzip
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spellchecker import SpellChecker
from spylls.hunspell import Dictionary

LANG = Path(__file__).parents[1] / "src/content_audit/lang"
COMMON_LEVEL, LAST_LEVEL = 40, 70
"""SCOWL's sizes: a small dictionary, and a large one."""
NAMES_LEVEL, LONG_NAME = 50, 9
COMMON_LEMMAS, COMMON_COUNT, SHORTEST_IRREGULAR = 7000, 200, 6
INFLECTIONS = "GSREIXD"
"""RLA-ES's flags for gender, number and conjugation. The others derive words or attach pronouns."""
SETS_OF_ENDINGS, LONGEST_ENDING = 60, 9
WIDTH = 1000


def english(scowl: Path, cspell: list[Path]) -> tuple[set[str], set[str]]:
    common, known = set(), set()
    for file in scowl.iterdir():
        level, words = int(file.suffix[1:]), file.read_text("utf-8").lower().split()
        if level <= LAST_LEVEL:
            known.update(words)
        if level <= COMMON_LEVEL and file.stem in ("english-words", "american-words", "british-words"):
            common.update(words)
        elif level <= NAMES_LEVEL and file.stem == "english-upper":
            common.update(word for word in words if len(word) >= LONG_NAME)
    # SCOWL has `attachés` in place of `attaches`. To drop every accent would hide `cafe` in a Spanish piece.
    common |= {f"{word[:-2]}es" for word in common if word.endswith("és") and word[:-2] in common}
    for file in (file for folder in cspell for file in folder.glob("*.txt*")):
        text = (gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()).decode()
        known.update(word for line in text.lower().splitlines() for word in line.partition("#")[0].split())
    return common, known


def spanish(dic: Path) -> tuple[set[str], set[str]]:
    hunspell = Dictionary.from_files(str(dic.with_suffix("")))
    counts = SpellChecker(language="es").word_frequency.dictionary
    stems = {entry.stem for entry in hunspell.dic.words}
    frequent = set([word for word, _ in counts.most_common() if word in stems][:COMMON_LEMMAS])
    common, known = set(), set()
    for entry in hunspell.dic.words:
        forms = {entry.stem, *_suffixed(entry.stem, entry.flags, hunspell.aff)}
        prefixes = [prefix for flag in entry.flags for prefix in hunspell.aff.PFX.get(flag, ())]
        known |= forms
        known |= {p.add + form[len(p.strip) :] for p in prefixes for form in forms if p.cond_regexp.search(form)}
        # An irregular form, such as "pueden", is an entry with no flags. The counts have only lemmas.
        is_irregular = not entry.flags and entry.stem not in counts and len(entry.stem) >= SHORTEST_IRREGULAR
        if entry.stem in frequent or is_irregular:
            common |= {entry.stem, *_suffixed(entry.stem, entry.flags & set(INFLECTIONS), hunspell.aff)}
        common |= {form for form in forms if counts.get(form, 0) > COMMON_COUNT}
    return {word for word in common if word.islower()}, {word.lower() for word in known}


def _suffixed(word: str, flags: Iterable[str], rules: Any) -> Iterator[str]:
    for suffix in (suffix for flag in flags for suffix in rules.SFX.get(flag, ())):
        if word.endswith(suffix.strip) and suffix.cond_regexp.search(word):
            form = word.removesuffix(suffix.strip) + suffix.add
            yield form
            yield from _suffixed(form, suffix.flags, rules)


def shortened(words: set[str]) -> tuple[set[str], list[list[str]]]:
    """Words whose stem takes a frequent set of endings become one entry, `stem-N`, where N is that set's number."""
    endings: dict[str, set[str]] = defaultdict(set)
    for word in words:
        for cut in range(max(3, len(word) - LONGEST_ENDING), len(word) + 1):
            endings[word[:cut]].add(word[cut:])
    counts = Counter(frozenset(each) for each in endings.values() if len(each) > 3)
    chosen = sorted(counts, key=lambda each: (-len(each) * (counts[each] - 1), sorted(each)))[:SETS_OF_ENDINGS]
    chosen.sort(key=len, reverse=True)
    left, entries = set(words), set()
    for stem in sorted((stem for stem in endings if len(endings[stem]) > 3), key=lambda stem: (len(stem), stem)):
        number = next((number for number, each in enumerate(chosen) if each <= endings[stem]), None)
        if number is not None and len(forms := left & {stem + ending for ending in chosen[number]}) > 1:
            left -= forms
            entries.add(f"{stem}-{number}")
    return left | entries, [sorted(each) for each in chosen]


def write(path: Path, words: Iterable[str]) -> None:
    lines, line = [], ","
    for word in sorted(words):
        if len(line) > WIDTH:
            lines, line = [*lines, line], ","
        line += f"{word},"
    path.write_text("\n".join([*lines, line, ""]), "utf-8", newline="\n")


if __name__ == "__main__":
    scowl, *sources = map(Path, sys.argv[1:])
    regions = [spanish(source) for source in sources if source.suffix == ".dic"]
    lists = {
        "en": english(scowl, [source for source in sources if source.is_dir()]),
        "es": (regions[0][0], set().union(*(known for _, known in regions))),
    }
    for code, (common, known) in lists.items():
        folder, common = LANG / code / "dictionary", set(filter(str.isalpha, common))
        others, endings = shortened(set(filter(str.isalpha, known)))
        write(folder / "common.txt", common)
        write(folder / "others.txt", others - common)
        (folder / "endings.txt").write_text("".join(",".join(each) + "\n" for each in endings), "utf-8", newline="\n")
