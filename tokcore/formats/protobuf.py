"""As much of Protocol Buffers as a SentencePiece model needs."""

from collections.abc import Iterator

VARINT, FIXED_64, LENGTH_PREFIXED, FIXED_32 = 0, 1, 2, 5


def fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """Each field's number and value. Raises ValueError or IndexError if the message is damaged."""
    position = 0
    while position < len(message):
        tag, position = _varint(message, position)
        number, wire_type = tag >> 3, tag & 7
        if wire_type == VARINT:
            value, position = _varint(message, position)
            yield number, value
            continue
        if wire_type == LENGTH_PREFIXED:
            length, position = _varint(message, position)
        elif wire_type in (FIXED_32, FIXED_64):
            length = 4 if wire_type == FIXED_32 else 8
        else:
            raise ValueError("unknown wire type")
        position += length
        if position > len(message):
            raise ValueError("cut short")
        yield number, message[position - length : position]


def _varint(message: bytes, position: int) -> tuple[int, int]:
    """A number in groups of seven bits, lowest first, and the position after it."""
    if message[position] < 0x80:
        return message[position], position + 1
    value = 0
    for shift in range(0, 70, 7):
        value |= (message[position] & 0x7F) << shift
        position += 1
        if message[position - 1] < 0x80:
            return value, position
    raise ValueError("number too long")
