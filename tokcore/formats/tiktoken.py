"""Reading .tiktoken files: on each line, an entry's bytes in base64, and its rank, which is its id."""

from binascii import a2b_base64
from itertools import repeat

from tokcore.added_tokens import AddedToken
from tokcore.errors import TokenizerError
from tokcore.formats.contents import MOST_IDS, Contents
from tokcore.models.bpe import BPE
from tokcore.models.merging import Merges
from tokcore.models.vocabulary import Vocabulary
from tokcore.pre_tokenizers import named_split
from tokcore.tokenizer import Tokenizer

# The file holds neither the split pattern nor the special tokens. Each split is named for its tokenizer.
SPECIAL_TOKENS = {
    "gpt-2": {"<|endoftext|>": 50256},
    "gpt-4": {
        "<|endoftext|>": 100257,
        "<|fim_prefix|>": 100258,
        "<|fim_middle|>": 100259,
        "<|fim_suffix|>": 100260,
        "<|endofprompt|>": 100276,
    },
    "gpt-4o": {"<|endoftext|>": 199999, "<|endofprompt|>": 200018},
}


def read_named(data: bytes, name: str, split: str | None = None) -> Contents:
    """One of the makers' own files, which are known to be sound and in order."""
    entries = map(a2b_base64, data.split()[::2])
    pieces = list(map(bytes.decode, entries, repeat("latin-1")))
    return Contents("tiktoken", {"split": split or name, "special": SPECIAL_TOKENS[name]}, pieces)


def read(data: bytes, split: str | None) -> Contents:
    by_rank: dict[int, str] = {}
    for number, line in enumerate(data.splitlines(), start=1):
        if not line.strip():
            continue
        try:
            entry, digits = line.split()
            rank, piece = int(digits), a2b_base64(entry, strict_mode=True).decode("latin-1")
        except ValueError:
            raise TokenizerError(
                f"Line {number} of this .tiktoken file is not base64 and a number."
            ) from None
        if rank in by_rank or not 0 <= rank < MOST_IDS:
            raise TokenizerError(f"Line {number} of this .tiktoken file has a repeated or impossible rank.")
        by_rank[rank] = piece
    entries = set(by_rank.values())
    if len(entries) < len(by_rank):
        raise TokenizerError("This .tiktoken file gives the same bytes two ranks.")
    if not entries.issuperset(map(chr, range(256))):
        raise TokenizerError("This .tiktoken file lacks some of the 256 single bytes. Is it cut short?")
    if split is None:
        raise TokenizerError(
            "A .tiktoken file does not say how to split text, and this is not one that tokcore knows. "
            "Give the split that it was trained with, such as gpt-2, gpt-4 or gpt-4o."
        )
    pieces = list(map(by_rank.get, range(max(by_rank) + 1), repeat("")))
    return Contents("tiktoken", {"split": split, "special": {}}, pieces)


def build(contents: Contents, name: str) -> Tokenizer:
    vocabulary = Vocabulary(contents.pieces, byte_level=True)
    byte_ranks = sorted(vocabulary.ids[chr(byte)] for byte in range(256))
    return Tokenizer(
        BPE(vocabulary, Merges.by_result(vocabulary.ids, byte_ranks), whole_chunks=True),
        name=name,
        pre_tokenizers=named_split(contents.settings["split"]),
        added=[AddedToken(id, content) for content, id in contents.settings["special"].items()],
    )
