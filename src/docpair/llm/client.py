"""One question to a model, with bounded retries, and the answer as a JSON object."""

import asyncio
import json
import os
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import httpx

from docpair import __version__
from docpair.report.text import printable
from docpair.text.messages import Msg, UserError

MAX_ATTEMPTS = 4
MAX_TIMEOUTS = 2
FIRST_WAIT_SECONDS = 0.5
MAX_WAIT_SECONDS = 60
MAX_RESPONSE_BYTES = 2_000_000

_CHECK_KEY = Msg("。请检查 OPENAI_API_KEY", ". Check OPENAI_API_KEY")
_CHECK_ADDRESS = Msg(
    "。请检查 --model 和 OPENAI_BASE_URL（通常以 /v1 结尾）",
    ". Check --model and OPENAI_BASE_URL, which usually ends in /v1",
)
# With one of these, no later request would fare better.
_LASTING = {401: _CHECK_KEY, 403: _CHECK_KEY, 402: Msg("", ""), 404: _CHECK_ADDRESS, 405: _CHECK_ADDRESS}
_BAD_REQUEST = (400, 422)

Schema = dict[str, object]


class Message(NamedTuple):
    role: str
    content: str


class RequestFailed(UserError):
    """The server gave no answer. If the cause is `lasting`, other requests need not be tried."""

    def __init__(self, message: Msg, *, lasting: bool = False) -> None:
        super().__init__(*message)
        self.lasting = lasting


class BadAnswer(UserError):
    """The model answered, but with no whole JSON object. Asking again may help."""

    def retry(self, messages: Sequence[Message]) -> list[Message]:
        """Add the reason to the instructions. Some servers refuse two messages in a row from one role."""
        reason = f"\n\nYour last answer was refused: {self.message.en}. Answer briefly, with the JSON object alone."
        return [messages[0]._replace(content=messages[0].content + reason), *messages[1:]]


class _Response(NamedTuple):
    status: int
    headers: httpx.Headers
    body: str


