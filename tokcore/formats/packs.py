"""Packs: the compact form in which a vocabulary travels to the browser, and loads there quickly.

After the signature comes one zlib stream: a line of JSON, then the tables whose sizes it gives.
Numbers are little-endian.
"""

import json
import struct
import zlib
from io import BytesIO, StringIO

from tokcore.errors import TokenizerError
from tokcore.formats.contents import Contents

SIGNATURE = b"tokcore pack 1\n"


def write(contents: Contents, name: str) -> bytes:
    text = "".join(contents.pieces)
    encoding = "latin-1" if max(text) <= "\xff" else "utf-8"
    tables = [
        bytes(map(len, contents.pieces)),
        text.encode(encoding),
        struct.pack(f"<{len(contents.merges)}H", *contents.merges),
        struct.pack(f"<{len(contents.scores)}f", *contents.scores),
        contents.character_map,
    ]
    header = [name, contents.format, contents.settings, encoding, list(map(len, tables))]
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
    name, format, settings, encoding, sizes = json.loads(stream.readline())
    lengths, text, merges, scores, character_map = map(stream.read, sizes)
    contents = Contents(
        format,
        settings,
        list(map(StringIO(text.decode(encoding), newline="").read, lengths)),
        struct.unpack(f"<{len(merges) // 2}H", merges),
        struct.unpack(f"<{len(scores) // 4}f", scores),
        character_map,
    )
    return contents, name
