"""Time `docpair preview` and its Sphinx peers. Each function returns the wall seconds of each run.

The two that save a page put it back afterwards; give them a copy of the tree all the same.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx_agreement import sphinx_command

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


def time_export(page: Path, source: Path, runs: int = 5) -> list[float]:
    """`preview --out` of one page, with nothing cached."""
    seconds = []
    for _ in range(runs):
        with TemporaryDirectory() as folder:
            command = [*_preview(page, source), "--out", f"{folder}/html"]
            seconds.append(_timed(command, XDG_CACHE_HOME=f"{folder}/cache"))
    return seconds


def time_bare_sphinx(page: Path, runs: int = 5) -> list[float]:
    """`sphinx-build -q -E -C` on that page alone, which gives no example, figure or link."""
    seconds = []
    for _ in range(runs):
        with TemporaryDirectory() as folder, TemporaryDirectory() as out:
            shutil.copy(page, f"{folder}/index.rst")
            seconds.append(_timed([sys.executable, "-m", "sphinx", "-q", "-E", "-C", folder, out]))
    return seconds


def time_refresh(checkout: Path, page: Path, source: Path, runs: int = 5, *, english: bool = False) -> list[float]:
    """From the start of a save to the frame in which a real browser shows the new text."""
    from playwright.sync_api import sync_playwright

    program, seconds = find_browser(None, checkout), []
    command = [*_preview(page, source), "--port", "0", *(["--english"] if english else [])]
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


def time_sphinx_rebuild(checkout: Path, page: Path, source: Path, folder: Path, runs: int = 3) -> list[float]:
    """A rebuild of the tree after the same edit. The first build into `folder` takes a minute, and is not counted."""
    command, seconds = sphinx_command(checkout, source, folder), []
    _timed(command)
    with _restored(page) as original:
        for run in range(runs):
            page.write_bytes(_edited(original, run))
            seconds.append(_timed(command))
    return seconds


def _preview(page: Path, source: Path) -> list[str]:
    return [sys.executable, "-m", "docpair", "preview", str(page), "--source", str(source)]


def _timed(command: list[str], **environment: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - start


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
