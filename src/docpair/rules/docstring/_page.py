"""What a rule on docstrings is given."""

from collections.abc import Callable, Iterable, Mapping
from typing import cast

from docpair.docstrings import Docstring
from docpair.docstrings.layout import Layout, closing_code
from docpair.pages.page import Page
from docpair.rules.base import Check, Context, Fault, Rule, rule
from docpair.rules.fixes import Severity
from docpair.source import Api

# Gives `Public.labels`, which is slow to find and seldom needed.
Labels = Callable[[], Mapping[str, str]]


class DocstringPage(Page):
    """A docstring as a page: its `text` is the layout, which is what the markup rules read."""

    def __init__(self, api: Api, docstring: Docstring, labels: Labels) -> None:
        self.api = api
        self.docstring = docstring
        self.layout = Layout(docstring, left_out=closing_code(docstring))
        self.english_labels = labels
        super().__init__(docstring.file, self.layout.text)
        self.is_chinese = False


DocstringCheck = Callable[[DocstringPage, Context], Iterable[Fault]]


def docstring_rule(
    severity: Severity, *, default: bool = True, about: tuple[str, ...] = ()
) -> Callable[[DocstringCheck], Rule]:
    """Make a rule of this group. Unlike a markup rule's, its spans and edits are those of the `.py` file."""
    return lambda check: rule(severity, "docstring", default=default, about=about)(cast(Check, check))
