"""The names of roles, and how they are written before a backquote, rightly or with a slip."""

import re
from typing import NamedTuple

from docpair.text.patterns import lazy

# Those of docutils and Sphinx.
ROLES = frozenset(
    """
    abbr abbreviation any attr cite class code command const data dfn doc download emphasis envvar eq exc file func
    guilabel index kbd keyword literal mailheader makevar manpage math menuselection meth mimetype mod newsgroup numref
    obj octicon option pep program raw-latex ref regexp rfc samp strong sub subscript sup superscript t term title
    title-reference token type
    """.split()
)
# Those that pages use so often that one colon, or none of the backquotes, still shows what was meant.
COMMON_ROLES = "ref|math|code|attr|class|func|meth|doc"
LONGEST_ROLE = 48

_NAME = r"(?:[a-z][a-z+]*:){0,3}[A-Za-z](?:[-_]?[A-Za-z0-9])*"
_WRITTEN = lazy(rf":({_NAME}):$")
_LOCAL = lazy(r"(?<=\s):([^\W\x00-\x7f]+):$")
_BETWEEN_COLONS = lazy(r"[:：] ?((?:(?:py|c|cpp|js|std)[:：])?([a-z-]+)) ?[:：]{1,2} *$")
_ONE_COLON = lazy(rf"(?:[:：] ?|(?<![A-Za-z_])(?=[a-z]+ ?[:：]))({COMMON_ROLES})(?: ?[:：]{{1,2}} *)?$")
SUFFIX = lazy(rf":({_NAME}):(?![`A-Za-z0-9])")


class Role(NamedTuple):
    start: int
    name: str


def written_role(text: str, start: int, end: int) -> Role | None:
    """Return the role that ends at `end`, if docutils takes it for one."""
    found: re.Match[str] | None = None
    if text[end - 1] == ":":
        found = _WRITTEN.search(text, start, end) or _LOCAL.search(text, start, end)
    return Role(found.start(), found[1]) if found else None


def meant_role(text: str, start: int, end: int) -> Role | None:
    """Return the role that ends at `end`, also one with a space, or a colon that is full-width or missing."""
    if role := written_role(text, start, end):
        return role
    if text[end - 2 : end].strip(" ")[-1:] not in ":：fhersc":
        return None
    start = max(start, end - 24)
    found = _BETWEEN_COLONS.search(text, start, end)
    if not (found and found[2] in ROLES):
        found = _ONE_COLON.search(text, start, end)
    return Role(found.start(), found[1].replace("：", ":")) if found else None
