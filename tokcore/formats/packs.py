"""Packs: the compact form in which a vocabulary travels to the browser, and loads there quickly.

After the signature comes one zlib stream: a line of JSON, then the tables whose sizes it gives.
Numbers are little-endian.
"""

import json
import struct
import zlib
from io import BytesIO

from tokcore.errors import TokenizerError
from tokcore.formats.contents import Contents

SIGNATURE = b"tokcore pack 1\n"
# One `split` is the quickest way to make many strings. The few pieces that hold this go in the JSON.
SEPARATOR = "\0"


def write(contents: Contents, name: str) -> bytes:
    awkward = [(id, piece) for id, piece in enumerate(contents.pieces) if SEPARATOR in piece]
    text = SEPARATOR.join("" if SEPARATOR in piece else piece for piece in contents.pieces)
    encoding = "latin-1" if max(text) <= "\xff" else "utf-8"
    tables = [
        text.encode(encoding),
        struct.pack(f"<{len(contents.merges)}H", *contents.merges),
        struct.pack(f"<{len(contents.scores)}f", *contents.scores),
        contents.character_map,
    ]
    header = [name, contents.format, contents.settings, encoding, awkward, list(map(len, tables))]
    return SIGNATURE + zlib.compress(json.dumps(header).encode() + b"\n" + b"".join(tables), level=9)


def read(data: bytes) -> tuple[Contents, str]:
    """A pack's contents and name. zlib's checksum vouches for them."""
    damaged = TokenizerError("This vocabulary is damaged, or was packed by another version of tokcore.")
    if not data.startswith(SIGNATURE):
        raise damaged
    try:
        stream = BytesIO(zlib.decompress(data[len(SIGNATURE) :]))
    except zlib.error:
        raise damaged from None
    name, format, settings, encoding, awkward, sizes = json.loads(stream.readline())
    text, merges, scores, character_map = map(stream.read, sizes)
    pieces = text.decode(encoding).split(SEPARATOR)
    for id, piece in awkward:
        pieces[id] = piece
    contents = Contents(
        format,
        settings,
        pieces,
        struct.unpack(f"<{len(merges) // 2}H", merges),
        struct.unpack(f"<{len(scores) // 4}f", scores),
        character_map,
    )
    return contents, name
