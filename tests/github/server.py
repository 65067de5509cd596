"""A local GitHub. With DOCPAIR_TEST_OPENAPI, it checks each request and answer against GitHub's OpenAPI description.

Import the fixture into a conftest or a test module, and give the server its routes:

    from github.server import Response, local_github

    def test_something(local_github):
        @local_github.route("GET", "/repos/{owner}/{repo}/pulls/{pull_number}/files")
        def files(request):
            return request.page([{"filename": "a.rst"}])

A handler returns a JSON value, bytes or a `Response`, with the fields that docpair reads. The
fixture points GITHUB_API_URL and GITHUB_TOKEN at the server, also for subprocesses, and fails the test if
anything broke the description or had no route.
"""

import json
import os
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import pytest
from github import openapi

TOKEN = "local-test-token-5f1c"
# Faults for `LocalGitHub.fail`: close the connection without an answer, before or after doing the work.
DROP, DROP_AFTER = "drop", "drop after"


@dataclass
class Response:
    body: object = None
    status: int | None = None  # By default the operation's first success.
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    method: str
    origin: str
    path: str
    query: dict
    headers: dict  # Names in lower case.
    json: object
    args: dict = field(default_factory=dict)  # The path's parameters.
    status: int | None = None  # What was answered.

    def page(self, items):
        """Answer with the page of `items` that was asked for, and a `link` header if there is another."""
        size, number = min(int(self.query.get("per_page", 30)), 100), int(self.query.get("page", 1))
        following = f"{self.origin}{self.path}?{urlencode({**self.query, 'page': number + 1})}"
        headers = {"link": f'<{following}>; rel="next"'} if len(items) > size * number else {}
        return Response(items[size * (number - 1) : size * number], headers=headers)


class LocalGitHub:
    def __init__(self, description):
        self.description = description
        self.url = None
        self.routes = []
        self.faults = []
        self.requests = []
        self.violations = []

    @property
    def writes(self):
        return [request for request in self.requests if request.method != "GET"]

    def route(self, method, template):
        """Decorate the handler of an operation, named as in the description. A later route wins."""
        # A reference, which ends its path, may have slashes.
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template.replace("{ref}", "(?P<ref>.+)"))

        def register(handler):
            self.routes.insert(0, (method, template, pattern, handler))
            return handler

        return register

    def fail(self, fault, method=None, path="", times=1):
        """Meet the next matching requests with DROP, DROP_AFTER or a `Response`, which is sent unchecked."""
        self.faults += [(method, path, fault)] * times

    def answer(self, request):
        """Return the response, or None to drop the connection."""
        self.requests.append(request)
        due = (item for item in self.faults if item[0] in (None, request.method) and item[1] in request.path)
        if fault := next(due, None):
            self.faults.remove(fault)
            if fault[2] != DROP_AFTER:
                return None if fault[2] == DROP else fault[2]
        try:
            response = self.dispatch(request)
        except Exception as error:
            self.violations.append(f"{request.method} {request.path}: {error!r}")
            return Response({"message": repr(error)}, 400)
        return None if fault else response

    def dispatch(self, request):
        for method, template, pattern, handler in self.routes:
            if method == request.method and (match := re.fullmatch(pattern, request.path)):
                request.args = {name: unquote(value) for name, value in match.groupdict().items()}
                return self.call(template, handler, request)
        raise openapi.Mismatch("no route")

    def call(self, template, handler, request):
        method = request.method
        self.description.check_request(method, template, request.args, request.query, request.json)
        if "user-agent" not in request.headers:
            raise openapi.Mismatch("GitHub requires a user agent")
        if method != "GET" and request.headers.get("authorization") != f"Bearer {TOKEN}":
            return Response({"message": "Bad credentials"}, 401)
        response = handler(request)
        response = response if isinstance(response, Response) else Response(response)
        status = response.status or self.description.success(method, template)
        body = self.description.complete_response(method, template, status, response.body)
        if method != "GET" or status != 200:
            return Response(body, status, response.headers)
        etag = f'W/"{sha256(encode(body)).hexdigest()}"'
        if request.headers.get("if-none-match") == etag:
            return Response(None, 304, {"etag": etag})
        return Response(body, status, {**response.headers, "etag": etag})


def encode(body):
    return b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        github, url = self.server.github, urlsplit(self.path)
        content = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = json.loads(content) if content else None
        request = Request(self.command, github.url, url.path, dict(parse_qsl(url.query)), headers, body)
        if response := github.answer(request):
            data = encode(response.body)
            request.status = response.status or 200
            self.send_response(request.status)
            for name, value in {"content-length": len(data), **response.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = respond

    def log_message(self, *_):
        pass


@contextmanager
def serve():
    """Run a server on a free port. A second one plays another host."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.github = github = LocalGitHub(openapi.load(os.environ.get("DOCPAIR_TEST_OPENAPI")))
        github.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield github
        finally:
            server.shutdown()
    assert github.violations == []


@pytest.fixture
def local_github(monkeypatch):
    with serve() as github:
        monkeypatch.setenv("GITHUB_API_URL", github.url)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield github
