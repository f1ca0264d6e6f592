"""Ten times the input should take at most fifteen times the time and the memory, unbroken runs included."""

import gc
import random
import re
import string
import time
import tracemalloc
from collections.abc import Callable, Iterator

import tokcore
from benchmarks import texts
from benchmarks.report import print_table

TIMED_LENGTH = 1_000_000
TRACED_LENGTH = 100_000  # tracing slows Python down many times over
LIMIT = 15


def inputs() -> dict[str, str]:
    rng = random.Random(0)
    return {
        "code": texts.text("code", TIMED_LENGTH),
        "one letter": "a" * TIMED_LENGTH,
        "spaces": " " * TIMED_LENGTH,
        "digits": "".join(rng.choices(string.digits, k=TIMED_LENGTH)),
        "random letters": "".join(rng.choices(string.ascii_lowercase, k=TIMED_LENGTH)),
        "Chinese, unbroken": re.sub("[^一-龥]", "", texts.text("Chinese", texts.MB)),
    }


def milliseconds(encode: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    encode(text)
    return 1000 * (time.process_time() - start)


def peak_bytes(encode: Callable[[str], object], text: str) -> float:
    tracemalloc.start()
    encode(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def rows() -> Iterator[list[object]]:
    all_inputs = inputs()
    for name in ("gpt-4o", "bert", "t5", "mistral"):
        pack = tokcore.pack(name)

        def fresh(text: str, pack: bytes = pack) -> Callable[[str], object]:
            """Nothing is cached, but what is set up once has been."""
            encode = tokcore.unpack(pack).encode
            encode(text[:10])
            gc.collect()  # or freeing the last tokenizer would be charged to this one
            return encode

        for label, text in all_inputs.items():
            small, large = (milliseconds(fresh(text), text[: len(text) // n]) for n in (10, 1))
            little, much = (peak_bytes(fresh(text), text[: TRACED_LENGTH // n]) for n in (10, 1))
            growth = [f"{large / small:.1f}x", f"{much / little:.1f}x"]
            yield [name, label, f"{small:.1f}", f"{large:.0f}", *growth, f"at most {LIMIT}x"]


if __name__ == "__main__":
    headers = ["tokenizer", "input", "a tenth (ms)", "about 1 MB (ms)", "time", "memory", "target"]
    print_table("Ten times the input", headers, rows())
