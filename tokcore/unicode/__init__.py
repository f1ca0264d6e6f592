"""Facts about characters, from frozen tables.

Each Python knows a different version of Unicode, and a letter that is new in one is unassigned in
another. Asking these tables instead gives the same tokens on every host.
"""

from bisect import bisect_right

from tokcore.unicode.categories import NAMES, STARTS

# Unicode's White_Space. `str.isspace` and re's \s also take in four control characters.
WHITESPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)


def category(character: str) -> str:
    """The general category in Unicode 16.

    >>> category("a"), category("²"), category("🍓")
    ('Ll', 'No', 'So')
    """
    end = 2 * bisect_right(STARTS, character)
    return NAMES[end - 2 : end]


def has_property(character: str, name: str) -> bool:
    """Whether a character is in one of the sets of `tokcore.unicode.properties`."""
    from tokcore.unicode.properties import BOUNDARIES

    return bisect_right(BOUNDARIES[name], character) % 2 == 1
