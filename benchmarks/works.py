"""Each piece of work that `speed.py` times, on inputs of one size."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import inputs
from board_input import board_snapshot
from timing import Command, Session, apart

from docpair.cache import SETTLED_NS

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from translate.models import ModelServer, stand_in, translating

FOLDER, PAGE, LONG_PAGE = "docs/api/paddle", "docs/api/paddle/flip_cn.rst", "docs/api/paddle/Tensor_cn.rst"
TOOLS = Path(sys.executable).parent
# A cache folder that cannot be made is never read or written.
NO_CACHE = {"XDG_CACHE_HOME": os.devnull}
GRIFFE = """
import logging, sys
import griffe
logging.disable()
options = {"allow_inspection": False, "store_source": False}
old, new = (griffe.load("paddle", search_paths=[path], **options) for path in sys.argv[1:])
print(len(list(griffe.find_breaking_changes(old, new))))
"""


class Works:
    """`source` is the release that the pages document, and `newer` a later one. `tree` is a copy, and is changed."""

    def __init__(self, tree: Path, source: Path, newer: Path, scratch: Path, runs: int) -> None:
        self.tree, self.source, self.newer, self.scratch, self.runs = tree, source, newer, scratch, runs
        inputs.commit_three_page_change(tree)

    def cold(self, *words: object, source: Path | None = None) -> Command:
        line = [TOOLS / "docpair", *words, "--source", source or self.source]
        return Command(line, self.tree, prepare=self._restore, environment=NO_CACHE)

    def after_edit(self, checked: str, edited: str = PAGE) -> Command:
        line = [TOOLS / "docpair", "check", checked, "--source", self.source]
        return Command(line, self.tree, self._settle, partial(self._edit_page, edited), warm=True)

    def after_new_page(self) -> Command:
        def add() -> None:
            name, text = f"flip{time.time_ns()}", (self.tree / PAGE).read_text("utf-8")
            (self.tree / PAGE.replace("flip", name)).write_text(text.replace("flip", name), "utf-8")

        return self.after_edit(FOLDER)._replace(prepare=add)

    def new_page(self) -> Command:
        def without_page() -> None:
            self._restore()
            (self.tree / PAGE).unlink()

        return self.cold("new", "page", "paddle.flip")._replace(prepare=without_page)

    def update_from(self, *options: str) -> Command:
        return self.cold("update", "--from", self.source, *options, source=self.newer)

    def export_po(self) -> Command:
        return self._translate("--export", self.scratch / "empty.po")

    def import_po(self) -> Command:
        def fill() -> None:
            import polib

            self._mark_pages()
            self.export_po().run()
            catalog = polib.pofile(str(self.scratch / "empty.po"))
            for entry in catalog:
                entry.msgstr, entry.flags = stand_in(entry.msgid), []
            catalog.save(str(self.scratch / "filled.po"))

        return self._translate("--import", self.scratch / "filled.po", "--diff")._replace(setup=fill)

    def translate_by_model(self) -> Command:
        return self._with_model(self._translate("--diff"), translating)

    def proofread(self) -> Command:
        return self._with_model(self.cold("proofread", FOLDER), lambda request: {"findings": []})

    def docstrings(self) -> Command:
        return Command([TOOLS / "docpair", "check", "--no-cache"], self._paddle, environment=NO_CACHE)

    def docstrings_after_edit(self) -> Command:
        return Command([TOOLS / "docpair", "check"], self._paddle, _lie_still, self._edit_docstring, warm=True)

    def page_hook(self, entry: str | None = None) -> Command:
        hook = _hook(self.tree, entry or f"{TOOLS / 'docpair'} check --source {self.source}", PAGE, self.scratch)
        return hook._replace(setup=self._settle, prepare=partial(self._edit_page, PAGE))

    def docstring_hook(self) -> Command:
        hook = _hook(self._paddle, f"{TOOLS / 'docpair'} check --public", self._module, self.scratch)
        return hook._replace(setup=_lie_still, prepare=self._edit_docstring)

    def page_in_editor(self, path: str = PAGE) -> Session:
        return Session(partial(_time_findings, self.tree / path, str(self.source)), self._settle)

    def docstring_in_editor(self) -> Session:
        return Session(partial(_time_findings, self._module, None, inputs.summary_end(self._module)), _lie_still)

    def refresh(self, path: str, *, english: bool = False) -> Session:
        times = partial(_time_refresh, self.tree, self.tree / path, self.source, self.runs, english)
        return Session(times, self._settle)

    def export(self, path: str) -> Command:
        return self._into_empty_folder(self.cold("preview", path), "--out")

    def legends(self) -> Command:
        words = [TOOLS / "docpair", "legend", "--all", "--source", self.source, "--out", self.scratch / "legends"]
        return self.import_paddle()._replace(words=words)

    def board(self, tasks: int) -> Command:
        snapshot = self.scratch / f"board{tasks}.json"
        apart(partial(_write_board, snapshot, tasks))
        return Command([TOOLS / "docpair", "board", "sync", "--snapshot", snapshot], self.tree)

    def lint(self, path: str) -> Command:
        return Command([TOOLS / "sphinx-lint", path], self.tree, self._restore, warm=True)

    def lint_framework(self) -> Command:
        return Command([TOOLS / "sphinx-lint", "python/paddle"], self._paddle)

    def griffe(self) -> Command:
        return Command([sys.executable, "-c", GRIFFE, self.source, self.newer], self.scratch)

    def sphinx_on_all(self) -> Command:
        return self._sphinx(self.tree / FOLDER, "-j2", "-D", "root_doc=Overview_cn")

    def sphinx_on_one(self) -> Command:
        (alone := self.scratch / "alone").mkdir()
        shutil.copy(self.tree / PAGE, alone / "index.rst")
        return self._sphinx(alone)

    def import_paddle(self) -> Command:
        return Command([sys.executable, "-c", "import paddle"], self.tree, environment={"PYTHONPATH": str(self.source)})

    def _sphinx(self, folder: Path, *options: str) -> Command:
        build = Command([TOOLS / "sphinx-build", "-q", "-E", "-C", *options, folder], self.tree, self._restore)
        return self._into_empty_folder(build)

    def _into_empty_folder(self, command: Command, *option: str) -> Command:
        html = self.scratch / "html"
        empty = partial(shutil.rmtree, html, ignore_errors=True)
        return command._replace(words=[*command.words, *option, html], setup=self._restore, prepare=empty)

    def _translate(self, *words: object) -> Command:
        line = [TOOLS / "docpair", "translate", *words, "--source", self.newer]
        return Command(line, self.tree, self._mark_pages, environment=NO_CACHE)

    def _mark_pages(self) -> None:
        self.update_from("--write").run()

    def _with_model(self, command: Command, script: Callable[[object], object]) -> Command:
        """A local server answers at once, so the time is that of docpair's own work."""
        server = ModelServer()
        server.script = lambda request: server.requests.clear() or script(request)
        environment = NO_CACHE | {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "none"}
        return command._replace(words=[*command.words, "--model", "stand-in"], environment=environment)

    @cached_property
    def _paddle(self) -> Path:
        checkout = inputs.paddle_checkout(self.source, self.scratch / "Paddle")
        inputs.git(checkout, "init")
        return checkout

    @cached_property
    def _module(self) -> Path:
        modules = sorted((self._paddle / "python/paddle/tensor").glob("*.py"))
        return next(module for module in modules if inputs.FLIP.search(module.read_text("utf-8")))

    def _edit_docstring(self) -> None:
        text, end = self._module.read_text("utf-8"), inputs.summary_end(self._module)
        self._module.write_text(f"{text[:end]} Edited.{text[end:]}", "utf-8")

    def _edit_page(self, path: str) -> None:
        with open(self.tree / path, "a", encoding="utf-8") as page:
            page.write(f"\n第 {time.time_ns()} 次修改。\n")

    def _restore(self) -> None:
        inputs.git(self.tree, "checkout", "--", "docs")
        inputs.git(self.tree, "clean", "-fd", "docs")

    def _settle(self) -> None:
        self._restore()
        _lie_still()


def _lie_still() -> None:
    """The cache trusts a time stamp only once the file has lain still for a moment, as a user's files have."""
    time.sleep(SETTLED_NS / 1e9)


def _hook(checkout: Path, entry: str, file: Path | str, scratch: Path) -> Command:
    """Have pre-commit run an installed command."""
    config = scratch / f"hook{time.time_ns()}.yaml"
    hook = {"id": "timed", "name": "timed", "entry": entry, "language": "system"}
    config.write_text(json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}), encoding="utf-8")
    words = [TOOLS / "pre-commit", "run", "--config", config, "--files", file]
    return Command(words, checkout, environment={"PRE_COMMIT_HOME": str(scratch / "pre-commit")}, warm=True)


def _write_board(file: Path, tasks: int) -> None:
    file.write_text(json.dumps(board_snapshot(tasks, tasks * 25 // 3)), encoding="utf-8")


def _time_findings(file: Path, source: str | None, offset: int | None = None) -> list[float]:
    from editor_timing import time_findings

    return time_findings(file, source, offset=offset)


def _time_refresh(checkout: Path, page: Path, source: Path, runs: int, english: bool) -> list[float]:
    from preview_timing import time_refresh

    return time_refresh(checkout, page, source, runs, english=english)
