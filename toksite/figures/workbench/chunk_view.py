"""Tokens inside the chunks that the pre-tokenizer cut."""

from collections.abc import Callable
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from toksite.figures.direction import RIGHT_TO_LEFT, in_reading_order
from toksite.figures.workbench.places import places
from toksite.figures.workbench.tally import Tally

if TYPE_CHECKING:
    from toksite.figures.kinds.tokens import View


def in_chunks(tally: Tally, view: "View", run: Callable[[int, int], Markup]) -> Markup:
    """`run` draws the page's tokens from one number up to another."""
    texts, boxes, start = [], [], 0
    for _, members in groupby(places(tally, view.page.start, view.page.stop), key=lambda place: place.chunk):
        stop = start + len(list(members))
        text = b"".join(entry.bytes for entry in view.entries[start:stop]).decode(errors="ignore")
        texts.append(text)
        boxes.append(f'<span class="chunk">{run(start, stop)}</span>' + "<br>" * text.endswith("\n"))
        start = stop
    return Markup(in_reading_order(texts, boxes) if RIGHT_TO_LEFT.search("".join(texts)) else "".join(boxes))
