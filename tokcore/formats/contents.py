"""What a tokenizer file holds, once read and checked: the step between any format and a Tokenizer."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from tokcore.errors import TokenizerError
from tokcore.tokenizer import Tokenizer

Format = Literal["tiktoken", "tokenizer.json", "sentencepiece"]
MOST_IDS = 2_000_000


class Contents(NamedTuple):
    """The large tables apart from the small settings, so that each can be packed in the way that suits it."""

    format: Format
    settings: dict[str, Any]  # JSON
    pieces: list[str]  # by id
    merges: Sequence[int] = ()  # the left and the right id of each, in turn
    scores: Sequence[float] = ()
    character_map: bytes = b""

    def build(self, name: str) -> Tokenizer:
        # Each format's code is imported only when it is needed, to keep a page's start-up short.
        if self.format == "tiktoken":
            from tokcore.formats.tiktoken import build
        elif self.format == "sentencepiece":
            from tokcore.formats.sentencepiece import build
        else:
            from tokcore.formats.tokenizer_json import build
        return build(self, name)


def check_size(ids: int) -> None:
    if ids > MOST_IDS:
        raise TokenizerError(f"This tokenizer has more than {MOST_IDS:,} ids, which is the limit.")


def check_scores(scores: Sequence[float]) -> None:
    if not all(abs(score) < 1e30 for score in scores):
        raise TokenizerError("This tokenizer has a score that is no number, or is too large to add up.")
