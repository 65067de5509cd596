"""The wording of parameters that recur, such as `out` and `name`: the tree's own if it has one, and else ours."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from docpair.conventions import paths
from docpair.conventions.recurring import Recurring, recurring
from docpair.docstrings import docstring_of
from docpair.pages.marks import has_mark
from docpair.pages.view import TreeView
from docpair.pairing.wording import read_english
from docpair.rules._aliases import CLAUSE
from docpair.rules._values import same_value
from docpair.rules.base import Context
from docpair.source import Api, Source
from docpair.text.han import has_han
from docpair.text.messages import UserError

# Enough for a vote.
_MOST_WITNESSES = 24


class Usual(NamedTuple):
    """`rest` has the English sentences that go beyond the usual meaning."""

    type: str
    chinese: str
    rest: list[str]


def usual_wording(api: Api, name: str, default: str | None, description: str, context: Context) -> Usual | None:
    """Return None unless the parameter recurs, and its English, if it has any, opens as it does elsewhere."""
    known, english = recurring().get(name), _sentences(description)
    if known is None or not same_value(default, known.default):
        return None
    english = _beyond_doubt(english, known)
    if not (_is_usual(english[0], known) if english else _may_return_tensor(api) or not known.of_result):
        return None
    chinese = context.tree.remember(_of_the_tree, context.source, name) or known.chinese
    return Usual(known.type, chinese, [sentence for sentence in english if not _is_usual(sentence, known)])


def _may_return_tensor(api: Api) -> bool:
    return api.kind == "function" and (not api.return_annotation or "Tensor" in api.return_annotation)


def _sentences(description: str) -> list[str]:
    """In these descriptions a sentence often starts with a small letter."""
    found = read_english(description).sentences
    return [piece for sentence in found for piece in re.split(r"(?<=[\w)]{2})\. (?=[a-z])", sentence)]


def _beyond_doubt(english: list[str], known: Recurring) -> list[str]:
    return [one for one in english if known.conclusive and re.fullmatch(known.conclusive, _plain(one))] or english


def _is_usual(sentence: str, known: Recurring) -> bool:
    return any(re.fullmatch(pattern, _plain(sentence)) for pattern in (*known.english, known.conclusive))


def _plain(sentence: str) -> str:
    return re.sub(r":\w+:(?=`)|[`\\]", "", sentence).lower().strip(" .")


def _of_the_tree(tree: TreeView, source: Source | None, name: str) -> str | None:
    """One page is enough only if its English is known to say just the usual."""
    votes: Counter[str] = Counter()
    for chinese, is_confirmed in islice(_witnesses(tree, source, name), _MOST_WITNESSES):
        votes[chinese] += 2 if is_confirmed else 1
    return next((chinese for chinese, number in votes.most_common(1) if number > 1), None)


def _witnesses(tree: TreeView, source: Source | None, name: str) -> Iterator[tuple[str, bool]]:
    known = recurring()[name]
    for path in filter(paths.is_api_page, tree.files_that_mention(f"**{name}**")):
        with suppress(UserError):
            part = tree.page(path).parts[0]
            param = part.declaration.param(name) if part.declaration else None
            entry = part.doc.entry(name)
            if param is None or entry is None or not same_value(param.default, known.default):
                continue
            chinese = CLAUSE.sub("", entry.description).strip()
            others = {other for one in part.doc.parameters for other in one.names} - {name}
            is_general = others.isdisjoint(re.findall(r"\w+", chinese, re.A))
            if "\n" in chinese or has_mark(chinese) or not has_han(chinese) or not is_general:
                continue
            api = source.lookup(part.name).api if source else None
            original = docstring_of(api).entry(name) if api else None
            english = _sentences(original.description) if original else []
            if all(_is_usual(sentence, known) for sentence in english):
                yield chinese, bool(english)
