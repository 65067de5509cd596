"""Complete `:ref:` labels, and the names and blocks after `COPY-FROM:`."""

import re
import string
from collections.abc import Iterable
from contextlib import suppress

from lsprotocol import types

from docpair.conventions import paths
from docpair.conventions.forms import COPY_FROM
from docpair.docstrings import copied_example
from docpair.lsp.checkout import Checkout
from docpair.text.messages import UserError
from docpair.text.span import Edit, Span

TRIGGERS = ("`", "<", ":", ".")
# The editor asks again as the user types on.
_MOST_ITEMS = 100

_OPEN_REF = re.compile(r"([^`<]*<)?([^`<>]*)")
# What is left of the label, if its closing marks are there.
_REST_OF_REF = re.compile(r"[\w.-]*>?`(?!`)")
_OPEN_COPY = re.compile(rf"\s*{COPY_FROM}( *)([\w.]*)(?::(\S*))?")
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_.-"


def complete(checkout: Checkout, path: str, position: types.Position) -> types.CompletionList | None:
    buffer, page = checkout.buffers[path], checkout.page(path)
    if page is None:
        return None
    offset = buffer.offset(position)
    line = buffer.lines.span(buffer.lines.number(offset))
    before, after = buffer.text[line.start : offset], buffer.text[offset : line.end]
    source = checkout.setup.source
    opening = closing = ""

    if ":ref:`" in before and (ref := _OPEN_REF.fullmatch(before.rpartition(":ref:`")[2])):
        typed, rest = ref[2], _REST_OF_REF.match(after)
        length = rest.end() if rest else _word_length(after)
        closing = ">`" if ref[1] else "`"
        labels = checkout.tree.labels()
        names = _best(labels, typed)
        offers = [(_spelling(checkout, label, labels[label][0]), labels[label][0]) for label in names]
    elif copy := _OPEN_COPY.fullmatch(before):
        length = _word_length(after)
        if copy[3] is None:
            typed, opening = copy[2], "" if copy[1] else " "
            own = [page.part_at(offset).name] if page.parts else []
            names = _best(_api_names(checkout, typed), typed, first=own)
        else:
            typed = copy[3]
            names = _best(copied_example(source, copy[2]).block_names if source else (), typed)
        offers = [(name, "") for name in names]
    else:
        return None

    span = Span(offset - len(typed), offset + length)
    items = [
        types.CompletionItem(
            name,
            kind=types.CompletionItemKind.Reference,
            detail=detail or None,
            sort_text=f"{rank:03}",
            # Editors filter again, Neovim by prefix, which would drop `cn_api_paddle_flip` for `flip`.
            filter_text=typed or None,
            text_edit=buffer.edit(Edit(span, opening + name + closing)),
        )
        for rank, (name, detail) in enumerate(offers)
    ]
    return types.CompletionList(is_incomplete=True, items=items)


def _word_length(text: str) -> int:
    return len(text) - len(text.lstrip(_NAME_CHARACTERS))


def _api_names(checkout: Checkout, typed: str) -> list[str]:
    source = checkout.setup.source
    if source is None:
        return [paths.api_name(path) for path in checkout.tree.api_pages()]
    owner = typed.rpartition(".")[0]
    return [*source.public_names(), *(f"{owner}.{member.name}" for member in source.members(owner) if owner)]


def _best(names: Iterable[str], typed: str, first: Iterable[str] = ()) -> list[str]:
    """Keep the names that hold each word typed: the closest, then those in `first`, then the shortest."""
    wanted = typed.lower().replace(".", "_")
    words = wanted.replace("_", " ").split()
    first = list(first)

    def rank(name: str) -> tuple[bool, bool, bool, int, str]:
        plain = "_" + name.lower().replace(".", "_")
        return (
            f"_{wanted}" not in plain,
            name not in first,
            not (words and plain.endswith(f"_{wanted}")),
            len(name),
            name,
        )

    found = (name for name in {*first, *names} if all(word in name.lower() for word in words))
    return sorted(found, key=rank)[:_MOST_ITEMS]


def _spelling(checkout: Checkout, label: str, path: str) -> str:
    """The index has labels in lower case. Authors expect the capitals of the page that defines one."""
    with suppress(UserError):
        if target := checkout.tree.targets(path).labels.get(label):
            return target.name
    return label
