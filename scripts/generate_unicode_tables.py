"""Write tokcore's frozen Unicode tables: `.venv/bin/python scripts/generate_unicode_tables.py`.

The reference libraries mix several versions of Unicode, so the tables are read off the pinned
`tokenizers` itself, a character at a time. Only some grapheme properties, which it hides, come
from `regex`. Run this again when the pinned version changes.
"""

import sys
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

import regex
from tokenizers import Regex, normalizers, pre_tokenizers

from tokcore import vocabularies
from tokcore.formats import sentencepiece

FOLDER = Path(__file__).parent.parent / "tokcore" / "unicode"
HEADER = "# Written by scripts/generate_unicode_tables.py. Do not edit.\n"
CATEGORIES = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Co Cn"
SCRIPTS = "Arabic Cyrillic Devanagari Greek Han Hangul Hebrew Hiragana Katakana Latin Thai"
SURROGATES = range(0xD800, 0xE000)
EVERYTHING = "".join(chr(code) for code in range(sys.maxunicode + 1) if code not in SURROGATES)
# Beyond these there are only plain ideographs, private use and unassigned code points.
VARIED = [c for c in EVERYTHING if c < "\U00020000" or ord(c) >> 12 in (0x2F, 0xE0)]

nfc, nfd, nfkd = (form().normalize_str for form in (normalizers.NFC, normalizers.NFD, normalizers.NFKD))


def removed_by(normalizer: normalizers.Normalizer) -> set[str]:
    return set(EVERYTHING) - set(normalizer.normalize_str(EVERYTHING))


def matching(pattern: str) -> set[str]:
    return removed_by(normalizers.Replace(Regex(f"{pattern}+"), ""))


def where(test: Callable[[str], object]) -> set[str]:
    return set(filter(test, VARIED))


def isolated_by(pre_tokenizer: pre_tokenizers.PreTokenizer) -> set[str]:
    return where(lambda c: len(pre_tokenizer.pre_tokenize_str("a" + c)) == 2)


def having(unicode_property: str) -> set[str]:
    return set(regex.findall(rf"\p{{{unicode_property}}}", EVERYTHING))


def normalization_sets() -> dict[str, set[str]]:
    composed = [nfd(c) for c in VARIED if nfc(c) == c != nfd(c)]
    # U+0345 sorts after every other mark and U+0334 before, so a mark changes places with one of them.
    marks = where(lambda c: nfd(c) == c and nfd(f"\u0345{c}\u0334") != f"\u0345{c}\u0334")
    joining = marks | {c for parts in composed for c in parts[1:]}
    return {
        "decomposing": where(lambda c: nfkd(c) != c),
        "composing": {parts[0] for parts in composed},
        "joining": where(lambda c: nfkd(c)[0] in joining),
    }


def grapheme_sets() -> dict[str, set[str]]:
    # t5's map drops the accent from "²\u0301", unless a neighbour joins them and makes the cluster long.
    t5_map = normalizers.Precompiled(sentencepiece.read(vocabularies.read("t5")).character_map).normalize_str
    trailing = where(lambda c: t5_map(f"²\u0301{c}") != "2" + t5_map(c))
    return {
        "grapheme_control": having("GCB=Control") | {"\r", "\n"},
        "grapheme_prepend": where(lambda c: t5_map(f"{c}²\u0301") != t5_map(c) + "2"),
        "grapheme_extend": trailing & having("GCB=Extend"),
        "grapheme_spacing": trailing - having("GCB=Extend"),
        "pictographic": having("Extended_Pictographic"),
        "conjunct_consonant": having("InCB=Consonant"),
        "conjunct_linker": trailing & having("InCB=Linker"),
        "conjunct_extend": trailing & having("InCB=Extend"),
    }


def character_sets() -> dict[str, set[str]]:
    clean = normalizers.BertNormalizer(True, False, False, False).normalize_str
    strip_accents = normalizers.BertNormalizer(False, False, True, False).normalize_str
    space_chinese = normalizers.BertNormalizer(False, True, False, False).normalize_str
    return {
        **{script: matching(rf"\p{{{script}}}") for script in SCRIPTS.split()},
        **normalization_sets(),
        "word": matching(r"[\w]"),
        "numeric": isolated_by(pre_tokenizers.Digits(individual_digits=True)),
        "punctuation": isolated_by(pre_tokenizers.Punctuation()),
        "accent": removed_by(normalizers.StripAccents()),
        "bert_accent": where(lambda c: nfd(c) == c and not strip_accents(c)),
        "bert_control": {c for c in EVERYTHING if not clean(c)},
        "bert_chinese": {c for c in EVERYTHING if c < "\U00040000" and space_chinese(c) != c},
        **grapheme_sets(),
    }


def boundaries(characters: set[str]) -> str:
    """Where each run of members starts and stops."""
    codes = set(map(ord, characters))
    return "".join(map(chr, sorted(codes ^ {code + 1 for code in codes})))


def literal(characters: Iterable[str], indent: int) -> str:
    """A string literal in ASCII, wrapped as the formatter would leave it."""
    lines = [""]
    for character in characters:
        if len(lines[-1]) > 85:
            lines.append("")
        plain = character.isascii() and character.isalnum()
        code = ord(character)
        lines[-1] += character if plain else f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"
    if len(lines) == 1 and len(lines[0]) < 70:
        return f'"{lines[0]}"'
    margin = " " * indent
    return "(\n" + "".join(f'{margin}    "{line}"\n' for line in lines) + margin + ")"


def write_categories() -> None:
    category = dict.fromkeys(map(chr, SURROGATES), "Cs")
    for name in CATEGORIES.split():
        category |= dict.fromkeys(matching(rf"\p{{{name}}}"), name)
    runs = [(next(run), name) for name, run in groupby(sorted(category), category.get)]
    starts, names = zip(*runs, strict=True)
    (FOLDER / "categories.py").write_text(
        f'{HEADER}"""General categories in Unicode 16: where each run starts, and its two letters."""\n\n'
        f"STARTS = {literal(starts, 0)}\nNAMES = {literal(''.join(names), 0)}\n"
    )


def write_properties() -> None:
    lower = normalizers.Lowercase().normalize_str
    capitals = [c for c in VARIED if len(lower(c)) == 1 and lower(c) != c]
    rows = (f'    "{name}": {literal(boundaries(found), 4)},\n' for name, found in character_sets().items())
    (FOLDER / "properties.py").write_text(
        f'{HEADER}"""Sets of characters as `tokenizers` knows them: where each run starts and stops."""\n\n'
        f"BOUNDARIES = {{\n{''.join(rows)}}}\n"
        f"CAPITALS = {literal(capitals, 0)}\nSMALL_LETTERS = {literal(map(lower, capitals), 0)}\n"
    )


if __name__ == "__main__":
    write_categories()
    write_properties()
