"""Compare `docpair preview --out` with a real Sphinx build that uses `docpair.sphinx`, page by page.

python benchmarks/sphinx_agreement.py CHECKOUT SOURCE [--keep DIR]
"""

import argparse
import ast
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urljoin

from docpair.conventions.forms import SITE
from docpair.conventions.paths import CHECKED_FOLDERS, is_english
from docpair.preview.choice import named_pages
from docpair.preview.export import export
from docpair.preview.files import html_path
from docpair.preview.layout import Switches
from docpair.workspace import Workspace

# What decides a page's text on the official Chinese site, with a theme that adds nothing of its own. Quotes stay
# straight there, and its admonitions have Chinese titles.
CONF = """
extensions = ["sphinx.ext.mathjax", "sphinx.ext.autosectionlabel", "docpair.sphinx"]
docpair_source = {source!r}
root_doc, language, smartquotes, highlight_language = "index_cn", "zh_CN", False, "python"
exclude_patterns = ["design/*", "**/*_en.rst", "*_en.rst", "**/*hidden.*", "**/*.en*", "*.en*"]
html_theme, html_sidebars, html_permalinks, html_copy_source = "basic", {{"**": []}}, False, False
"""
_VOID = ("br", "col", "hr", "img", "input", "link", "meta")


def sphinx_command(checkout: Path, source: Path, folder: Path) -> list[str]:
    """Return the command that builds the tree into `folder/html`, or brings that build up to date."""
    if not (folder / "conf.py").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "conf.py").write_text(CONF.format(source=str(source.resolve())), encoding="utf-8")
    return [sys.executable, "-m", "sphinx", "-q", "-c", str(folder), str(checkout / "docs"), str(folder / "html")]


@dataclass
class Seen:
    """What a reader gets. Spaces count only in code, and a formula counts by its place."""

    text: str = ""
    code: list[str] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)
    toctrees: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)


class _Reader(HTMLParser):
    def __init__(self, html: Path, address: str) -> None:
        super().__init__()
        self.seen, self._address, self._modes, self._last_tag = Seen(), address, ["outside"], ""
        self.feed(html.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        classes, mode = set(values.get("class", "").split()), self._modes[-1]
        if mode == "outside":
            mode = "text" if values.get("role") == "main" or (tag == "article" and "page" in classes) else mode
        elif mode == "text":
            if classes & {"math", "formula"} or tag == "img":
                self.seen.text += "▣" if tag == "img" else "∑"
                mode = "skipped"
            elif "problematic" in classes and self._last_tag == "a":
                # Sphinx links broken markup to an error message that it then leaves out.
                self.seen.links.pop()
            elif "markup-error" in classes or tag == "template":
                mode = "skipped"
            elif tag == "pre" or classes & {"sig", "signature", "toctree", "toctree-wrapper"}:
                mode = "code" if tag == "pre" else "declarations" if classes & {"sig", "signature"} else "toctrees"
                getattr(self.seen, mode).append("")
            elif tag == "a" and "href" in values and "image-reference" not in classes:
                self.seen.links.append(unquote(urljoin(self._address, values["href"])))
        if tag not in _VOID:
            self._modes.append(mode)
        self._last_tag = tag

    def handle_endtag(self, tag: str) -> None:
        self._last_tag = ""
        if tag not in _VOID and len(self._modes) > 1:
            self._modes.pop()

    def handle_data(self, data: str) -> None:
        mode = self._modes[-1]
        if mode == "text":
            self.seen.text += "".join(data.split())
        elif mode in ("code", "declarations", "toctrees"):
            getattr(self.seen, mode)[-1] += data


def differences(ours: Seen, theirs: Seen) -> Iterator[tuple[str, str]]:
    """Yield each kind of difference, with the place at which the two part."""

    def compare(kind: str, a: object, b: object) -> Iterator[tuple[str, str]]:
        if a != b:
            start = max(0, next(at for at, (x, y) in enumerate(zip_longest(str(a), str(b))) if x != y) - 25)
            yield kind, f"{str(a)[start : start + 100]!r} / {str(b)[start : start + 100]!r}"

    def tight(texts: list[str]) -> list[str]:
        return [text for text in ("".join(text.split()) for text in texts) if text]

    # Sphinx's Chinese for "Note" has changed between its releases.
    yield from compare("text", ours.text.replace("注解", "备注"), theirs.text.replace("注解", "备注"))
    yield from compare("code", [code.strip("\n") for code in ours.code], [code.strip("\n") for code in theirs.code])
    # For a label with no Latin letter docutils makes up a number, and the preview uses the label.
    plain = [[re.sub(r"#(id\d+|[^a-z]+)$", "#", link) for link in seen.links] for seen in (ours, theirs)]
    kind = "link target, in a made-up anchor only" if plain[0] == plain[1] else "link target"
    yield from compare(kind, *([link.removeprefix(SITE) for link in seen.links] for seen in (ours, theirs)))
    yield from compare("toctree", tight(ours.toctrees), tight(theirs.toctrees))
    meant = [tight(list(map(_as_python, seen.declarations))) for seen in (ours, theirs)]
    kind = "declaration, in spelling only" if meant[0] == meant[1] else "declaration"
    yield from compare(kind, tight(ours.declarations), tight(theirs.declarations))


def _as_python(declaration: str) -> str:
    """Sphinx writes a declaration's defaults anew, `"a"` as `'a'` and `1e-5` as `1e-05`."""
    name, bracket, rest = declaration.strip().replace("→", "->").partition("(")
    try:
        return name + ast.unparse(ast.parse(f"def f{bracket}{rest}: pass"))
    except SyntaxError:
        return declaration


def agreement(checkout: Path, source: Path, folder: Path) -> tuple[int, dict[str, dict[str, str]]]:
    """Return how many Chinese pages were compared, and for each kind of difference the pages that have it."""
    subprocess.run(sphinx_command(checkout, source, folder), check=True, capture_output=True)
    pages = named_pages(checkout, [str(checkout / "docs" / name) for name in CHECKED_FOLDERS])
    pages = [page for page in pages if page.endswith(".rst") and not is_english(page)]
    files = export(Workspace(checkout, str(source)), pages, folder / "preview", Switches())
    addresses = {file.name: SITE + html_path(page) for page, file in zip(pages, files, strict=True)}
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for page, file in zip(pages, files, strict=True):
        ours = _Reader(file, f"file://pages/{file.name}").seen
        ours.links = [re.sub(r"^file://pages/([^#]+)", lambda name: addresses[name[1]], link) for link in ours.links]
        theirs = _Reader(folder / "html" / html_path(page), addresses[file.name]).seen
        for kind, place in differences(ours, theirs):
            found[kind][page] = place
    return len(pages), found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("--keep", type=Path, help="build here, so that the next run is quicker")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        count, found = agreement(args.checkout.resolve(), args.source, args.keep or Path(scratch))
    differing = {page for pages in found.values() for page in pages}
    print(f"{count} pages, {count - len(differing)} with no difference. Below: preview / Sphinx.")
    for kind, pages in sorted(found.items()):
        print(f"\n{kind}: {len(pages)} pages")
        for page, place in list(pages.items())[:10]:
            print(f"  {page}: {place}")


if __name__ == "__main__":
    main()
