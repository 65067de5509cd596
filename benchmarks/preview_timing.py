"""Time `docpair preview` from a save to the refreshed page. The page is put back, but use a copy all the same."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from docpair.preview.screenshot import OFFLINE_FLAGS, find_browser

# Seconds between saves. The findings of the last save arrive in this time.
_BETWEEN_SAVES = 1.5
# Notes the time just after the frame that first holds the mark.
_WATCH_FOR_MARK = """mark => {
  const page = document.querySelector("main > .page");
  window.seen = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!page.textContent.includes(mark)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now() / 1000)));
    });
    observer.observe(page, { childList: true, subtree: true });
    setTimeout(() => resolve(null), 60000);
  });
}"""


def time_refresh(checkout: Path, page: Path, source: Path, runs: int = 5, *, english: bool = False) -> list[float]:
    """Return the seconds from the start of each save to the frame in which a real browser shows the new text."""
    from playwright.sync_api import sync_playwright

    program, seconds = find_browser(None, checkout), []
    command = [sys.executable, "-m", "docpair", "preview", str(page), "--source", str(source), "--port", "0"]
    command += ["--english"] if english else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            with sync_playwright() as playwright, _restored(page) as original:
                tab = playwright.chromium.launch(executable_path=program, args=OFFLINE_FLAGS).new_page()
                tab.goto(server.stdout.readline().strip())
                tab.wait_for_selector("[name=findings] + output:not(:empty)")
                for run in range(runs):
                    time.sleep(_BETWEEN_SAVES)
                    tab.evaluate(_WATCH_FOR_MARK, _mark(run))
                    start = time.time()
                    page.write_bytes(_edited(original, run))
                    seconds.append(tab.evaluate("window.seen") - start)
        finally:
            server.terminate()
    return seconds


def _mark(run: int) -> str:
    return f"第 {run} 次保存。"


def _edited(original: bytes, run: int) -> bytes:
    """Add a paragraph after the title, and more lines each time, so that all the text after it moves."""
    blocks = original.split(b"\n\n")
    return b"\n\n".join([*blocks[:2], _mark(run).encode() + b"\n" * run, *blocks[2:]])


@contextmanager
def _restored(page: Path) -> Iterator[bytes]:
    original = page.read_bytes()
    try:
        yield original
    finally:
        page.write_bytes(original)
