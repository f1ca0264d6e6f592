"""Texts of a megabyte and more, in Chromium."""

from playwright.sync_api import expect

from tests.playground.desk import PASTE, novel
from tests.tokcore.references import reference_ids
from toksite.figures.paging import PAGE


def ids_of(text):
    return reference_ids("gpt-4o", text)


def test_a_pasted_megabyte_is_counted_paged_and_edited(desk):
    page, text = desk.page, novel(1_000_000)
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    desk.box.press("ControlOrMeta+a")
    desk.box.press("ControlOrMeta+v")
    page.keyboard.type(" typed at once")
    assert desk.count() > 0
    ids = desk.saved_ids()
    # Keys that beat the count follow the paste. Once it is counted, the caret is at its start.
    typed = " typed at once"
    text = next(found for found in (text + typed, typed + text) if ids == ids_of(found))
    assert desk.count() == len(ids)
    assert len(desk.box.input_value()) < 10_000

    pager = desk.figure.locator("input[name=page]")
    pager.press("End")
    assert desk.ids()[-100:] == ids[-100:]
    assert text.endswith(desk.box.input_value())
    pager.fill("700")
    assert desk.ids() == ids[699 * PAGE : 700 * PAGE]

    window = desk.box.input_value()
    desk.box.press("ControlOrMeta+End")
    page.keyboard.type("one two")
    desk.paste(novel(20_000, seed=1))
    page.keyboard.type("three")
    desk.settle()
    page.keyboard.type(" four")
    edited = text.replace(window, f"{window}one two{novel(20_000, seed=1)}three four")
    assert desk.saved_ids() == ids_of(edited)


def test_select_all_means_the_whole_text_and_can_be_undone(desk):
    text = novel(150_000).replace("\n", "\r\n")
    desk.drop("novel.txt", text)
    assert desk.count() == len(ids_of(text))
    desk.box.press("ControlOrMeta+a")
    desk.box.press("ControlOrMeta+c")
    expect(desk.figure.locator(".notice")).to_contain_text("Copied")
    assert desk.page.evaluate("navigator.clipboard.readText()").splitlines() == text.splitlines()
    desk.box.press("x")
    assert desk.ids() == ids_of("x")
    desk.box.press("ControlOrMeta+z")
    assert desk.count() == len(ids_of(text))
    desk.press("Clear")
    assert desk.count() == 0
    desk.press("Undo")
    assert desk.count() == len(ids_of(text))
    desk.press("Numbers")
    assert desk.ids() == ids_of(desk.box.input_value())


def test_a_text_that_grows_by_typing_loses_no_key_and_outlives_its_worker(desk):
    text = novel(99_995)
    desk.box.fill(text)
    desk.settle()
    desk.box.press("ControlOrMeta+End")
    desk.page.keyboard.type(" past the limit", delay=15)
    desk.settle()
    assert len(desk.box.input_value()) < 10_000
    desk.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")  # This ends the worker.
    desk.page.keyboard.type(" and on")
    input_method = desk.page.context.new_cdp_session(desk.page)
    for draft in ("n", "ni"):
        input_method.send("Input.imeSetComposition", {"text": draft, "selectionStart": 1, "selectionEnd": 1})
        desk.settle()
    input_method.send("Input.insertText", {"text": "你"})
    assert desk.saved_ids() == ids_of(text + " past the limit and on你")


def test_five_million_characters_show_progress_and_one_more_is_refused(desk):
    line = "All work and no play makes Jack dull.\n\n\n"
    paste = f"(box, more) => ({PASTE})(box, {line!r}.repeat(125_000) + more)"
    before = desk.box.input_value(), desk.count()
    desk.box.press("ControlOrMeta+a")
    desk.box.evaluate(paste, "!")
    expect(desk.refusal).to_contain_text("5,000,001 characters")
    assert (desk.box.input_value(), desk.count()) == before

    # The page presses Cancel itself, the moment that it appears.
    desk.figure.locator(".figure-progress").evaluate("""bar => new MutationObserver((_, observer) => {
      if (bar.hidden) return;
      observer.disconnect();
      bar.querySelector("button").click();
    }).observe(bar, { attributes: true })""")
    desk.box.evaluate(paste, "")
    assert (desk.count(), desk.box.input_value()) == before[::-1]

    desk.box.press("ControlOrMeta+a")
    desk.box.evaluate(paste, "")
    assert desk.count() == len(ids_of(line)) * 125_000
