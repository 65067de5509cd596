"""Sphinx's napoleon, as the oracle of how a docstring is split."""

from unittest.mock import patch

from docutils.parsers.rst.directives import admonitions
from oracle import reader
from sphinx.ext.napoleon import Config, GoogleDocstring, NumpyDocstring
from sphinx.util.docstrings import prepare_docstring

from docpair.docstrings import docstring_of

SPHINX_DIRECTIVES = {
    **dict.fromkeys(("attribute", "method", "deprecated", "versionadded", "versionchanged"), reader.Declaration),
    "seealso": admonitions.Note,
    "math": reader.Verbatim,
}
SPHINX_ROLES = dict.fromkeys(
    ("obj", "data", "mod", "exc", "py:class", "py:func", "py:meth", "py:attr"), reader.any_role
)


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


def warnings_of(value):
    """Return what docutils says of a docstring, given as Python reads it, once napoleon has been through it."""
    config = Config(napoleon_use_admonition_for_notes=True)
    rows = GoogleDocstring(NumpyDocstring(prepare_docstring(value), config).lines(), config).lines()
    with patch.dict(reader.DIRECTIVES, SPHINX_DIRECTIVES), patch.dict(reader.ROLES, SPHINX_ROLES):
        return [message for _, message in reader.read("\n".join(rows))[1]]
