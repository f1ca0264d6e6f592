"""Code as HTML. Colours are Pygments' classes, so that the stylesheet and the theme decide them."""

import re
from functools import cache
from html import escape

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

_FORMATTER = HtmlFormatter(nowrap=True)


@cache
def _lexer(language: str) -> Lexer:
    try:
        lexer: Lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    return lexer


def is_language(name: str) -> bool:
    return not isinstance(_lexer(name), TextLexer)


def highlight(code: str, language: str) -> str:
    """Spans of colour, none of which crosses the end of a line."""
    return pygments.highlight(code, _lexer(language), _FORMATTER)


def code_block(html: str) -> str:
    # A block that scrolls sideways must be reachable by keyboard.
    return f'<div class="highlight"><pre tabindex="0"><code>{html}</code></pre></div>'


def code_span(text: str) -> str:
    """Spaces are kept, and shown at the edges: ` the` and `the` are different tokens."""
    text = re.sub(r"\n[ >]*", " ", text)
    if text.startswith(" ") and text.endswith(" ") and "`" in (text.strip()[:1], text.strip()[-1:]):
        text = text[1:-1]  # these two only part the code's backticks from the delimiters
    visible = re.sub(
        r"^ +| +$| {2,}",
        lambda spaces: '<span class="space"> </span>' * len(spaces[0]),
        escape(text, quote=False),
    )
    return f"<code>{visible}</code>"
