"""Every public docstring of three releases, against Sphinx's napoleon and against the text of its file."""

import ast
import re

import pytest
from docstrings.napoleon import public_docstrings, split

from docpair.cache import Cache
from docpair.docstrings.layout import napoleon_sections, rows_of
from docpair.source import open_source

# For want of an `r` prefix, the `\r` of `\right` or the `\f` of `\frac` breaks a row, and Sphinx loses the margin.
BROKEN_ROW = re.compile("[\r\v\f]")
# Where a section that napoleon sees is read to another row, and why.
DIFFERENCES = {
    "paddle.roll": "a paragraph follows the last parameter with no blank line, and is read as a part of it",
    "paddle.io.BatchSampler": "the same",
    "paddle.nn.functional.max_unpool2d": "`Returns:` is indented, and napoleon takes it for a parameter",
    "paddle.static.nn.cond": "`Examples:` is indented under a note",
}


@pytest.fixture(scope="module", params=["2.6.2", "3.0.0", "3.3.1"])
def docstrings(request, frameworks):
    if not (frameworks / request.param).is_dir():
        pytest.skip(f"paddlepaddle {request.param} is not in {frameworks}")
    found = public_docstrings(open_source(frameworks / request.param, Cache(None)))
    assert len(found) > 1900
    return found


def test_sections_are_napoleons(docstrings):
    different = set()
    for name, doc in docstrings.items():
        if BROKEN_ROW.search(doc.text):
            continue
        expected = split(doc)
        laid_out = [
            (title, [row.text for row in rows[1:] if row.text]) for title, rows in napoleon_sections(rows_of(doc))
        ]
        assert [section for section in laid_out if section[0]] == expected, name

        seen = [section for section in doc.sections if section.seen]
        assert [section.title.lower() for section in seen] == [title for title, _ in expected], name
        bodies = [[row.strip() for row in doc.rows[each.first + 1 : each.end] if row.strip()] for each in seen]
        if bodies != [rows for _, rows in expected]:
            different.add(name.replace(".Tensor.", "."))
    assert different <= set(DIFFERENCES)


@pytest.mark.filterwarnings("ignore:.*invalid escape")
def test_each_span_quotes_its_passage(docstrings):
    assert all(doc.exact for doc in docstrings.values() if doc.trace)
    for name, doc in docstrings.items():
        for passage in doc.passages if doc.exact else ():
            written = passage.span.of(doc.file_text)
            if doc.trace.strings[0].prefix == "f":
                written = written.replace("{-1}", "-1")
            if not doc.trace.strings[0].raw and "\\" in written:
                written = ast.literal_eval(f'"""{written} """')
            assert written.split() == passage.text.split(), name
