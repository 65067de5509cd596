"""Sphinx's napoleon, as the oracle of how a docstring is split."""

from sphinx.ext.napoleon import Config, GoogleDocstring
from sphinx.util.docstrings import prepare_docstring

from docpair.docstrings import docstring_of


class Recorder(GoogleDocstring):
    """Notes each section's title and its rows."""

    def __init__(self, *args, **options):
        self.found = []
        super().__init__(*args, **options)

    def _consume_section_header(self):
        title = super()._consume_section_header()
        indent, rows = self._get_current_indent(), []
        for row in self._lines:
            if row and not self._is_indented(row, indent):
                break
            rows += [row.strip()] * bool(row)
        self.found.append((title.lower(), rows))
        return title


def split(doc):
    return Recorder(prepare_docstring(doc.trace.literal.value if doc.trace else "\n" + doc.text), Config()).found


def public_docstrings(source):
    """Map a name to each docstring of a public API or of its own members, once."""
    found = {}
    for name in source.public_names():
        for each in (name, *(f"{name}.{member.name}" for member in source.members(name) if member.own)):
            if (api := source.lookup(each).api) and api.docstring:
                found.setdefault(docstring_of(api), each)
    return {name: doc for doc, name in found.items()}
