"""What the rest of the tree needs to know about one file."""

import re
from codecs import BOM_UTF8, BOM_UTF16_LE
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from docpair.conventions.paths import LABEL_PREFIX, is_overview
from docpair.text.messages import UserError
from docpair.text.patterns import lazy

# On bytes, since decoding the whole tree would take as long as searching it.
_ANY_LABEL = lazy(rb"\.\. +_(?![^\n:]+: +http)")
_PLAIN_LABEL = lazy(rb"\n\.\. _([\w.-]+):[ \t]*(?=\n(?![ \t]+\S))")
_UNDERLINE = lazy(rb"\n([!-/:-@\[-`{-~])\1*[ \t]*$", re.M)
_REF = lazy(rb":ref:`(?:[^`<]*<)?([^`<>]+)>?`")
_OTHER_BLOCKS = (b" ", b"\t", b"..", b"-", b"+", b"* ", b":", b"=", b"|", b">")
_API_LABEL = LABEL_PREFIX.encode()


class Facts(NamedTuple):
    """`title` is the first one, as written. The other strings hold one name a line, which loads much faster than lists.

    `titles` has the checksum of each section title, and `refs` that of each name that a `:ref:` may mean as one.
    """

    labels: str = ""
    title: str = ""
    titles: str = ""
    refs: str = ""
    toctree: str = ""
    listed: str = ""
    has_include: bool = False


def checksums(keys: Iterable[str]) -> str:
    """Shorten each title to a line of a few characters, since titles would be most of the index."""
    return "\n".join([hex(crc32(key.encode(errors="replace"))) for key in keys])


def read_facts(path: str, data: bytes) -> Facts:
    """A page in another encoding has labels too, so this never fails."""
    text = data.removeprefix(BOM_UTF8).removeprefix(BOM_UTF16_LE).replace(b"\0", b"")
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    facts, is_plain = _searched(text) if path.endswith(".rst") else _searched_markdown(text)
    if not is_plain or is_overview(path) or b"toctree::" in text:
        with suppress(UserError):
            facts = _scanned(path, text.decode(errors="replace"))
    if b"include::" in text and path.endswith(".rst"):
        facts = facts._replace(has_include=True)
    refs = _REF.findall(text) if b":ref:" in text else ()
    others = sorted({_checksum_of_name(ref) for ref in refs if not ref.startswith(_API_LABEL)})
    return facts._replace(refs="\n".join(others)) if others else facts


def _scanned(path: str, text: str) -> Facts:
    from docpair.pages.labels import read_targets, rest_targets
    from docpair.pages.overview import table_rows
    from docpair.pages.page import scan_page
    from docpair.pages.toctree import toctree_entries
    from docpair.rst import label_key

    page = scan_page(path, text) if path.endswith(".rst") else None
    targets = rest_targets(page) if page else read_targets(path, text)
    toctree = [entry.document for entry in toctree_entries(page)] if page else []
    listed = [label_key(row.entry.label) for row in table_rows(page) if row.entry] if page and is_overview(path) else []
    labels, titles = "\n".join(targets.labels), checksums(targets.sections)
    title = next((section.span.of(text) for section in targets.sections.values()), "")
    return Facts(labels, title, titles, toctree="\n".join(toctree), listed="\n".join(listed))


def _searched(data: bytes) -> tuple[Facts, bool]:
    """Find labels and titles in a tenth of the time of a scan, and tell whether a scan would find the same.

    It would if they all start in the first column, where no directive or literal block can hold them.
    """
    text = b"\n" + data + b"\n"
    labels = _PLAIN_LABEL.findall(text)
    is_plain = b"\n```" not in text and len(labels) == len(_ANY_LABEL.findall(text))
    titles = []
    for line in _UNDERLINE.finditer(text):
        end = line.start()
        if above := text[text.rfind(b"\n", 0, end) + 1 : end].rstrip():
            titles.append(above)
            is_plain = is_plain and len(line[0].strip()) >= min(4, len(above)) and not above.startswith(_OTHER_BLOCKS)
    keys = b"\n".join(dict.fromkeys(map(bytes.lower, labels))).decode()
    title = titles[0].decode(errors="replace") if titles else ""
    return Facts(keys, title, "\n".join(dict.fromkeys(map(_checksum_of_name, titles)))), is_plain


def _searched_markdown(data: bytes) -> tuple[Facts, bool]:
    """Nearly every Markdown file has titles and no label."""
    from docpair.pages.labels import markdown_parts
    from docpair.rst.names import title_key

    text = data.decode(errors="replace")
    parts = list(markdown_parts(text))
    titles = [span.of(text) for _, span in parts]
    keys = checksums(dict.fromkeys(map(title_key, titles)))
    return Facts("", titles[0] if titles else "", keys), all(kind == "title" for kind, _ in parts)


# Most titles are the same few words.
@lru_cache(maxsize=256)
def _checksum_of_name(written: bytes) -> str:
    from docpair.rst.names import title_key

    return checksums([title_key(written.decode(errors="replace"))])
