"""What `update` tells."""

from typing import Literal, NamedTuple

from docpair.text.messages import Msg

Kind = Literal["new-api", "removed-api", "signature", "alias", "text", "cosmetic"]
# What `--write` does. `apply` needs nobody, `mark` leaves a passage for a translator, and `manual` is for a person.
# With `edited` the passage has changed since the new English came, and with `none` the page needs nothing.
Action = Literal["apply", "mark", "manual", "edited", "none"]


class Change(NamedTuple):
    """`path` is relative to `docs`. `old` and `new` are English, and `zh` is what the page says now.

    With no older source, `old` is what the page has. `problem` says why a page was left whole.
    """

    api: str
    kind: Kind
    action: Action
    part: str | None = None
    path: str | None = None
    line: int | None = None
    old: str | None = None
    new: str | None = None
    zh: str | None = None
    problem: Msg | None = None

    @property
    def is_pending(self) -> bool:
        return self.action not in ("none", "edited")
