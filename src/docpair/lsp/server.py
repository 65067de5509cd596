"""Bind the protocol's methods to the session."""

import gc
import logging
import sys
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from docpair import __version__
from docpair.lsp import actions
from docpair.lsp.chinese import translation_at
from docpair.lsp.completion import TRIGGERS, complete
from docpair.lsp.framework import FrameworkCheckout
from docpair.lsp.session import Session
from docpair.lsp.setup import Options
from docpair.lsp.targets import definitions, description, hover_text, target_at
from docpair.text.messages import Msg

_OUTDATED = Msg("页面已改动，请重试", "The page has changed; try again")


class Server(LanguageServer):
    def __init__(self, options: Options) -> None:
        # With the whole text in each change, our copy cannot drift from the buffer and misplace a fix.
        super().__init__("docpair", __version__, types.TextDocumentSyncKind.Full)
        self.session = Session(self, options)
        self.was_shut_down = False

    def client_can(self, capability: str, value: str) -> bool:
        listed: Any = self.client_capabilities
        for name in capability.split("."):
            listed = getattr(listed, name, None)
        return value in (listed or ())

    @property
    def edit_abilities(self) -> actions.Abilities:
        workspace = self.client_capabilities.workspace
        return (workspace and workspace.workspace_edit) or actions.Abilities()


def serve(options: Options) -> int:
    """Serve on standard input and output. As the protocol asks, return 1 unless the editor said `shutdown`."""
    # pygls warns of each notification that we have no use for, and editors show that as an error.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = Server(options)
    # These take the place of pygls's own handlers, which keep a future for every notification until exit.
    server.protocol.fm.add_builtin_feature(types.TEXT_DOCUMENT_DID_OPEN, server.session.open)
    server.protocol.fm.add_builtin_feature(types.TEXT_DOCUMENT_DID_CHANGE, server.session.change)
    server.protocol.fm.add_builtin_feature(types.TEXT_DOCUMENT_DID_CLOSE, server.session.close)
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.SHUTDOWN)(_shut_down)
    kinds = types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_actions)
    server.feature(types.CODE_ACTION_RESOLVE)(_resolve_fix_all)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=TRIGGERS))(_completion)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    # The protocol's types are many, and would make each full collection a felt pause.
    gc.freeze()
    # pygls closes the stream that it is given.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    server.session.stop()
    return 0 if server.was_shut_down else 1


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    if params.locale:
        ls.session.editor_language = "zh" if params.locale.lower().startswith("zh") else "en"


def _shut_down(ls: Server, _: None) -> None:
    ls.was_shut_down = True
    ls.session.stop()


def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    found = ls.session.enter(params.text_document.uri)
    if found is None:
        return []
    offers = []
    if actions.is_wanted(actions.QUICK_FIX, params.context):
        offers += actions.quick_fixes(*found, params.range, ls.edit_abilities)
    if actions.is_wanted(actions.FIX_ALL, params.context) and (fix_all := actions.fix_all_offer(*found)):
        # Editors ask for actions at every move of the cursor, so the work waits until this one is chosen.
        can_wait = not params.context.only and ls.client_can(
            "text_document.code_action.resolve_support.properties", "edit"
        )
        fix_all.edit = None if can_wait else actions.fix_all_edit(*found, ls.edit_abilities)
        offers += [fix_all] if can_wait or fix_all.edit else []
    return offers


def _resolve_fix_all(ls: Server, action: types.CodeAction) -> types.CodeAction:
    if action.data and not action.edit:
        uri, version = action.data
        found = ls.session.enter(uri)
        if found is None or found[0].buffers[found[1]].version != version:
            raise JsonRpcException(str(_OUTDATED), types.LSPErrorCodes.ContentModified)
        action.edit = actions.fix_all_edit(*found, ls.edit_abilities)
    return action


def _completion(ls: Server, params: types.CompletionParams) -> types.CompletionList | None:
    found = ls.session.enter(params.text_document.uri)
    return complete(*found, params.position) if found else None


def _definition(ls: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    if found := ls.session.enter(params.text_document.uri):
        checkout, path = found
        offset = checkout.buffers[path].offset(params.position)
        if isinstance(checkout, FrameworkCheckout):
            translation = translation_at(checkout, path, offset)
            return (translation and translation.locations) or None
        if target := target_at(checkout, path, offset):
            return definitions(checkout, target) or None
    return None


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    found = ls.session.enter(params.text_document.uri)
    if found is None:
        return None
    checkout, path = found
    buffer = checkout.buffers[path]
    offset, pieces, range_ = buffer.offset(params.position), [], None
    if isinstance(checkout, FrameworkCheckout):
        pieces = translation.pieces if (translation := translation_at(checkout, path, offset)) else []
    elif target := target_at(checkout, path, offset):
        pieces, range_ = list(description(checkout, target)), buffer.range(target.span)
    markdown = ls.client_can("text_document.hover.content_format", "markdown")
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, hover_text(pieces, markdown=markdown)), range_) if pieces else None