class Client:
    """The model `name` at OPENAI_BASE_URL, with the key in OPENAI_API_KEY. Ask within `async with`."""

    def __init__(self, name: str, timeout: float) -> None:
        if not name.strip():
            raise UserError("--model 需要模型的名称", "--model needs the name of a model")
        self.name, self._timeout = name, timeout
        self._url = _chat_url(os.environ.get("OPENAI_BASE_URL", "").strip())
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise UserError(
                "OPENAI_API_KEY 含有空格或非 ASCII 字符", "OPENAI_API_KEY has a blank or a non-ASCII character"
            )
        # The address's password or query may be a credential too.
        self.address = str(self._url.copy_with(userinfo=b"", query=None)).removesuffix("/chat/completions")
        # What the server has turned out to refuse.
        self._takes_temperature, self._refused_formats = True, 0

    async def __aenter__(self) -> "Client":
        headers = {"user-agent": f"docpair/{__version__}", "content-type": "application/json"}
        if self._key:
            headers["authorization"] = f"Bearer {self._key}"
        try:
            # A proxy only tunnels https, but would read the key of a plain request.
            self._http = httpx.AsyncClient(headers=headers, timeout=None, trust_env=self._url.scheme == "https")
        except (ImportError, ValueError, httpx.InvalidURL):
            raise UserError(
                "无法使用环境变量中设置的代理。请改用 http(s) 代理",
                "The proxy that the environment names cannot be used. Name an http(s) one",
            ) from None
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def ask(self, messages: Sequence[Message], schema: Schema) -> dict[str, Any]:
        """Return the object that the model answers with, which may not fit. Raises `RequestFailed` or `BadAnswer`."""
        body = await self._negotiate(messages, schema)
        try:
            choice = json.loads(body)["choices"][0]
            content, is_cut_off = choice["message"]["content"], choice.get("finish_reason") == "length"
        except (ValueError, LookupError, TypeError, RecursionError):
            cause = Msg("应答不是 chat API 的 JSON", "the response is not the JSON of the chat API")
            raise self._failure(cause, body, _CHECK_ADDRESS) from None
        if is_cut_off:
            raise BadAnswer("应答被截断", "the answer was cut off")
        answer = _json_object(content) if isinstance(content, str) else None
        if answer is None:
            raise BadAnswer("应答不是 JSON 对象", "the answer is not a JSON object")
        # Local servers take any word for a key, and a word that the question has is no secret.
        if self._key and self._key in json.dumps(answer, ensure_ascii=False) and self._key not in str(messages):
            raise BadAnswer("应答中含有密钥", "the answer holds the key")
        return answer

    async def _negotiate(self, messages: Sequence[Message], schema: Schema) -> str:
        """Ask for less where the server refuses: not all take a schema or JSON mode, nor all models a temperature."""
        formats: list[dict[str, object]] = [
            {"response_format": {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}},
            {"response_format": {"type": "json_object"}},
            {},
        ]
        refused = self._refused_formats
        while True:
            request = {"model": self.name, "messages": [message._asdict() for message in messages], **formats[refused]}
            request |= {"temperature": 0} if self._takes_temperature else {}
            status, _, body = await self._persist(request)
            if status == 200:
                self._refused_formats = max(self._refused_formats, refused)
                return body
            if status in _BAD_REQUEST and "temperature" in request and "temperature" in body:
                self._takes_temperature = False
            elif status in _BAD_REQUEST and formats[refused]:
                refused += 1
            else:
                raise self._refusal(status, body)

    async def _persist(self, request: object) -> _Response:
        """Return the first response that waiting would not change."""
        attempts = timeouts = 0
        while True:
            wait = FIRST_WAIT_SECONDS * 3**attempts
            try:
                response = await asyncio.wait_for(self._send(request), self._timeout)
            except asyncio.TimeoutError:
                timeouts += 1
                seconds = f"{self._timeout:g}"
                cause = Msg(f"{seconds} 秒内没有应答（见 --timeout）", f"timed out after {seconds} s (see --timeout)")
                failure = self._failure(cause)
            except httpx.HTTPError as error:
                cause = Msg("连接失败", "the connection failed")
                failure = self._failure(cause, str(error), lasting=isinstance(error, httpx.ConnectError))
            else:
                if response.status not in (408, 429) and response.status < 500:
                    return response
                failure = self._refusal(response.status, response.body)
                wait = _retry_after(response.headers) or wait
            attempts += 1
            if wait > MAX_WAIT_SECONDS:
                later = Msg(f"。服务器要求 {wait:.0f} 秒后再试", f". The server asks to wait {wait:.0f} s")
                raise RequestFailed(Msg(failure.message.zh + later.zh, failure.message.en + later.en), lasting=True)
            if attempts == MAX_ATTEMPTS or timeouts == MAX_TIMEOUTS:
                raise failure
            await asyncio.sleep(wait)

    async def _send(self, request: object) -> _Response:
        content = bytearray()
        body = json.dumps(request, ensure_ascii=False).encode(errors="replace")
        async with self._http.stream("POST", self._url, content=body) as response:
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > MAX_RESPONSE_BYTES:
                    limit = f"{MAX_RESPONSE_BYTES:,}"
                    raise self._failure(Msg(f"应答超过 {limit} 字节的上限", f"the response is over {limit} bytes"))
        return _Response(response.status_code, response.headers, content.decode(errors="replace"))

    def _refusal(self, status: int, body: str) -> RequestFailed:
        if 300 <= status < 400:
            cause = Msg(f"HTTP {status}：不会跟随重定向", f"HTTP {status}: a redirect is not followed")
            return self._failure(cause, "", _CHECK_ADDRESS, lasting=True)
        cause = Msg(f"HTTP {status}", f"HTTP {status}")
        # A server that refuses a key may quote a part of it.
        said = "" if status == 401 else _error_text(body)
        return self._failure(cause, said, _LASTING.get(status), lasting=status in _LASTING)

    def _failure(self, cause: Msg, said: str = "", step: Msg | None = None, *, lasting: bool = False) -> RequestFailed:
        said = printable(said.replace(self._key, "***") if self._key else said).strip()[:200]
        message = Msg("{address}：{cause}{said}{step}", "{address}: {cause}{said}{step}")
        values = {"address": self.address, "cause": cause, "said": f" ({said})" if said else "", "step": step or ""}
        return RequestFailed(message.format(**values), lasting=lasting)


def object_schema(properties: Mapping[str, Schema]) -> Schema:
    """Describe a JSON object that has exactly these properties."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _chat_url(base: str) -> httpx.URL:
    if not base:
        raise UserError(
            "请把 OPENAI_BASE_URL 设为模型服务的地址，如 http://localhost:11434/v1。没有默认地址",
            "Set OPENAI_BASE_URL to the model's server, such as http://localhost:11434/v1. There is no default",
        )
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(base)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions")
    raise UserError("OPENAI_BASE_URL 不是 http(s) 网址", "OPENAI_BASE_URL is not an http(s) URL")


def _json_object(content: str) -> dict[str, Any] | None:
    """Read past a reasoning model's thoughts, a code fence or a greeting."""
    if content.lstrip().startswith("<think>"):
        content = content.partition("</think>")[2]
    with suppress(ValueError, RecursionError):
        answer: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(content, content.index("{"))[0]
        return answer
    return None


def _error_text(body: str) -> str:
    """OpenAI and llama.cpp say `error.message`, Ollama also a bare `error`, and older vLLM a bare `message`."""
    with suppress(ValueError, AttributeError, RecursionError):
        problem = json.loads(body)
        problem = problem.get("error") or problem
        return str(problem.get("message", problem) if isinstance(problem, dict) else problem)
    return body


def _retry_after(headers: httpx.Headers) -> float:
    value = headers.get("retry-after", "")
    if re.fullmatch(r"\d{1,9}(\.\d+)?", value):
        return float(value)
    with suppress(ValueError):
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return 0
