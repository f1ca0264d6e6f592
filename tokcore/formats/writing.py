"""Writing a tokenizer in a format that the real libraries load, with the same ids, or not at all."""

from typing import Literal

from tokcore.errors import TokenizerError, quoted
from tokcore.formats import writing_tiktoken, writing_tokenizer_json
from tokcore.formats.writing_limits import Inexpressible
from tokcore.loading import LARGEST_FILE
from tokcore.tokenizer import Tokenizer

Format = Literal["tokenizer.json", "tiktoken"]

WRITERS = {"tokenizer.json": writing_tokenizer_json.write, "tiktoken": writing_tiktoken.write}


def to_bytes(tokenizer: Tokenizer, format: Format) -> bytes:
    if format not in WRITERS:
        raise TokenizerError(f"There is no format called {quoted(format)}. Choose {' or '.join(WRITERS)}.")
    try:
        data = WRITERS[format](tokenizer)
    except Inexpressible as refusal:
        suffix = ".tiktoken" if format == "tiktoken" else format
        raise TokenizerError(f"Cannot save {tokenizer.name} as {suffix}: {refusal}.") from None
    if len(data) > LARGEST_FILE:
        raise TokenizerError(
            f"Cannot save {tokenizer.name}: the file would pass 50 MB, the limit for loading."
        )
    return data
