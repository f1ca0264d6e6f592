"""Counting by blocks, and editing through a window, give what the whole text would."""

import random
import re

import pytest

import tokcore
from tests.playground.desk import novel
from tests.tokcore.references import ours, reference_ids
from tests.tokcore.samples import FRAGMENTS
from toksite.figures.paging import PAGE
from toksite.figures.workbench.places import places
from toksite.figures.workbench.tally import BLOCK, Tally

HAZARDS = [*FRAGMENTS, "<|endoftext|>", "</s>", "[SEP]", " " * 700, "7" * 900, ""]


def counted(name, text, special=False, earlier=None):
    tally = Tally(ours(name), text, special, earlier)
    for _ in tally.counting():
        pass
    return tally


def ids_in(html):
    return [int(id) for id in re.findall(r'data-token-id="(\d+)"', html)]


@pytest.mark.parametrize("name", tokcore.NAMES)
@pytest.mark.parametrize("special", [False, True])
def test_a_tally_after_any_edit_is_the_whole_text_encoded(name, special):
    chance = random.Random(name)
    tally = counted(name, novel(7_000), special)
    for _ in range(12):
        cut = chance.choice([0, *(block.end for block in tally.blocks)])
        at = max(0, cut + chance.choice([-3, -1, 0, 0, 1, 600]))
        text = tally.text[:at] + chance.choice(HAZARDS) + tally.text[at + chance.choice([0, 1, 5]) :]
        tally = counted(name, text, special, tally)
        assert list(tally) == tally[:] == ours(name).encode(text, parse_special=special)


def test_an_edit_encodes_only_the_blocks_beside_it():
    before = counted("gpt-4", novel(200_000))
    after = counted("gpt-4", before.text[:90_000] + "x" + before.text[90_000:], earlier=before)
    kept = {id(block.ids) for block in before.blocks}
    assert 0 < sum(block.end - block.start for block in after.blocks if id(block.ids) not in kept) < 5 * BLOCK


def test_a_count_that_was_cancelled_is_taken_up_again():
    text = novel(200_000)
    cancelled = Tally(ours("gpt-4"), text, False)
    next(cancelled.counting())
    resumed = counted("gpt-4", text + "!", earlier=cancelled)
    assert resumed.blocks[0] is cancelled.blocks[0]
    assert list(resumed) == reference_ids("gpt-4", text + "!")


@pytest.mark.parametrize("name", tokcore.NAMES)
def test_places_are_those_of_the_whole_text(name):
    tally = counted(name, novel(6_000))
    spans = [token.span for token in ours(name).tokens(tally.text)]
    assert [place[:2] for place in places(tally, 0, len(tally))] == spans


def test_t5_far_into_a_text_shows_its_true_ids_in_their_places():
    text = "ab ------- " * 2_000
    tally = counted("t5", text)
    assert list(tally) == reference_ids("t5", text)
    for index, place in enumerate(places(tally, 0, len(tally))):
        assert ours("t5").entry(tally[index]).bytes.decode().strip() in text[place.start : place.end]


def test_the_pages_hold_every_token_once(figure):
    text = novel(3_000)
    html = figure.set(text=text)
    pages = int(re.search(r'name="page" min="1" max="(\d+)"', html)[1])
    shown = [ids_in(figure.set(page=str(page))) for page in range(1, pages + 1)]
    assert [id for page in shown for id in page] == reference_ids("gpt-4", text)
    assert min(map(len, shown)) >= 100


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_edits_through_the_window_are_edits_of_the_file(figure, line_end):
    chance = random.Random(1)
    plain = novel(130_000)
    figure.set(file=figure.hold(plain.replace("\n", line_end).encode()))
    for _ in range(25):
        if chance.random() < 0.4:
            figure.set(page=str(chance.randint(1, 250)))
        window = figure.values["text"]
        start = len(
            plain.replace("\n", line_end)[: int(figure.values["document"]["window"][0])].replace("\r\n", "\n")
        )
        assert plain[start : start + len(window)] == window
        assert len(window) < 10_000
        at = chance.choice([0, len(window), chance.randrange(len(window))])
        head = window[:at] + chance.choice(["x", "\n", "🍓", "two\nlines", ""])
        typed = head + window[at + chance.choice([0, 1, 80]) :]
        figure.set(text=typed, caret={"at": str(len(head.encode("utf-16-le")) // 2)})
        plain = plain[:start] + typed + plain[start + len(window) :]
    expected = plain.replace("\n", line_end)
    assert figure.download("text").decode() == expected
    assert f'data-count="{len(reference_ids("gpt-4", expected))}"' in figure.set()


def test_typing_in_a_long_text_sends_the_count_ahead(figure):
    text = novel(130_000)
    figure.set(file=figure.hold(text.encode()))
    figure.set(text="Zebra " + figure.values["text"], caret={"at": "6"})
    sent = [(progress["stage"], progress["done"]) for progress in figure.progress]
    assert sent == [("Counted", len(reference_ids("gpt-4", "Zebra " + text)))]


def test_mixed_line_ends_survive_two_edits_in_one_request(figure):
    figure.set(file=figure.hold(b"a\r\nb\nc\rd\r\ne"))
    figure.set(text="A\nb\nc\nd\nE")
    assert figure.download("text") == b"A\r\nb\nc\rd\r\nE"


def test_the_page_of_tokens_follows_the_caret(figure):
    text = novel(3_000)
    ids = reference_ids("gpt-4", text + " zebra")
    assert ids_in(figure.set(text=text + " zebra", caret={"at": "9999"}))[-100:] == ids[-100:]


def test_a_run_that_cannot_be_cut_is_counted_and_paged(figure):
    figure.set(file=figure.hold(b"a" * 120_000))
    html = figure.set(page="20", chunks="yes", chosen="5800")
    assert 'data-count="15000"' in html
    assert "in a chunk of 120,000 characters" in html
    assert int(figure.values["document"]["window"][0]) == 19 * PAGE * 8


@pytest.mark.parametrize(
    "document",
    [
        {"pieces": "a"},
        {"name": "", "pieces": ["abc"], "window": ["2", "9", "1"], "edited": "no"},
        {"name": "", "pieces": [["gpt-2.pack", "0", "5"]], "window": ["0", "0", "1"], "edited": "no"},
        {"name": "", "pieces": [{}], "window": ["0", "-1", "1"], "edited": "no"},
    ],
)
def test_a_damaged_record_gets_a_message(figure, document):
    assert 'class="problem"' in figure.set(document=document)
