"""A picture of a whole page, from the command line of a Chrome, Chromium or Edge."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from docpair.text.messages import UserError

MAX_HEIGHT = 16_000
_SECONDS = 60
_NAMES = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "chrome", "msedge")
_MAC = [f"/Applications/{name}.app/Contents/MacOS/{name}" for name in ("Google Chrome", "Chromium", "Microsoft Edge")]
_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
# The browser would otherwise call its maker while it runs.
OFFLINE_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
    "--no-proxy-server",
)


def find_browser(setting: str | None, checkout: Path) -> str:
    """The settings may come from a stranger's branch, so a program inside the checkout is never run."""
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    usual = [*_NAMES, *_MAC, *(os.path.join(folder, program) for folder in folders for program in _WINDOWS)]
    for name in [os.path.expanduser(setting)] if setting else usual:
        found = shutil.which(name)
        if found and not Path(found).resolve().is_relative_to(checkout.resolve()):
            return os.path.abspath(found)
    if setting:
        raise UserError(
            f"preview.browser 设置的 {setting} 不是仓库之外的可执行程序。请改为浏览器的完整路径",
            f"preview.browser is {setting}, which is no program outside the checkout. Set it to a browser's full path",
        )
    raise UserError(
        "找不到 Chrome、Chromium 或 Edge。请安装其中之一，或在 docpair.toml 的 [preview] 中用 browser 指定其路径",
        "No Chrome, Chromium or Edge was found. Install one, or give its path as preview.browser in docpair.toml",
    )


def photograph(browser: str, page: Path, width: int) -> tuple[bytes, bool]:
    """Return a PNG of an exported page, and whether it had to be cut off at `MAX_HEIGHT`."""
    # A browser takes a picture of its window alone, so a first run asks the page for its height.
    measured = re.search(
        rb'<html[^>]* data-height="(\d+)"', _run(browser, page, f"--window-size={width},600", "--dump-dom")
    )
    picture = page.with_suffix(".png")
    if measured:
        _run(browser, page, f"--window-size={width},{min(int(measured[1]), MAX_HEIGHT)}", f"--screenshot={picture}")
    if not (measured and picture.is_file()):
        raise _failure(browser)
    return picture.read_bytes(), int(measured[1]) > MAX_HEIGHT


def _run(browser: str, page: Path, *flags: str) -> bytes:
    # Chromium does not start as root with its sandbox on.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with TemporaryDirectory(dir=page.parent, ignore_cleanup_errors=True) as profile:
        command = [browser, "--headless", "--hide-scrollbars", f"--user-data-dir={profile}", *OFFLINE_FLAGS, *as_root]
        try:
            done = subprocess.run([*command, *flags, page.as_uri()], input=b"", capture_output=True, timeout=_SECONDS)
        except (OSError, subprocess.TimeoutExpired):
            raise _failure(browser) from None
    return done.stdout


def _failure(browser: str) -> UserError:
    return UserError(
        f"{browser} 没有生成截图。请用 preview.browser 指定其他浏览器，或用 --out 导出后自行截图",
        f"{browser} made no screenshot. Name another browser in preview.browser, or use --out and take one yourself",
    )
