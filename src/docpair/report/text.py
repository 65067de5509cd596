"""Findings for a person at a terminal."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from docpair.check.findings import Finding
from docpair.report.places import Places
from docpair.text.messages import LANGUAGES, Msg, language
from docpair.text.patterns import lazy
from docpair.text.width import pad, ruler

# Of one rule in one file. By then a reader has got the point.
MOST_REPEATS = 100

SEVERITIES = {"error": Msg("错误", "error"), "warning": Msg("警告", "warning"), "note": Msg("提示", "note")}
_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "place": "1", "margin": "34"}
_MORE = Msg("的其余问题未列出，--format json 会全部列出", "has more findings here; --format json lists them all")
_FIXES = {True: Msg(" [可修复]", " [fixable]"), False: Msg(" [可修复，需确认]", " [unsafe fix]")}
# A page's own control characters must not reach the terminal.
_UNPRINTABLE = lazy(r"[\x00-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\ufeff]")


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("?", text.replace("\t", " ").replace("\n", " "))


def format_findings(findings: Iterable[Finding], places: Places, *, colour: bool, columns: int) -> Iterator[str]:
    """Yield each finding with its line and a caret, cut to `columns` so that no line wraps."""
    lang = language.get()
    on = {role: f"\x1b[{code}m" if colour else "" for role, code in _COLOURS.items()}
    off = "\x1b[0m" if colour else ""
    half, place, gutter, columns = LANGUAGES.index(lang), on["place"], on["margin"], max(columns - 10, 30)
    kinds = {severity: on[severity] + name[half] for severity, name in SEVERITIES.items()}
    fixes = {None: "", True: _FIXES[True][half], False: _FIXES[False][half]}
    current = shown = written = line = ""
    measure = ruler(line)
    repeats: dict[str, int] = {}
    for path, number, column, end_line, end_column, rule, severity, message, fix, quoted in findings:
        if path != current:
            current, shown, repeats = path, printable(places.path(path)), {}
        repeats[rule] = repeat = repeats.get(rule, 0) + 1
        if repeat > MOST_REPEATS:
            if repeat == MOST_REPEATS + 1:
                yield f"{place}{shown}:{off} {rule} {_MORE[half]}\n"
            continue
        yield (
            f"{place}{shown}:{number}:{column}:{off} {kinds[severity]}[{rule}]{off} "
            f"{printable(message[half])}{fixes[fix and fix.safe]}\n"
        )
        if quoted is not None:
            if quoted is not written:
                line = printable(written := quoted)
                measure = ruler(line)
            end = end_column - 1 if end_line == number else len(line)
            excerpt, start = line, column - 1
            if len(line) * 2 > columns and (len(line) > columns or measure(line) > columns):
                excerpt, start, end = _cut(line, start, end, columns, measure)
            caret = f"{' ' * measure(excerpt[:start])}{on[severity]}{'^' * (measure(excerpt[start:end]) or 1)}{off}"
            yield f"{gutter}{str(number).rjust(5)} |{off} {excerpt}\n{gutter}      |{off} {caret}\n"


def _cut(line: str, start: int, end: int, columns: int, measure: Callable[[str], int]) -> tuple[str, int, int]:
    """Return the part of a line around a span, and the span's place in it."""
    # Half a column for each character is right for Han text, and safe for any.
    first = max(0, start - columns // 6)
    cut = line[first : first + columns - 6]
    if (excess := measure(cut) - (columns - 6)) > 0:
        cut = cut[: max(len(cut) - excess, columns // 2 - 3)]
    lead, tail = "..." if first else "", "..." if first + len(cut) < len(line) else ""
    return lead + cut + tail, start - first + len(lead), min(end - first, len(cut)) + len(lead)


def format_statistics(findings: list[Finding]) -> Iterator[str]:
    """Yield a line for each rule, the most frequent first."""
    counts = Counter((finding.rule, finding.severity) for finding in findings)
    fixes = Counter((finding.rule, finding.fix.safe) for finding in findings if finding.fix)
    for (rule, severity), count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        name = str(SEVERITIES[severity])
        notes = [
            str(Msg(f"{fixes[rule, True]} 个可修复", f"{fixes[rule, True]} fixable")) if fixes[rule, True] else "",
            str(Msg(f"{fixes[rule, False]} 个需确认", f"{fixes[rule, False]} unsafe")) if fixes[rule, False] else "",
        ]
        yield f"{count:>6}  {rule:<28}{pad(name, 9)}{', '.join(filter(None, notes))}".rstrip() + "\n"
