"""What a text costs, and how much of a context window it fills. A mistyped number spoils only its own sum."""

from typing import TYPE_CHECKING, NamedTuple

from toksite.figures.billing import Price, cost, money
from toksite.figures.parameters import Number
from toksite.figures.problems import FigureError
from toksite.figures.wording import plural

if TYPE_CHECKING:
    from toksite.figures.kinds.tokens import Tokens

_PRICE = Price("Dollars for a million tokens.")
_AMOUNT = Number("Requests, or tokens.", low=1, high=10**12)


class Sum(NamedTuple):
    amount: str  # empty if `words` is a refusal
    words: str
    share: float = 0


def bill(figure: "Tokens", tokens: int) -> Sum:
    try:
        price = _PRICE.parse(figure.price, figure.library)
        requests = _AMOUNT.parse(figure.requests, figure.library)
    except FigureError as problem:
        return Sum("", problem.message)
    each = f"at {money(cost(tokens, price))} each" if requests > 1 else "for this text"
    return Sum(money(cost(tokens * requests, price)), each)


def room(figure: "Tokens", tokens: int) -> Sum:
    try:
        window = _AMOUNT.parse(figure.window, figure.library)
    except FigureError as problem:
        return Sum("", problem.message)
    share = tokens / window
    percent = "under 0.01" if 0 < share < 0.0001 else f"{100 * share:,.{2 if share < 0.01 else 1}f}"
    left = f"{plural(abs(window - tokens), 'token')} {'too many' if tokens > window else 'to spare'}"
    return Sum(f"{percent}%", f"full, {left}", share)
