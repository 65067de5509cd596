"""Turn JSON into comments, pull requests and settings, from a snapshot file or from GitHub."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from docpair.board.model import GHOST, Comment, Pull, read_time
from docpair.board.settings import BoardSettings, read_settings
from docpair.github.names import LOGIN, MAX_BODY_BYTES, REPOSITORY
from docpair.text.files import TextFile
from docpair.text.messages import Msg, UserError

MAX_SNAPSHOT_BYTES = 100_000_000
MAX_TITLE = 1024

T = TypeVar("T")


class Snapshot(NamedTuple):
    """`skipped` tells of each comment or pull request that could not be read."""

    settings: BoardSettings
    body: str
    comments: list[Comment]
    pulls: list[Pull]
    skipped: list[Msg]


def read_json(path: Path) -> Any:
    try:
        return json.loads(TextFile.read(path, MAX_SNAPSHOT_BYTES).text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}：不是有效的 JSON（{error}）", f"{path}: not valid JSON ({error})") from None


def read_snapshot(path: Path) -> Snapshot:
    data = read_json(path)
    for key, kind in {"config": dict, "issue_body": str, "comments": list, "pulls": list}.items():
        if not isinstance(data, dict) or not isinstance(data.get(key), kind):
            raise UserError(f"{path}：{key} 缺失或类型不对", f"{path}: {key} is missing or of the wrong type")
    skipped: list[Msg] = []
    comments = read_each(read_comment, data["comments"], f"{path}: comments", skipped)
    pulls = read_each(read_pull, data["pulls"], f"{path}: pulls", skipped)
    return Snapshot(read_settings(data["config"], str(path), "config"), data["issue_body"], comments, pulls, skipped)


def read_each(read: Callable[[Any], T], items: Iterable[Any], place: str, skipped: list[Msg]) -> list[T]:
    """One unreadable item never stops the rest."""
    found = []
    for index, item in enumerate(items):
        try:
            found.append(read(item if isinstance(item, dict) else {}))
        except ValueError as error:
            skipped.append(
                Msg(f"{place}[{index}]：无法读取 {error}，已跳过", f"{place}[{index}]: skipped, bad {error}")
            )
    return found


def read_comment(item: dict[str, Any]) -> Comment:
    body = _text(item, "body", rf"(?s).{{0,{MAX_BODY_BYTES}}}")
    return Comment(_number(item, "id"), _login(item), _time(item, "created_at"), body)


def read_pull(item: dict[str, Any]) -> Pull:
    repo, state = _text(item, "repo", REPOSITORY), _text(item, "state", "(?i)open|closed|merged").lower()
    merged_at = _time(item, "merged_at") if item.get("merged_at") else ""
    if not isinstance(item.get("merged"), int | None):
        raise ValueError("merged")
    # GitHub's revert button writes this line.
    reverts = re.match(
        rf"(?i)Reverts (?:{re.escape(repo)})?#([0-9]{{1,10}})\s*(?:\n|\Z)", _text(item, "body", "(?s).*")
    )
    return Pull(
        repo,
        _number(item, "number"),
        _login(item),
        _text(item, "title", rf"(?s).{{1,{MAX_TITLE}}}"),
        "merged" if item.get("merged") or merged_at else state,
        _time(item, "created_at"),
        merged_at,
        int(reverts[1]) if reverts else None,
    )


def _text(item: dict[str, Any], key: str, pattern: str) -> str:
    value = item.get(key) or ""
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise ValueError(key)
    return value


def _login(item: dict[str, Any]) -> str:
    user = item.get("user")
    return _text({"user": user.get("login") if isinstance(user, dict) else user}, "user", f"(?:{LOGIN})?") or GHOST


def _number(item: dict[str, Any], key: str) -> int:
    return int(_text({key: str(item.get(key))}, key, "[0-9]{1,18}"))


def _time(item: dict[str, Any], key: str) -> str:
    try:
        return read_time(_text(item, key, ".*"))
    except ValueError:
        raise ValueError(key) from None
