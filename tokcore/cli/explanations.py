"""An explanation as lines of text: each chunk, each decision about it, and its tokens."""

from collections.abc import Iterator

from tokcore.cli.display import in_quotes, row
from tokcore.records import Chunk, Explanation, LatticeTrace, MatchTrace, MergeTrace

Line = tuple[str, str]  # a label, and what stands beside it
LABEL_WIDTH = 16
WIDEST_ROW = 60  # symbols; of a longer chunk only the result of each merge is shown


def lines_of(explanation: Explanation, colored: bool) -> Iterator[str]:
    yield f"{'text':{LABEL_WIDTH}}{in_quotes(explanation.text)}"
    if explanation.normalized != explanation.text:
        yield f"{'normalized':{LABEL_WIDTH}}{in_quotes(explanation.normalized)}"
    for chunk in explanation.chunks:
        yield f"\n{'chunk':{LABEL_WIDTH}}{in_quotes(chunk.text)}"
        tokens = "tokens", row((token.entry for token in chunk.tokens), colored)
        ids = "ids", " ".join(str(token.id) for token in chunk.tokens)
        for label, detail in *_decisions(chunk, colored), tokens, ids:
            yield f"  {label:{LABEL_WIDTH - 3}} {detail}"


def _decisions(chunk: Chunk, colored: bool) -> Iterator[Line]:
    trace = chunk.trace
    if isinstance(trace, MergeTrace):
        yield from _merges(trace, colored)
    elif isinstance(trace, MatchTrace):
        yield from _matches(trace, chunk.text, colored)
    elif isinstance(trace, LatticeTrace):
        for edge in trace.edges:
            shown = f"{row([edge.entry], colored)} {edge.score:.2f}"
            yield f"at {edge.start}", shown + " (on the best path)" * edge.chosen
        yield "best score", f"{trace.score:.2f}"
    else:
        yield "look-up", "it is an entry" if trace.found else "it is not in the vocabulary"


def _merges(trace: MergeTrace, colored: bool) -> Iterator[Line]:
    symbols = list(trace.symbols)
    yield "start", row(symbols, colored)
    for position, rank, result in trace.merges:
        symbols[position : position + 2] = [result]
        yield f"merge {rank}", row(symbols if len(trace.symbols) <= WIDEST_ROW else [result], colored)
    if trace.whole:
        yield "whole", "the chunk is an entry, so it is taken whatever the merges give"
    elif len(symbols) > 1:
        yield "stop", "no neighbours have a merge"


def _matches(trace: MatchTrace, word: str, colored: bool) -> Iterator[Line]:
    if trace.too_long:
        yield "stop", "the word is too long, so it is unknown"
    for start, _, entry in trace.matches:
        if entry:
            yield "longest match", row([entry], colored)
        else:
            yield "stop", f"no entry begins {in_quotes(word[start:])}, so the whole word is unknown"
