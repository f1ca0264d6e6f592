"""Naming the unknown token and the end-of-word marker."""

import re
from itertools import count


def unused_name(name: str, text: str) -> str:
    """A name for a mark or the unknown token that the text cannot be confused with.

    >>> unused_name("<unk>", "plain words"), unused_name("<unk>", "an <unk> word")
    ('<unk>', '<unk2>')
    """
    stem, bracket = name[:-1], name[-1]
    taken = set(re.findall(f"{re.escape(stem)}[0-9]*{re.escape(bracket)}", text))
    names = (f"{stem}{number}{bracket}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in names if candidate not in taken)
