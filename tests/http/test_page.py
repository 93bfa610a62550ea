"""The page in Chromium. With KORREKTUR_SCREENSHOTS naming a folder, pictures of it are left there."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support.service import TOKEN

ESSAY = (
    "Hei, Ingrid! 😀\n\n"
    "Vi har kjøpt en nytt hus i byen. Det ligger nær skolen, og barna trives godt der.\n\n"
    "Jeg kan desverre ikke komme på lørdag. Jeg er veldig intressert i å treffe deg en annen dag."
)

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def visiting(browser, service, **options):
    """Nothing may be asked of another host, and no script may fail."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options) as context:
        context.set_default_timeout(120_000)
        page, faults = context.new_page(), []
        page.on("request", lambda it: it.url.startswith(f"{service.url}/") or faults.append(it.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(service.url)
        yield page
        assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def middle_of(page, word):
    box = page.locator("mark", has_text=word).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settled(page):
    expect(page.locator("#status")).not_to_have_text(re.compile("Checking|Sjekker"))


def photograph(page, name):
    if folder := os.environ.get("KORREKTUR_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")


def test_a_learners_whole_sitting(browser, service):
    with visiting(browser, service, viewport={"width": 1180, "height": 700}) as page:
        text = page.get_by_label("Your text")
        text.fill(ESSAY)
        expect(page.locator("mark")).to_have_text(["en", "desverre", "intressert"])

        page.mouse.click(*middle_of(page, re.compile("^en$")))
        expect(page.locator("#message")).to_contain_text("“hus”")
        expect(page.locator(".lesson")).to_contain_text("Right: ")
        photograph(page, "desktop")
        button(page, "Accept").click()
        expect(text).to_have_value(ESSAY.replace("en nytt", "et nytt"))

        button(page, "Reject").click()
        settled(page)
        expect(page.locator("mark")).to_have_text(["intressert"])
        button(page, "Undo").click()
        settled(page)
        page.mouse.click(*middle_of(page, "intressert"))
        button(page, "Reject").click()
        button(page, "Accept").click()

        text.press("Control+Home")
        text.press_sequentially("Kjære venn!\n\n")
        expect(page.locator("#status")).to_contain_text("No suggestions")
        button(page, "Copy the text").click()
        expect(page.locator("#copied")).to_have_text("Copied.")
        mended = ESSAY.replace("en nytt", "et nytt").replace("desverre", "dessverre")
        assert page.evaluate("navigator.clipboard.readText()") == f"Kjære venn!\n\n{mended}"
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_by_keyboard_alone_and_with_text_that_looks_like_markup(browser, service):
    markup = '<img src=x onerror="document.title=1"> &amp; </textarea>'
    with visiting(browser, service, color_scheme="dark", viewport={"width": 1180, "height": 700}) as page:

        def tab_to(selector):
            for _ in range(8):
                page.keyboard.press("Tab")
                if page.evaluate("it => document.activeElement.matches(it)", selector):
                    return
            pytest.fail(f"Tab does not reach {selector}")

        tab_to("textarea")
        page.keyboard.insert_text(f"My sister have two cats. I will recieve the letter tomorrow.\n\n{markup}")
        expect(page.locator("mark.warning").nth(1)).to_have_text("recieve")
        tab_to(".summary")
        page.keyboard.press("Enter")
        photograph(page, "dark")
        page.keyboard.press("Enter")
        settled(page)
        page.keyboard.press("Enter")
        mended = f"My sister has two cats. I will receive the letter tomorrow.\n\n{markup}"
        expect(page.locator("textarea")).to_have_value(mended)
        assert page.locator("#underlines").text_content() == f"{mended}\n"
        assert (page.locator("main img").count(), page.title()) == (0, "Korrektur")
        assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def test_in_norwegian_on_a_phone(browser, service):
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True, "locale": "nb-NO"}
    with visiting(browser, service, **phone) as page:
        page.get_by_label("Teksten din").fill(f"{ESSAY}\n\nDas ist leider kein Satz, den wir prüfen können.")
        expect(page.locator("#status")).to_contain_text("3 forslag. Den grå teksten ble ikke sjekket")
        page.touchscreen.tap(*middle_of(page, "desverre"))
        expect(page.locator("#message")).to_contain_text("«")
        expect(button(page, "Godta")).to_be_in_viewport(ratio=1)
        photograph(page, "phone")
        assert 0 < middle_of(page, "desverre")[1] < page.locator("li.open").bounding_box()["y"]
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        button(page, "Godta").tap()
        expect(page.locator("textarea")).to_have_value(re.compile("dessverre"))
        button(page, "In English").tap()
        expect(page.locator("#message")).to_contain_text("“")


def test_text_that_was_not_checked_is_never_called_clean(browser, guarded):
    with visiting(browser, guarded, ignore_https_errors=True) as page:
        status = page.locator("#status")
        page.get_by_label("Your text").fill("I will recieve the letter tomorrow.")
        expect(status).to_contain_text("needs the right access code")
        page.context.set_offline(True)
        page.get_by_label("Access code").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(status).to_contain_text("does not answer")
        page.context.set_offline(False)
        button(page, "Try again").click()
        expect(status).to_have_text("1 suggestion.")
