"""Names in a docstring that were parameters of the API from which it was copied."""

import re

from docpair.conventions.recurring import FIRST_INPUTS, OLD_INPUTS, RENAMED
from docpair.rules.writing.code import code_of_api
from docpair.source import Api, Source

_COMPOUND = r"[a-z]+(?:_[a-z]+)+"
_AS_PARAMETER = re.compile(
    rf"""
      :attr:`(?P<attribute>{_COMPOUND})`
    | \b[Ii]f\ (?: not\ (?P<negated>{_COMPOUND})$ | `*(?P<switch>{_COMPOUND})`*\ is\ (?:set\ to\ )?`*(?:True|False) )
    | \b(?P<listed>{_COMPOUND})\ parameters\b
    | \ [<>]=\ (?P<bound>axis|dim)$
    """,
    re.X,
)


class AbsentParameters:
    """`known` has the names that the signature or the docstring's list has."""

    def __init__(self, source: Source, api: Api, known: set[str]) -> None:
        self._source, self._api, self._known = source, api, known

    def __call__(self, sentence: str) -> str | None:
        """Return a name that the sentence takes for a parameter, and that not even the code has."""
        names = {found[found.lastgroup or 0] for found in _AS_PARAMETER.finditer(sentence)} - self._known
        code = code_of_api(self._source, self._api) if names else ""
        # A keyword in a call is a parameter of what is called.
        return min((name for name in names if code and not re.search(rf"\b{name}\b(?!=)", code)), default=None)


def usual_renames(params: list[str], docstring: str) -> dict[str, str]:
    """Map `axis` to `dim` where the signature has only that. A name that the text itself defines is no parameter."""
    renames = {old: new for old, new in RENAMED if new in params}
    if params and params[0] in FIRST_INPUTS:
        renames |= dict.fromkeys(OLD_INPUTS, params[0])
    defined = r"\b[Ww]here `+{0}`|:math:`{0}`|\b{0} ?\([\w|]+\) ?:"
    return {old: new for old, new in renames.items() if not re.search(defined.format(old), docstring)}
