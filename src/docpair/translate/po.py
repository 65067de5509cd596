"""The work list as a gettext PO file."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

import polib

from docpair import __version__
from docpair.conventions.paths import is_overview
from docpair.pages.tree import Tree
from docpair.pairing.memory import Remembered
from docpair.report.text import printable
from docpair.text.files import TextFile, write_atomic
from docpair.text.han import HAN
from docpair.text.messages import Msg, UserError
from docpair.translate.work import Key, Task, Work

MAX_PO_BYTES = 50_000_000
_MOST_NAMES = 8

# polib drops the first and last character of a string without looking whether they are its quotes.
_LINE = re.compile(r'\s*(?:#.*|(?:(?P<keyword>msgctxt|msgid|msgstr)\s+)?"(?:[^"\\]|\\.)*"\s*)?')
_HEADER = Msg(
    "把每个 msgid 译成一段简体中文，写在 msgstr 中，然后运行 docpair translate --import。\n"
    "请原样保留 ``代码``、:math: 公式、链接、名称和数字。空条目和 fuzzy 条目不会导入。",
    "Put each msgid into one paragraph of Simplified Chinese, then run docpair translate --import.\n"
    "Keep ``literals``, :math: formulas, links, names and numbers. Empty and fuzzy entries are left.",
)
_REWRITTEN = Msg(
    "英文已改写，请尽量少改现有的中文：", "The English has changed. Change the present Chinese as little as you can: "
)
_UNDESCRIBED = Msg("没有英文可译，请根据源码补写。", "There is no English. Write this from the source code.")
_FOLLOWED = Msg("页面上紧随其后的文字：", "Followed on the page by: ")
_SIMILAR = Msg("相近的译文", "Similar")


class Answers(NamedTuple):
    """What a PO file has for the work at hand. `skipped` names the lines of entries that fit no mark now."""

    texts: dict[Key, str]
    lines: dict[Key, int]
    skipped: list[tuple[int, Msg]]


def export_po(file: Path, tree: Tree, work: Work, similar: Callable[[str], Iterable[Remembered]]) -> int:
    """Write the list, and keep what a translator has put into that file so far. Return how many entries had a text."""
    if file.exists() and not file.is_file():
        raise UserError(f"{file}：不是普通文件", f"{file}: not a regular file")
    old = {_key(entry): entry for entry in _read(file)} if file.exists() else {}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = str(_HEADER)
    catalogue.metadata = {
        "Project-Id-Version": f"docpair {__version__}",
        "PO-Revision-Date": f"{datetime.now(timezone.utc):%Y-%m-%d %H:%M%z}",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": "zh_CN",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    for key, task in work.tasks.items():
        entry = old.pop(key, None) or polib.POEntry(msgid=key.english, msgctxt=key.context or None)
        entry.obsolete = False
        entry.comment = "\n".join(map(printable, _comments(task, similar)))
        entry.occurrences = [(printable(f"docs/{one.page.path}"), str(one.line)) for one in task.places + task.rows]
        catalogue.append(entry)
    kept = sum(bool(entry.msgstr) for entry in catalogue)
    for entry in old.values():
        if entry.msgstr and not any(_is_on_page(tree, path, entry.msgstr) for path in _paths(entry)):
            entry.obsolete = True
            catalogue.append(entry)
    write_atomic(file, str(catalogue).encode())
    return kept


def _comments(task: Task, similar: Callable[[str], Iterable[Remembered]]) -> Iterator[str]:
    names = list(dict.fromkeys(f"{place.api} {place.part}" for place in task.places if place.api))
    yield from names[:_MOST_NAMES]
    if task.mark.kind == "undescribed":
        yield str(_UNDESCRIBED)
    if task.mark.chinese:
        yield f"{_REWRITTEN}{task.mark.chinese}"
    if following := " ".join(task.places[0].after.split()):
        yield f"{_FOLLOWED}{following}"
    for pair in similar(task.mark.english):
        yield from (f"{_SIMILAR} (docs/{pair.path}:{pair.line}):", f"  {pair.en}", f"  {pair.zh}")


def import_po(file: Path, tree: Tree, work: Work, is_wanted: Callable[[str], bool]) -> Answers:
    """Match the finished entries to the work. The places that an entry names are never written to, only reported."""
    entries = {_key(entry): entry for entry in _read(file) if not entry.obsolete}
    by_english: dict[str, list[Key]] = {}
    for key in work.tasks:
        by_english.setdefault(key.english, []).append(key)
    answers = Answers({}, {}, [])
    for key, entry in entries.items():
        if not entry.msgstr.strip() or "fuzzy" in entry.flags:
            continue
        # A file that was written by hand may leave the context out.
        alike = [] if key.context else by_english.get(key.english, [])
        keys = [key] if key in work.tasks else []
        keys += [other for other in alike if other not in entries and work.tasks[other].mark.english]
        answers.texts.update(dict.fromkeys(keys, entry.msgstr))
        answers.lines.update(dict.fromkeys(keys, _line(entry)))
        reached = {place.page.path for one in keys for place in work.tasks[one].places}
        named = _paths(entry)
        pages = [path for path in named if not is_overview(path)] or named
        changed = [path for path in pages if is_wanted(path) and path not in reached]
        for path in changed:
            if not _is_on_page(tree, path, entry.msgstr):
                cause = Msg(
                    f"docs/{path} 已改动，不再有这段标记", f"docs/{path} has changed, and no longer has this mark"
                )
                answers.skipped.append((_line(entry), cause))
        if not named and not keys:
            answers.skipped.append((_line(entry), Msg("没有页面有这段标记", "no page has this mark")))
    return answers


def _key(entry: polib.POEntry) -> Key:
    return Key(" ".join(entry.msgid.split()), " ".join((entry.msgctxt or "").split()))


def _line(entry: polib.POEntry) -> int:
    return entry.linenum or 1


def _paths(entry: polib.POEntry) -> list[str]:
    return list(dict.fromkeys(path.removeprefix("docs/") for path, _ in entry.occurrences))


def _is_on_page(tree: Tree, path: str, chinese: str) -> bool:
    """Tell whether an earlier import has put this there. The house style changes no Han character."""
    with suppress(UserError):
        if path in tree.walk():
            text = _han(tree.text(path))
            return all(_han(sentence) in text for sentence in chinese.split("。")) and bool(_han(chinese))
    return False


def _han(text: str) -> str:
    return "".join(re.findall(HAN, text))


def _read(file: Path) -> list[polib.POEntry]:
    rows = TextFile.read(file, MAX_PO_BYTES).text.split("\n")
    opening, keyword = [], ""
    for number, row in enumerate(rows, 1):
        line = _LINE.fullmatch(row)
        if line is None or len(row.splitlines()) > 1:
            cause = Msg(
                '应为注释或带引号的字符串，其中的引号写作 \\"',
                'expected a comment or a quoted string, with \\" for a quote',
            )
            raise _broken(file, number, cause)
        keyword = line["keyword"] or keyword
        opening += [number] if line["keyword"] == "msgid" else []
    if keyword not in ("", "msgstr"):
        raise _broken(file, opening[-1] if opening else 1, Msg("条目缺少 msgstr", "the entry has no msgstr"))
    # polib loses the last entry of a file that ends with a comment.
    while rows and re.fullmatch(r"\s*(#(?!~ +[m\"]).*)?", rows[-1]):
        rows.pop()
    try:
        entries = list(polib.pofile("\n".join(rows) + "\n", encoding="utf-8"))
    except OSError as error:
        found = re.search(r"\(line (\d+)\)", str(error))
        raise _broken(file, int(found[1]) if found else 1, Msg("不符合 PO 的语法", "this is not PO syntax")) from None
    seen: dict[Key, polib.POEntry] = {}
    for entry in (entry for entry in entries if not entry.obsolete):
        if (first := seen.setdefault(_key(entry), entry)) is not entry:
            raise _broken(
                file,
                _line(entry),
                Msg(f"与第 {_line(first)} 行的条目重复", f"repeats the entry at line {_line(first)}"),
            )
    return entries


def _broken(file: Path, line: int, cause: Msg) -> UserError:
    return UserError(f"{file}:{line}：{cause.zh}", f"{file}:{line}: {cause.en}")
