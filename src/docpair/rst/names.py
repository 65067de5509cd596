"""The names that a text defines for its links, footnotes and substitutions, and those that it links to.

They are searched for in the whole text, since a directive that the scanner does not know may hold them too. A name
quoted in code then counts as well, which can only keep a rule silent.
"""

import re
from typing import NamedTuple

from docpair.text.patterns import lazy

_TARGET = lazy(
    r"""
      \.\.\ +_ (?: `([^`\n]+)` | ((?:[^:：\\\n] | \\. | :(?=\w+:))+) )   # .. _name: even with a slip at its colon
    | _ (?<![A-Za-z0-9`>]_) `([^`]{1,300})`                              # _`name`
    | `([^`<]{1,300}) <[^`<>]{1,2000}>`_ (?!_)                           # `name <address>`_
    | :name:\ +([^\n]+)                                                  # a directive's option
    """,
    re.VERBOSE,
)
_LINK = lazy(
    r"""
      `([^`<]{1,300})`_ | <`?([^`<>]{1,300})`?_>`_      # `name`_ and `text <name_>`_
    | (?<![\w.+-]) (\w[\w.+-]{0,100}) _(?![A-Za-z0-9])   # name_
    | :ref:` (?:[^`<]{0,300}<)? ([^`<>]{1,300}) >?`      # Sphinx can make a label of each title
    """,
    re.VERBOSE,
)
_FOOTNOTE = lazy(r"\.\. +\[([^\s\]]+)\]")
_SUBSTITUTION = lazy(r"\.\. +\|([^|\n]+)\|")
_MARKERS = lazy(r":[\w:-]+:(?=`)|[`*\\]")


class Names(NamedTuple):
    """Each as `label_key` spells it. Titles, footnotes and citations are `links` too."""

    links: frozenset[str]
    footnotes: frozenset[str]
    substitutions: frozenset[str]


def label_key(name: str) -> str:
    """Spell a label or link name as docutils compares it."""
    return " ".join(name.lower().split())


def title_key(title: str) -> str:
    """Return the name by which a link reaches a title: its text without markup."""
    has_markup = "`" in title or "*" in title or "\\" in title
    return label_key(_MARKERS.sub("", title) if has_markup else title)


def defined_names(text: str, titles: list[str]) -> Names:
    footnotes = frozenset(map(label_key, _FOOTNOTE.findall(text)))
    links = {label_key("".join(groups).replace("\\", "")) for groups in _TARGET.findall(text)}
    links |= {*map(title_key, titles), *(label.removeprefix("#") for label in footnotes)}
    return Names(frozenset(links), footnotes, frozenset(map(label_key, _SUBSTITUTION.findall(text))))


def linked_names(text: str) -> frozenset[str]:
    return frozenset(title_key("".join(groups)) for groups in _LINK.findall(text))
