"""The flows as a lexicographer goes through them, in Chromium."""

import json

import pytest

from ramverk.formats.swefn import read_framenet
from ramverk.review.review import Choice

expect = pytest.importorskip("playwright.sync_api").expect
both_widths = pytest.mark.parametrize("width", [1280, 360])


def check_page(page):
    """No violation that axe-core knows of, and nothing to scroll sideways to."""
    from axe_playwright_python.sync_playwright import Axe

    page.mouse.move(0, 0)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def choose(page, text):
    page.get_by_role("combobox").and_(page.locator("dialog input")).fill(text)
    press(page, "Enter")


def queued(page):
    return page.locator(".queue .cut > .word").evaluate_all("words => words.map(word => word.title)")


def verdicts(review):
    return {(e.change.subject, e.change.frame): e.change.value for e in review.lexicon.decisions()}


@both_widths
def test_review_from_the_keyboard(page, review):
    page.goto("#/review?frame=Ingestion&pos=vb")
    expect(page.locator(".facts")).to_contain_text("Most like")
    check_page(page)
    shown, notice = [], page.locator("#notice")
    for key in "ars":  # without waiting for the answers
        shown.append(queued(page)[0])
        press(page, key)
    expect(notice).to_contain_text("Skipped")
    made = {
        (sense, "Ingestion"): v for sense, v in zip(shown, ["accepted", "rejected", "skipped"], strict=True)
    }
    assert verdicts(review) == made

    moved = queued(page)[0]
    press(page, "m")
    choose(page, "abus")
    expect(notice).to_contain_text("in Abusing")
    assert verdicts(review) == made | {(moved, "Abusing"): "accepted", (moved, "Ingestion"): "rejected"}
    press(page, "u")
    expect(page.locator(".headword .word")).to_have_attribute("title", moved)
    assert verdicts(review) == made

    press(page, "Shift+A")
    listed = page.locator("dialog .word").evaluate_all("words => words.map(word => word.title)")
    assert listed == queued(page)
    page.locator("dialog input").first.uncheck()
    page.get_by_role("button", name="Accept those ticked").click()
    expect(notice).to_contain_text(f"Accepted {len(listed) - 1} senses")
    assert verdicts(review) == made | {(sense, "Ingestion"): "accepted" for sense in listed[1:]}

    press(page, "g", "h")
    page.get_by_role("button", name="Undo step 1", exact=True).click()
    expect(page.get_by_text("undoes 1")).to_be_visible()
    assert (shown[0], "Ingestion") not in verdicts(review)
    check_page(page)


def test_a_stale_tab_is_told_and_unframed_words_are_placed(page, review):
    page.goto("#/review")
    expect(page.locator(".headword")).to_be_visible()
    taken = queued(page)[0]
    review.decide("bo", [Choice(taken, "Food", "accepted")])
    with page.expect_response("**/queue/unframed*"):
        press(page, "a")
    expect(page.get_by_role("alert")).to_contain_text(f"bo accepted {taken} in Food")
    assert verdicts(review) == {(taken, "Food"): "accepted"}
    check_page(page)

    page.reload()
    expect(page.locator(".headword")).to_be_visible()
    sense, (first, _, third) = queued(page)[0], page.locator(".detail ol a").all_inner_texts()
    press(page, "r", "2")
    expect(page.locator("#notice")).to_contain_text("Accepted")
    assert verdicts(review) == {
        (taken, "Food"): "accepted",
        (sense, first): "rejected",
        (sense, third): "accepted",
    }


