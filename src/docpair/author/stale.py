"""Names in a docstring that were parameters of the API from which it was copied."""

import re

from docpair.conventions.recurring import FIRST_INPUTS, OLD_INPUTS, RENAMED
from docpair.rules.writing.code import code_of_api
from docpair.source import Api, Source

_TELLING_LENGTH = 5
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
        # Elsewhere the role marks real attributes, or the parameters of another API.
        self._role_means_parameter = api.kind == "function" and bool(api.call_params)

    def __call__(self, sentence: str) -> str | None:
        """Return a name that the sentence takes for a parameter, and that not even the code has."""
        found = [one for one in _AS_PARAMETER.finditer(sentence) if not one["attribute"] or self._role_means_parameter]
        names = {name for one in found if not self._is_known(name := one[one.lastgroup or 0])}
        code = code_of_api(self._source, self._api) if names else ""
        # A keyword in a call is a parameter of what is called.
        return min((name for name in names if code and not re.search(rf"\b{name}\b(?!=)", code)), default=None)

    def _is_known(self, name: str) -> bool:
        """`power_iters` is only a loose spelling of `n_power_iterations`."""
        telling = {word for word in name.split("_") if len(word) >= _TELLING_LENGTH}
        return name in self._known or any(telling.intersection(known.split("_")) for known in self._known)


def usual_renames(params: list[str], docstring: str) -> dict[str, str]:
    """Map `axis` to `dim` where the signature has only that. A name that the text itself defines is no parameter."""
    renames = {old: new for old, new in RENAMED if new in params}
    if params and params[0] in FIRST_INPUTS:
        renames |= dict.fromkeys(OLD_INPUTS, params[0])
    defined = r"\b[Ww]here `+{0}`|:math:`{0}`|\b{0} ?\([\w|]+\) ?:"
    return {old: new for old, new in renames.items() if not re.search(defined.format(old), docstring)}
