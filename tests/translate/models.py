"""A scripted server with OpenAI's chat API, and a stand-in for a translator."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from docpair.text.han import has_han

KEY = "sk-secret-0123456789"

_TOKEN = re.compile(
    r"""
      (?::\w+:)? (`+) .+? \1 _{0,2} | https?://\S+ | (?<!\w) '[^\s']+' | "[^\s"]+"
    | (?P<word> (?<![\w.\\-]) [A-Za-z][a-z]* (?![\w\\]|\.\w) )
    | (?P<sign> [()] | (?<=[a-z])[ ]?:[ ] | [ ]\.[ ] | (?<=\d),[ ](?=b?float|u?int) )
    """,
    re.X,
)

_KEPT = ("True", "False", "None", "Tensor", "bool", "int", "float", "str", "list", "tuple", "dict")
_SIGNS = {":": "：", "(": "（", ")": "）", ".": "。", ",": "、"}
_WORDS = {"default": "默认", "defaults": "默认", "or": "或", "and": "和"}


def stand_in(english):
    """Put a Han character for each plain word, and keep all else."""
    if not english or has_han(english[0]):
        return "这一项的说明。"

    def rendering(found):
        word = found["word"]
        if found["sign"]:
            return _SIGNS[found["sign"].strip()]
        if word is None or word in _KEPT or len(word) == 1:
            return found[0]
        return _WORDS.get(word.lower(), "甲乙丙丁戊己庚辛"[sum(map(ord, word)) % 8])

    return "译文：" + _TOKEN.sub(rendering, english)


class Raw(NamedTuple):
    """A response that is no ordinary completion."""

    status: int
    body: str = ""
    headers: tuple = ()


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return Raw(200, json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}))


def question(request):
    return json.loads(request["messages"][1]["content"])


def translating(request):
    return {passage["id"]: stand_in(passage["english"]) for passage in question(request)["passages"]}


class ModelServer(ThreadingHTTPServer):
    """`script(request)` gives the object that the model answers with, or a `Raw` response."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests = translating, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def play(self, *responses):
        """Give these responses, and then go on as before."""
        waiting, usual = list(responses), self.script
        self.script = lambda request: waiting.pop(0) if waiting else usual(request)

    def handle_error(self, request, address):
        """A client that timed out has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(request | {"path": self.path, "authorization": self.headers["authorization"]})
        answer = self.server.script(request)
        status, body, headers = answer if isinstance(answer, Raw) else completion(json.dumps(answer))
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
