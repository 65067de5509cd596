import pytest
from docutils import frontend, utils
from docutils.parsers import rst
from docutils.parsers.rst import states
from docutils.statemachine import StringList, string2lines
from oracle import constructs, pages

from docpair.preview.machine import parse


def parsed(text, run):
    settings = frontend.get_default_settings(rst.Parser)
    settings.warning_stream, settings.halt_level, settings.file_insertion_enabled = False, 5, False
    document = utils.new_document("page.rst", settings)
    run(StringList(string2lines(text), "page.rst"), document)
    return document.pformat(), [node.line for node in document.findall()]


def docutils_own(lines, document):
    states.RSTStateMachine(states.state_classes, "Body").run(lines, document)


@pytest.mark.parametrize("make", [constructs.valid_page, pages.page, pages.noise])
def test_states_made_on_demand_read_a_page_as_docutils_does(make):
    for seed in range(40):
        assert parsed(make(seed), parse) == parsed(make(seed), docutils_own), seed
