"""Make docs/workbench.png and docs/workbench-parse.png. Needs RAMVERK_DATA, Playwright and `chromium`.

python docs/screenshot.py CORPUS ...
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

FOLDER = Path(__file__).parent
TEXT = "Hon gav inte upp, utan köpte en cykel av grannen. Polisen grep mannen för barnmisshandel i går."


def photograph(page: Page, address: str) -> None:
    page.set_default_timeout(600_000)  # the first start builds the caches
    page.goto(f"{address}#/review?frame=Arrest")
    page.wait_for_selector(".uses > *")
    for row in page.locator(".queue button", has_text="arrestering").all()[:1]:  # a word with one sense
        row.click()
    page.wait_for_selector(".uses > *")
    page.screenshot(path=FOLDER / "workbench.png")

    page.get_by_role("link", name="Parse").click()
    page.wait_for_selector(".line")
    page.get_by_role("textbox").fill(TEXT)
    page.get_by_role("button", name="Parse").press("Enter")
    page.locator(".line", has_text="mannen").wait_for()
    page.locator(".card").screenshot(path=FOLDER / "workbench-parse.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        options = ["--db", f"{scratch}/review.db", "--port", "0", "--no-browser", "--person", "lexikograf"]
        command = [
            sys.executable,
            "-m",
            "ramverk",
            "serve",
            *options,
            *(f"--corpus={x}" for x in sys.argv[1:]),
        ]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = next(
                    found[1] for line in server.stderr if (found := re.search(r"is at (\S+)", line))
                )
                browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
                photograph(browser.new_page(viewport={"width": 1280, "height": 780}), address)
            finally:
                server.terminate()
