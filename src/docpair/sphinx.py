"""A Sphinx extension that expands `COPY-FROM` while a page is read. It writes no file and imports no Paddle."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.parsers import RSTParser
from sphinx.util import logging

from docpair import __version__
from docpair.docstrings import ExampleResult, copied_example
from docpair.pages.copy_from import expand_copies
from docpair.pages.page import Page
from docpair.source import Source
from docpair.text.messages import UserError
from docpair.workspace import Workspace

logger = logging.getLogger(__name__)


@dataclass
class Copied:
    """Kept in Sphinx's environment: what each document was given, and the state of the source that gave it."""

    location: str | None = None
    reads: dict[str, str | None] = field(default_factory=dict)
    examples: dict[str, dict[str, ExampleResult]] = field(default_factory=dict)


def setup(app: Sphinx) -> dict[str, Any]:
    app.require_sphinx("7.3")
    source: Source | None = None

    class Parser(RSTParser):
        """Expands in the list of lines, not in `source-read`, so that later warnings keep their line numbers."""

        def decorate(self, content: StringList) -> None:
            _expand(content, self.document, source)
            super().decorate(content)

    def outdated(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
        nonlocal source
        source = _open_source(app)
        return _outdated(_copied(env), source)

    app.add_config_value("docpair_source", None, "", types=[str, type(Path())])
    app.add_source_parser(Parser, override=True)
    app.connect("env-get-outdated", outdated)
    app.connect("env-purge-doc", _purge)
    app.connect("env-merge-info", _merge)
    return {"version": __version__, "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}


def _open_source(app: Sphinx) -> Source | None:
    named = app.config.docpair_source
    try:
        return Workspace(Path(app.srcdir), named and str(Path(app.confdir, Path(named).expanduser()))).source
    except UserError as error:
        raise ConfigError(f"docpair: {error}") from None


def _expand(content: StringList, document: nodes.document, source: Source | None) -> None:
    env: BuildEnvironment = document.settings.env
    try:
        page = Page(f"{env.docname}.rst", "\n".join(content))
    except UserError as error:
        logger.warning("%s", error, location=env.docname, type="docpair", subtype="copy_from")
        return
    if not page.copies:
        return
    copied = _copied(env)
    copied.examples[env.docname] = (
        {copy.target: copied_example(source, copy.target) for copy in page.copies} if source else {}
    )
    copied.reads.update(source.reads if source else {})
    rows, unresolved = expand_copies(page, partial(copied_example, source) if source else None)
    for line, message in unresolved.items():
        logger.warning("%s", message, location=(env.docname, line), type="docpair", subtype="copy_from")
    content[:] = StringList([row.text for row in rows], items=[content.items[row.line - 1] for row in rows])


def _copied(env: BuildEnvironment) -> Copied:
    copied: Copied = vars(env).setdefault("docpair_copied", Copied())
    return copied


def _outdated(copied: Copied, source: Source | None) -> list[str]:
    """Return the documents to which the source would now give other examples."""
    location = source.location if source else None
    if location == copied.location and (source is None or source.unchanged(copied.reads)):
        return []
    stale = [
        name
        for name, examples in copied.examples.items()
        if not (source and examples and all(copied_example(source, target) == was for target, was in examples.items()))
    ]
    copied.location, copied.reads = location, dict(source.reads if source else {})
    return stale


def _purge(app: Sphinx, env: BuildEnvironment, name: str) -> None:
    _copied(env).examples.pop(name, None)


def _merge(app: Sphinx, env: BuildEnvironment, names: list[str], other: BuildEnvironment) -> None:
    ours, theirs = _copied(env), _copied(other)
    ours.reads.update(theirs.reads)
    ours.examples.update((name, theirs.examples[name]) for name in names if name in theirs.examples)
