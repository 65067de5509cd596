"""The preview's web server. It listens on loopback, and answers only to loopback's own names."""

import errno
import json
import os
import re
import socketserver
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, unquote

from docpair.conventions.paths import PAGE_FORMATS
from docpair.preview.addresses import served_address
from docpair.preview.files import image_type
from docpair.preview.layout import Switches, list_view, page_html, policy
from docpair.preview.live import Live
from docpair.preview.safety import IMAGE_POLICY
from docpair.preview.view import View
from docpair.text.messages import Msg, UserError, language

HOST = "127.0.0.1"
# Any port, since an editor or ssh may forward ours under another number.
_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?", re.I)
_PING_SECONDS = 15


def serve(live: Live, port: int, switches: Switches, ready: Callable[[str], None]) -> None:
    """Run until interrupted. `ready` is given the address to open."""
    try:
        server = _Server(port, live, switches)
    except OSError as error:
        cause = Msg("已被占用", "is in use") if error.errno == errno.EADDRINUSE else Msg("不可用", "cannot be used")
        message = Msg(
            "端口 {port} {cause}。请用 --port 指定其他端口，或用 --port 0 自动选择",
            "Port {port} {cause}. Name another with --port, or let --port 0 choose a free one",
        )
        raise UserError(*message.format(port=port, cause=cause)) from None

    def start() -> None:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        pages = live.pages()
        ready(f"http://{HOST}:{server.server_address[1]}{served_address(pages[0]) if len(pages) == 1 else '/'}")

    with server:
        live.follow(start)


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, port: int, live: Live, switches: Switches) -> None:
        super().__init__((HOST, port), _Handler)
        self.live, self.switches, self.language = live, switches, language.get()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser hangs up whenever its reader moves on.
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        language.set(self.server.language)
        path = unquote(self.path.partition("?")[0]).removeprefix("/")
        if not _OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self._text(HTTPStatus.FORBIDDEN, Msg(f"请通过 {HOST} 访问预览", f"Open the preview at {HOST}"))
        elif path == "-/events":
            self._events()
        else:
            try:
                self._get(path)
            except UserError as error:
                self._text(HTTPStatus.INTERNAL_SERVER_ERROR, error.message)

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _get(self, path: str) -> None:
        live = self.server.live
        files = live.site.files
        if path.startswith("-/") and (data := self._data(*path[2:].partition("/")[::2])) is not None:
            self._send(HTTPStatus.OK, "application/json", json.dumps(data, ensure_ascii=False).encode(errors="replace"))
        elif (kind := image_type(path)) and files.has(path):
            self._send(HTTPStatus.OK, kind, files.image(path), IMAGE_POLICY, keep="?" in self.path)
        elif page := live.page_for(path):
            with live.lock:
                view = live.site.view(page, "none", with_notes=False)
            self._html(HTTPStatus.OK, view)
        elif path:
            remark = Msg(
                "docs 目录中没有这个页面。可以按名称搜索。", "The docs folder has no such page. Search by name."
            )
            self._html(HTTPStatus.NOT_FOUND, list_view(Msg("找不到页面", "Page not found"), remark, []))
        else:
            self._html(HTTPStatus.OK, self._start_view())

    def _data(self, question: str, page: str) -> object:
        live = self.server.live
        if question == "pages":
            named = live.pages()
            with live.lock:
                return {"named": named, "all": live.site.pages}
        options = dict(parse_qsl(self.path.partition("?")[2]))
        with live.lock:
            if question == "search":
                return [hit._asdict() for hit in live.site.search(options.get("for", ""))]
            if not page.endswith((*PAGE_FORMATS, ".py")):
                return None
            if question == "pieces":
                pieces = live.site.pieces(page, "all" if "english" in options else "none")
                # The browser names the pieces that it shows, which are most of a long page after a save.
                shown = set(options.get("shown", "").split())
                return [(piece._replace(html="") if piece.key in shown else piece)._asdict() for piece in pieces]
            return [note._asdict() for note in live.site.notes(page)] if question == "notes" else None

    def _start_view(self) -> View:
        live = self.server.live
        pages = live.pages()
        with live.lock:
            links = [(served_address(page), live.site.title_of(page), page) for page in pages]
        remark = Msg("保存文件后，页面会自动刷新。", "A page refreshes whenever you save it.")
        if not pages:
            remark = Msg(
                "git 中没有改动过的页面。可以按名称搜索，或浏览目录。", "git shows no changed page. Search or browse."
            )
        return list_view(Msg("预览", "Preview"), remark, links)

    def _events(self) -> None:
        self.close_connection = True
        self._head(HTTPStatus.OK, "text/event-stream", {"Connection": "close"})
        state = None
        with suppress(OSError):
            while True:
                state = self.server.live.wait(state, _PING_SECONDS)
                self.wfile.write(f"retry: 500\ndata: {state}\n\n".encode())

    def _html(self, status: HTTPStatus, view: View) -> None:
        html = page_html(view, self.server.switches, live=True)
        self._send(status, "text/html; charset=utf-8", html.encode(errors="replace"), policy(live=True))

    def _text(self, status: HTTPStatus, message: Msg) -> None:
        self._send(status, "text/plain; charset=utf-8", str(message).encode(errors="replace"))

    def _send(
        self, status: HTTPStatus, kind: str, body: bytes, policy: str = "default-src 'none'", *, keep: bool = False
    ) -> None:
        headers = {"Content-Length": str(len(body)), "Content-Security-Policy": policy}
        self._head(status, kind, headers | ({"Cache-Control": "private, max-age=3600"} if keep else {}))
        self.wfile.write(body)

    def _head(self, status: HTTPStatus, kind: str, headers: dict[str, str]) -> None:
        always = {
            "Cache-Control": "no-store",
            "Content-Type": kind,
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }
        self.send_response(status)
        for name, value in (always | headers).items():
            self.send_header(name, value)
        self.end_headers()
