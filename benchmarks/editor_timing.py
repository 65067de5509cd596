"""Time `docpair lsp` from a keystroke to its findings, through a real client."""

import asyncio
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

_TYPED = "计算输入Tensor中每个元素的绝对值，并返回结果。"
_TYPED_IN_ENGLISH = " It returns a new Tensor."
# Seconds between keys, as a person types. It is long enough for the work that the server does in a pause.
_BETWEEN_KEYS = 0.25
_PATIENCE = 60


def time_findings(page: Path, source: str | None = None, changes: int = 10, offset: int | None = None) -> list[float]:
    """Type at an offset of a page or a Python file, or else a paragraph at its end. It stays as it is on disk.

    Return the seconds from sending each change to holding that version's findings. Opening the page is not counted.
    """
    return asyncio.run(_time_findings(page.resolve(), source, changes, offset))


async def _time_findings(page: Path, source: str | None, changes: int, offset: int | None) -> list[float]:
    uri, text = page.as_uri(), page.read_text(encoding="utf-8-sig") + "\n"
    offset = len(text) if offset is None else offset
    language, typed = ("python", _TYPED_IN_ENGLISH) if page.suffix == ".py" else ("rst", _TYPED)
    client = LanguageClient("editor-timing", "1")
    versions: asyncio.Queue[int | None] = asyncio.Queue()
    complaints: list[str] = []
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: versions.put_nowait(params.version))
    client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: complaints.append(params.message))

    async def findings_for(version: int) -> None:
        while await asyncio.wait_for(versions.get(), _PATIENCE) != version:
            pass

    await client.start_io(sys.executable, "-m", "docpair", "lsp", *(["--source", source] if source else []))
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    seconds = []
    try:
        client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 0, text)))
        await findings_for(0)
        for version in range(1, changes + 1):
            await asyncio.sleep(_BETWEEN_KEYS)
            change = types.TextDocumentContentChangeWholeDocument(f"{text[:offset]}{typed[:version]}{text[offset:]}\n")
            start = time.perf_counter()
            client.text_document_did_change(
                types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(version, uri), [change])
            )
            await findings_for(version)
            seconds.append(time.perf_counter() - start)
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()  # type: ignore[no-untyped-call]
    if complaints:
        raise RuntimeError(f"The server did not run every check: {complaints}")
    return seconds
