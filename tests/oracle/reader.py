"""docutils as the judge of what a page says, with stand-ins for what Sphinx adds."""

import io
import re
from typing import ClassVar
from unittest.mock import patch

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives, roles


class AnyOption(dict):
    def __missing__(self, name):
        return directives.unchanged

    def __bool__(self):
        return True


class Verbatim(Directive):
    """A directive whose body is not reST."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = AnyOption()

    def run(self):
        text = "\n".join(self.content)
        return [nodes.literal_block(text, text, directive=self.name.lower(), argument=" ".join(self.arguments))]


class Code(Verbatim):
    """Sphinx takes one word, the language."""

    final_argument_whitespace = False


class Declaration(Verbatim):
    required_arguments = 1
    optional_arguments = 0

    def run(self):
        node = nodes.container(directive=self.name.lower(), argument=self.arguments[0])
        self.state.nested_parse(self.content, self.content_offset, node)
        return [node]


class WithDomains(dict):
    """Sphinx has a role for each kind of object in each language, such as `cpp:func`."""

    def __contains__(self, name):
        return ":" in name or super().__contains__(name)

    def __missing__(self, name):
        return any_role


def any_role(name, raw, text, line, inliner, options=None, content=None):
    return [nodes.literal(raw, text, role=name)], []


DIRECTIVES = {
    **dict.fromkeys(("toctree", "currentmodule", "autosummary"), Verbatim),
    **dict.fromkeys(("code", "code-block"), Code),
    **dict.fromkeys(("py:function", "py:class", "py:decorator", "py:method", "py:attribute"), Declaration),
}
ROLES = dict.fromkeys(("ref", "attr", "class", "func", "meth", "doc"), any_role)


def read(text):
    """Return the document, and docutils' warnings as (line, message)."""
    log = io.StringIO()
    settings = {
        "warning_stream": log,
        "halt_level": 5,
        "doctitle_xform": False,
        "docinfo_xform": False,
        "file_insertion_enabled": False,
        "raw_enabled": False,
        "_disable_config": True,
    }
    # The registries are global, and the preview fills them with its own classes.
    with patch.dict(directives._directives, DIRECTIVES, clear=True), patch.object(roles, "_roles", WithDomains(ROLES)):
        document = publish_doctree(text, "page", settings_overrides=settings)
    found = re.findall(r"^page:(\d*): \(\w+/[234]\) (.*)", log.getvalue(), re.M)
    return document, [(int(line or 0), message) for line, message in found]