@both_widths
def test_start_a_frame_annotate_and_export(page, review, write):
    page.goto("#/edit-frame")
    page.get_by_label("Name", exact=True).fill("Remand in custody")
    page.get_by_label("Core elements").fill("Authorities, Suspect, Charges")
    page.get_by_label("Seed words").fill("häktade, förvarsta")
    press(page, "Control+Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Review Remand_in_custody")

    press(page, "g", "a")
    page.get_by_role("link", name="häkta").click()
    page.get_by_role("button", name="två män").click()
    expect(page.get_by_text("The parser’s draft")).to_be_visible()
    expect(page.locator(".surface .bar.role").first).to_be_visible()
    press(page, "ArrowLeft", *["Shift+ArrowRight"] * 7, "Backspace")
    expect(page.locator(".surface .bar.role")).to_have_count(0)
    press(page, "ArrowLeft", "1", *["ArrowRight"] * 3, "Shift+ArrowRight", "2", "3", "z", "x")
    choose(page, "charg")
    expect(page.get_by_text("Unexpressed: Charges")).to_be_visible()
    check_page(page)
    press(page, "Enter")
    expect(page.locator(".tag.saved")).to_have_count(1)

    press(page, "n")
    page.get_by_role("textbox").fill("😀 Han natthäktades i Malmö.")
    press(page, "Enter")
    expect(page.get_by_text("Select the target")).to_be_visible()

    def letter(offset):
        return page.locator(f'.letter[data-start="{offset}"]')

    letter(9).click()
    page.get_by_role("button", name="Target").click()
    letter(6).drag_to(letter(9))
    page.get_by_role("button", name="Time").click()
    letter(19).drag_to(letter(22))
    page.get_by_role("button", name="Place").click()
    page.get_by_role("button", name="Save", exact=False).filter(has_not_text="saved").click()
    expect(page.locator(".tag.saved")).to_have_count(2)
    roles = [
        {role.name: role.text for role in example.frames[0].roles} for example in review.lexicon.examples()
    ]
    assert roles == [
        {"Authorities": "Polisen", "Suspect": "två män", "Charges": ""},
        {"Time": "natt", "Place": "i Malmö"},
    ]

    press(page, "g", "e")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download swefn.xml").click()
    exported = read_framenet(download.value.path())
    assert [(u.sense, u.suggested) for u in exported.units(frame="Remand_in_custody")] == [
        ("häkta..1", False),
        ("förvarsta..N..1", True),
    ]
    assert exported.examples("Remand_in_custody")[1].text == "😀 Han natthäktades i Malmö."
    entry = {"id": "1", "version": 2, "entry": {"swefnID": "Remand_in_custody", "LUs": []}}
    page.get_by_label("The file from").set_input_files(write("karp.jsonl", json.dumps(entry)))
    with page.expect_download() as download:
        page.get_by_role("button", name="Make the batch").click()
    assert json.loads(download.value.path().read_bytes())["entry"]["LUs"] == ["häkta..1"]
    check_page(page)


@both_widths
def test_parse_and_browse(page, width):
    page.emulate_media(color_scheme="dark" if width < 1000 else "light")
    page.goto("")
    page.get_by_role("textbox").fill("😀👩‍👩‍👧 <b>Hon</b> gav inte upp.")
    press(page, "Control+Enter")
    expect(page.get_by_text("1 sentence,")).to_be_visible()
    pieces = page.locator("a.bar", has_text="Giving_in")
    expect(pieces).to_have_count(2)
    for piece, word in zip(pieces.all(), ("gav", "upp"), strict=True):
        bar, text = piece.bounding_box(), page.locator(".text").get_by_text(word, exact=True).bounding_box()
        assert (bar["x"], bar["width"]) == pytest.approx((text["x"], text["width"]), abs=3)
    expect(page.locator("main b")).to_have_count(0)
    check_page(page)

    pieces.first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Giving_in")
    check_page(page)
    press(page, "/")
    choose(page, "mumsade")
    expect(page.get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()
    expect(page.locator(".neighbourhood a", has_text="äta")).to_be_visible()
    expect(page.locator(".meter").first).to_be_visible()
    check_page(page)
    press(page, "g", "b")
    page.get_by_role("searchbox").fill("lag")
    expect(page.get_by_role("link", name="lag")).to_have_count(2)
    check_page(page)


@pytest.mark.parametrize("token", ["a-token-for-the-tests"])
def test_the_token_is_asked_for_and_the_docs_work_offline(page, token):
    page.goto("#/history")
    page.locator("dialog input").fill(token)
    press(page, "Enter")
    expect(page.get_by_text("Nothing has been decided yet")).to_be_visible()
    page.goto("docs")
    expect(page.get_by_text("/api/parse")).to_be_visible()
