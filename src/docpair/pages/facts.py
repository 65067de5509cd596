"""What the rest of the tree needs to know about one file."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from docpair.conventions.paths import is_overview
from docpair.text.files import decode
from docpair.text.messages import UserError
from docpair.text.patterns import lazy

# On bytes: decoding the tree would take as long as searching it, and a page in another encoding has labels too.
_TARGET = lazy(rb"\.\. +_([^\n]+):[ \t]*$", re.M)
_MYST_TARGET = lazy(rb"\n\(([^\s()]+)\)=")
_UNDERLINE = lazy(rb"""\n([-=:~^'"#*+.`_])\1+[ \t]*$""", re.M)
_MARKDOWN_TITLE = lazy(rb"\n#+ +([^\n]+)")


class Facts(NamedTuple):
    """Each field holds one name a line, which loads much faster than lists.

    Labels and titles come from a quick search that also finds those quoted in code, since most files of the tree
    are never scanned. That can only hide a fault: a rule that needs certainty scans the file.
    """

    labels: str = ""
    titles: str = ""
    toctree: str = ""
    listed: str = ""


def title_keys(titles: list[bytes]) -> str:
    """Shorten each title to a checksum on a line of its own, since titles would be most of the index."""
    plain = b"\n".join(titles).replace(b"\\", b"").lower().split(b"\n") if titles else []
    return "\n".join([hex(crc32(title.strip(b" #"))) for title in plain])


def read_facts(path: str, data: bytes) -> Facts:
    text = b"\n" + data.removeprefix(BOM_UTF8).replace(b"\0", b"")
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    labels = _TARGET.findall(text) if b".. " in text else []
    if path.endswith(".md"):
        labels += _MYST_TARGET.findall(text) if b")=" in text else []
        titles = _MARKDOWN_TITLE.findall(text)
    else:
        titles = [text[text.rfind(b"\n", 0, line.start()) + 1 : line.start()] for line in _UNDERLINE.finditer(text)]
    facts = Facts(_label_keys(labels) if labels else "", title_keys(titles))
    if is_overview(path) or b"toctree::" in text:
        from docpair.pages.overview import table_rows
        from docpair.pages.page import scan_page
        from docpair.pages.toctree import toctree_entries
        from docpair.rst import label_key

        with suppress(UserError):
            page = scan_page(path, decode(data, path))
            listed = [label_key(row.entry.label) for row in table_rows(page) if row.entry]
            toctree = [entry.document for entry in toctree_entries(page)]
            facts = facts._replace(toctree="\n".join(toctree), listed="\n".join(listed))
    return facts


def _label_keys(labels: list[bytes]) -> str:
    from docpair.rst import label_key, target_name

    return "\n".join([label_key(target_name(label.decode(errors="replace"))) for label in labels])
