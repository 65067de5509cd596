"""The open buffers, and when to check them. All of it runs on the event loop, so nothing needs a lock."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from watchfiles import Change, awatch

from docpair.cache import Cache, cache_folder
from docpair.check import Finding
from docpair.conventions.paths import PAGE_FORMATS
from docpair.lsp.checkout import Checkout
from docpair.lsp.diagnostics import diagnostic
from docpair.lsp.documents import Document
from docpair.lsp.framework import FrameworkCheckout, checkout_of
from docpair.lsp.setup import Options, Setup
from docpair.text.messages import Msg, language
from docpair.workspace import find_root

# Seconds. The first is long enough to read the changes that queued up during the last check.
_NEXT_MESSAGE, _PAUSE_IN_TYPING, _SETUP_INTERVAL = 0.002, 0.2, 1.0

_UNWATCHED = Msg(
    "无法监视 {folder}（{error}）。其他程序所做的改动要在关闭某个页面之后才会生效。",
    "Cannot watch {folder} ({error}). What other programs change there counts only once a page is closed.",
)
_FAILED = Msg("docpair 出现内部错误：{error}。详见日志。", "docpair failed: {error}. The log has the details.")


class Session:
    """A file belongs to the checkout that holds it, whatever folders the editor has open."""

    def __init__(self, server: LanguageServer, options: Options) -> None:
        self._server = server
        self._options = options
        self.editor_language = language.get()
        self._checkouts: dict[tuple[Path, bool], Checkout] = {}
        self._watched: set[tuple[Checkout, Path]] = set()
        self._open: dict[str, tuple[Checkout, str]] = {}
        self._published: dict[str, tuple[Document, str, list[Finding]]] = {}
        self._troubles: dict[Checkout, list[Msg]] = {}
        self._failures: set[str] = set()
        self._followers: list[asyncio.Task[None]] = []
        self._stopped = Event()
        self._publisher: asyncio.Task[None] | None = None

    def enter(self, uri: str) -> tuple[Checkout, str] | None:
        """Return an open page's checkout and path, and speak that checkout's language from here on."""
        if found := self._open.get(uri):
            self._speak_as(found[0])
        return found

    def open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        file, encoding = to_fs_path(item.uri), self._server.workspace.position_encoding or "utf-16"
        checkout = self._checkout_of(Path(file), encoding) if file else None
        if file and checkout and (path := checkout.disk.relative(file)):
            self._update_setup(checkout)
            self._open[item.uri] = checkout, path
            checkout.put(path, Document(item.uri, item.text, encoding, item.version))
            self._check_soon()

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if found := self._open.get(params.text_document.uri):
            checkout, path = found
            buffer = checkout.buffers[path]
            for change in params.content_changes:
                buffer = buffer.changed(change, params.text_document.version)
            checkout.put(path, buffer)
            self._check_soon()

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        if found := self._open.pop(uri, None):
            checkout, path = found
            checkout.disk.save_index()
            checkout.close(path)
            self._published.pop(uri, None)
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self._check_soon()

    def stop(self) -> None:
        # Cancelling does not reach the watcher's thread, for which the process would wait.
        self._stopped.set()
        for task in filter(None, (*self._followers, self._publisher)):
            task.cancel()

    def _checkout_of(self, file: Path, encoding: str) -> Checkout | None:
        is_python = file.suffix == ".py"
        root = checkout_of(file) if is_python else find_root(file.parent) if file.suffix in PAGE_FORMATS else None
        if root is None:
            return None
        if (root, is_python) not in self._checkouts:
            cache = Cache(cache_folder())
            checkout = self._checkouts[root, is_python] = (
                FrameworkCheckout(root, self._options, cache, encoding)
                if is_python
                else Checkout(root, Setup(root, self._options, cache), cache, encoding)
            )
            self._followers.append(asyncio.create_task(self._follow_setup(checkout)))
        return self._checkouts[root, is_python]

    def _check_soon(self) -> None:
        if self._publisher:
            self._publisher.cancel()
        self._publisher = asyncio.create_task(self._publish_all())

    async def _publish_all(self) -> None:
        """Check the edited buffers at once, and the others, which an edit seldom affects, when the typing stops."""
        for uri, (checkout, path) in self._open.items():
            if uri not in self._published or self._published[uri][0] is not checkout.buffers[path]:
                await asyncio.sleep(_NEXT_MESSAGE)
                self._publish(uri, checkout, path)
        await asyncio.sleep(_PAUSE_IN_TYPING)
        for uri, (checkout, path) in self._open.items():
            self._publish(uri, checkout, path)
            await asyncio.sleep(_NEXT_MESSAGE)
        for checkout in self._checkouts.values():
            checkout.disk.save_index()

    def _publish(self, uri: str, checkout: Checkout, path: str) -> None:
        self._speak_as(checkout)
        buffer = checkout.buffers[path]
        findings = []
        with self._surviving():
            findings = checkout.findings(path)
        state = buffer, language.get(), findings
        if state != self._published.get(uri):
            self._published[uri] = state
            diagnostics = [diagnostic(finding, buffer) for finding in findings]
            params = types.PublishDiagnosticsParams(uri, diagnostics, buffer.version)
            self._server.text_document_publish_diagnostics(params)

    async def _follow_files(self, checkout: Checkout, folder: Path) -> None:
        """Watch for ourselves: editors differ in whether they do, and Neovim on Linux does not."""

        def matters(change: Change, file: str) -> bool:
            return checkout.is_affected_by(file, is_edit=change == Change.modified)

        try:
            async for _ in awatch(
                folder, watch_filter=matters, stop_event=self._stopped, ignore_permission_denied=True
            ):
                checkout.reread_pages()
                self._check_soon()
        except (OSError, RuntimeError) as error:
            self._speak_as(checkout)
            self._show(_UNWATCHED.format(folder=folder, error=error))

    async def _follow_setup(self, checkout: Checkout) -> None:
        """Ask, since these few files lie anywhere, and an upgrade replaces the folders that a watcher would hold."""
        while True:
            await asyncio.sleep(_SETUP_INTERVAL)
            if checkout.buffers:
                self._update_setup(checkout)

    def _update_setup(self, checkout: Checkout) -> None:
        with self._surviving():
            if checkout.update_setup():
                self._check_soon()
        # The settings can name another docs checkout at any time.
        for folder in checkout.watched:
            if (checkout, folder) not in self._watched:
                self._watched.add((checkout, folder))
                self._followers.append(asyncio.create_task(self._follow_files(checkout, folder)))
        self._speak_as(checkout)
        troubles = list(checkout.setup.troubles.values())
        for trouble in troubles:
            if trouble not in self._troubles.get(checkout, ()):
                self._show(trouble)
        self._troubles[checkout] = troubles

    def _speak_as(self, checkout: Checkout) -> None:
        language.set(self._options.lang or checkout.setup.settings.lang or self.editor_language)

    def _show(self, message: Msg) -> None:
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, str(message)))

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A fault of ours in a task would otherwise end it unseen. Each kind is told once, not at every keystroke."""
        try:
            yield
        except Exception as error:
            if type(error).__name__ not in self._failures:
                self._failures.add(type(error).__name__)
                logging.getLogger(__name__).exception("check failed")
                self._show(_FAILED.format(error=repr(error)))
