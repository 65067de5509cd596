"""Find the blocks of a reST file, without recursion.

The scanner reads valid reST as docutils does. Where a missing blank line or a slip in a directive's marker makes
docutils misread a page, it reads what the author meant, so that code and formulas are never taken for prose.
"""

import re
from operator import add

from docpair.rst.blocks import ADMONITIONS, ANONYMOUS, CODE_DIRECTIVES, CONTAINERS, Block, Kind, target_name
from docpair.rst.csv_table import cell_spans, delimiter, records
from docpair.text.han import has_han
from docpair.text.patterns import lazy
from docpair.text.span import Lines, Span
from docpair.text.width import width

MAX_DEPTH = 60
BLANK = -1

_PUNCTUATION = frozenset("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
_BULLET = lazy(r"([-+*•])(?:[ \t]+|$)")
_ENUMERATOR = lazy(r"(\(?)(\d{1,9}|[a-zA-Z#]|[ivx]{2,5}|[IVX]{2,5})([.)])(?:[ \t]+|$)", re.A)
_FIELD = lazy(r":(?![: ])(?:[^:\\]|\\.|:(?![ `]|$))*(?<! ):(?: +|$)")
DIRECTIVE = lazy(r"\.\. +(\w+(?:[-.:]\w+)*) ?::(?:\s+|$)")
_MISTYPED_DIRECTIVE = lazy(
    r"\.\.\.? *(py ?[:：] ?(?:function|class|method|attribute|decorator)|code[-_ ]block|code|math|note|warning"
    r"|image|figure|csv-table|toctree) ?[:：](?: ?[:：]){0,2} *",
    re.I | re.A,
)
_TARGET = lazy(r"\.\. +_(`[^`]+`|(?:[^:\\]|\\.|:(?=\S))+?) ?:(?:\s+|$)")
_FOOTNOTE = lazy(r"\.\. +\[([\w#*.-]+)\](?: +|$)")
_SUBSTITUTION = lazy(r"\.\. +\|([^|]*)")
_OPTION_ARGUMENT = r"(?:[a-zA-Z][\w-]*|<[^<>]+>)"
_ONE_OPTION = rf"(?:[-+][a-zA-Z0-9](?: ?{_OPTION_ARGUMENT})?|(?:--|/)[a-zA-Z0-9][\w-]*(?:[ =]{_OPTION_ARGUMENT})?)"
_OPTIONS = lazy(rf"{_ONE_OPTION}(?:, {_ONE_OPTION})*(?:  +|$)", re.A)
_TABLE_BORDER = lazy(r"\+-[-+]+-\+$|=+( +=+)+$")
_HOLDS_CODE = lazy(r"::\s|>>> ")
_LIST_START = lazy(r"[-+*] +\S|1[.)] +\S")


class TooDeepError(Exception):
    """Blocks nest beyond `MAX_DEPTH`. The argument is the row."""


class Scanner:
    def __init__(self, text: str, lines: Lines) -> None:
        self.text = text
        # Each row without the space around it, where that starts in the text, and its column.
        self.rows = list(map(str.strip, lines.texts))
        margins = [line.find(row[0]) if row else BLANK for line, row in zip(lines.texts, self.rows, strict=True)]
        self.starts = list(map(add, lines.starts, margins))
        self.indents = margins
        if "\t" in text or "\u3000" in text or "\xa0" in text:
            self.indents = [_indent(line) if line.strip() else BLANK for line in lines.texts]
        self.blocks: list[Block] = []
        self.top: list[Block] = []
        self.title_styles: list[tuple[str, bool]] = []
        # Stretches of rows still to scan: first row, end row, column, parent, depth.
        self.pending: list[tuple[int, int, int, Block | None, int]] = [(0, len(self.rows), 0, None, 0)]
        self.parent: Block | None = None
        self.inner: tuple[int, int, int, Block] | None = None

    def scan(self) -> None:
        indents, pending = self.indents, self.pending
        while pending:
            row, end, column, self.parent, depth = pending.pop()
            if depth > MAX_DEPTH:
                raise TooDeepError(row)
            while row < end:
                if indents[row] == BLANK:
                    row += 1
                    continue
                row = self.block(row, end, column)
                if self.inner:
                    pending += [(row, end, column, self.parent, depth), (*self.inner, depth + 1)]
                    self.inner = None
                    break

    def block(self, row: int, end: int, column: int) -> int:
        """Read the block that starts at `row`, and return the row after it."""
        if self.indents[row] > column:
            return self.indented("quote", row, end, column)
        line = self.rows[row]
        char = line[0]
        if char in "-+*•" and (marker := _BULLET.match(line)):
            return self.item(row, end, marker, char)
        if char in _PUNCTUATION and (after := self.punctuated(row, end, column)):
            return after
        may_count = char in "(0123456789ivxIVX" or line[1:2] in ".)"
        if may_count and (marker := _ENUMERATOR.match(line)) and self.starts_numbered_item(row, end, marker):
            return self.item(row, end, marker, marker[1] + "#" + marker[3])
        return self.prose(row, end, column)

    def add(self, kind: Kind, first: int, last: int) -> Block:
        span = Span(self.starts[first], self.starts[last] + len(self.rows[last]))
        block = Block(kind, first, last, self.indents[first], span, self.parent)
        siblings = self.parent.children if self.parent else self.top
        if siblings:
            block.previous = siblings[-1]
        siblings.append(block)
        self.blocks.append(block)
        return block

    def last_indented(self, row: int, end: int, least: int) -> int:
        """Return the last row of the stretch after `row` that is indented by at least `least`."""
        indents = self.indents
        for other in range(row + 1, end):
            indent = indents[other]
            if indent >= least:
                row = other
            elif indent != BLANK:
                break
        return row

    def last_unbroken(self, row: int, end: int, least: int = 0) -> int:
        """Return the last row before the next one that is blank, or indented by less than `least`."""
        while row + 1 < end and self.indents[row + 1] >= least:
            row += 1
        return row

    def least_indent(self, first: int, last: int, default: int) -> int:
        return min(set(self.indents[first : last + 1]) - {BLANK} or (default,))

    def enter(self, block: Block, marker_length: int, column: int) -> int:
        """Queue a block's content, which starts behind the marker on its first row."""
        row = block.first
        self.rows[row] = self.rows[row][marker_length:]
        self.starts[row] += marker_length
        self.indents[row] = block.inner = column
        if not self.rows[row]:
            row += 1
        self.inner = (row, block.last + 1, column, block)
        return block.last + 1

    def enter_hanging(self, block: Block, marker_length: int) -> int:
        return self.enter(block, marker_length, self.least_indent(block.first + 1, block.last, block.indent + 1))

    def indented(self, kind: Kind, row: int, end: int, column: int) -> int:
        block = self.add(kind, row, self.last_indented(row, end, column + 1))
        block.inner = self.least_indent(row, block.last, column)
        self.inner = (row, block.last + 1, block.inner, block)
        return block.last + 1

    def item(self, row: int, end: int, marker: re.Match[str], name: str) -> int:
        indent, empty = self.indents[row], marker.end() == len(self.rows[row])
        column = len((" " * indent + marker[0]).expandtabs()) if "\t" in marker[0] else indent + marker.end()
        block = self.add("item", row, self.last_indented(row, end, indent + 1 if empty else column))
        block.name = name
        return self.enter_hanging(block, marker.end()) if empty else self.enter(block, marker.end(), column)

    def starts_numbered_item(self, row: int, end: int, marker: re.Match[str]) -> bool:
        opener, number, closer = marker.groups()
        if opener and closer != ")":
            return False
        if row + 1 == end or self.indents[row + 1] != self.indents[row]:
            return True
        # Right below an item of its kind it is the next one, even if text runs into it.
        siblings = self.parent.children if self.parent else self.top
        if siblings and siblings[-1].last == row - 1 and siblings[-1].name == f"{opener}#{closer}":
            return True
        if (len(number) > 1 and number.isalpha()) or number in "iI":
            # Roman numerals: any item below will do.
            return _ENUMERATOR.match(self.rows[row + 1]) is not None
        following = number if number == "#" else str(int(number) + 1) if number.isdigit() else chr(ord(number) + 1)
        return self.rows[row + 1].startswith((f"{opener}{following}{closer} ", f"{opener}#{closer} "))

    def punctuated(self, row: int, end: int, column: int) -> int | None:
        """Read a block that starts with punctuation. None means that it is prose after all."""
        line = self.rows[row]
        if line.startswith("..") and (after := self.explicit(row, end, column)):
            return after
        if line[0] == ":" and (marker := _FIELD.match(line)):
            block = self.add("field", row, self.last_indented(row, end, column + 1))
            is_option = self.parent and self.parent.name in ADMONITIONS and line.startswith((":name:", ":class:"))
            return block.last + 1 if is_option else self.enter_hanging(block, marker.end())
        if line[0] in "-+/" and (marker := _OPTIONS.match(line)):
            last = self.last_indented(row, end, column + 1)
            if last > row or marker.end() < len(line):
                return self.enter_hanging(self.add("option", row, last), marker.end())
        if line.startswith("__ "):
            return self.target(row, end, column, ANONYMOUS, len("__ "))
        if line == ">>>" or line.startswith(">>> "):
            return self.add("literal", row, self.last_unbroken(row, end)).last + 1
        if line == "|" or line.startswith("| "):
            block = self.add("line", row, self.last_unbroken(row, end, column + 1))
            block.text = Span(block.span.start + 1, block.span.end)
            return block.last + 1
        if line[0] in "+=" and _TABLE_BORDER.match(line):
            return self.add("table", row, self.last_table_row(row, end)).last + 1
        if line.startswith("```") and "`" not in line[3:]:
            closer = next((other for other in range(row + 1, end) if self.rows[other].startswith("```")), None)
            if closer is not None:
                block = self.add("literal", row, closer)
                block.name = "```"
                return closer + 1
        if _is_adornment(line) and len(line) >= 4:
            if row + 2 < end and self.rows[row + 1] and self.rows[row + 2][:4] == line[:4]:
                return self.title(row, row + 1)
            return self.add("rule", row, row).last + 1
        return None

    def last_table_row(self, row: int, end: int) -> int:
        if self.rows[row][0] == "=":
            for other in range(row + 1, end):
                if _TABLE_BORDER.match(self.rows[other]) and (other + 1 == end or not self.rows[other + 1]):
                    return other
        return self.last_unbroken(row, end)

    def explicit(self, row: int, end: int, column: int) -> int | None:
        line = self.rows[row]
        if marker := DIRECTIVE.match(line) or _MISTYPED_DIRECTIVE.match(line):
            return self.directive(row, end, column, marker)
        if line[2:3] not in ("", " "):
            return None
        if line == ".." and (row + 1 == end or not self.rows[row + 1]):
            return self.add("comment", row, row).last + 1
        if target := _TARGET.match(line):
            return self.target(row, end, column, target_name(target[1]), target.end())
        last = self.last_indented(row, end, column + 1)
        if marker := _FOOTNOTE.match(line):
            block = self.add("footnote", row, last)
            block.name = marker[1]
            return self.enter_hanging(block, marker.end())
        if marker := _SUBSTITUTION.match(line):
            self.add("substitution", row, last).name = marker[1]
        else:
            self.add("comment", row, last)
        return last + 1

    def target(self, row: int, end: int, column: int, name: str, marker_length: int) -> int:
        block = self.add("target", row, self.last_unbroken(row, end, column + 1))
        block.name = name
        block.text = Span(block.span.start + marker_length, block.span.end)
        return block.last + 1

    def directive(self, row: int, end: int, column: int, marker: re.Match[str]) -> int:
        block = self.add("directive", row, self.last_indented(row, end, column + 1))
        block.name = name = marker[1].lower()
        if not DIRECTIVE.match(self.rows[row]):
            block.name = name = re.sub(r"code.block", "code-block", name).replace(" ", "").replace("：", ":")
        head = self.last_unbroken(row, block.last + 1)
        block.text = Span(block.span.start + marker.end(), self.starts[head] + len(self.rows[head]))
        if name in ADMONITIONS:
            return self.enter_hanging(block, marker.end())
        block.body = next((other for other in range(head + 1, block.last + 1) if self.rows[other]), block.last + 1)
        if name == "csv-table":
            self.cells(block)
        elif name in CONTAINERS or name.startswith("py:"):
            self.inner = (block.body, block.last + 1, self.least_indent(row + 1, block.last, column), block)
        elif block.last == row and (name in CODE_DIRECTIVES or (name == "math" and not block.text.of(self.text))):
            return self.unindented_body(block, end)
        return block.last + 1

    def unindented_body(self, directive: Block, end: int) -> int:
        """Keep the code or formula that follows an empty directive out of the prose."""
        first = next((row for row in range(directive.last + 1, end) if self.rows[row]), end)
        last = first - 1
        while last + 1 < end and (row := self.rows[last + 1]) and _may_be_code(row):
            last += 1
        if last < first:
            return first
        self.add("literal", first, last).name = "unindented"
        return last + 1

    def cells(self, table: Block) -> None:
        options = range(table.first + 1, table.body)
        between = delimiter(self.rows[table.first + 1 : table.body])
        if between is None:
            return
        # Whether `:delim:` holds for the header depends on the version of docutils.
        header = [(row, row) for row in options if self.rows[row].startswith(":header:") and between == ","]
        for first, last in (*header, *records(self.rows, table.body, table.last)):
            start = self.starts[first] + (len(":header:") if first < table.body else 0)
            record = Span(start, self.starts[last] + len(self.rows[last]))
            for index, span in enumerate(cell_spans(self.text, record, between)):
                cell = Block("cell", first, last, self.indents[first], span, table)
                cell.inner = index
                if _HOLDS_CODE.search(self.text, *span):
                    cell.text = Span(span.start, span.start)
                table.children.append(cell)
                self.blocks.append(cell)

    def title(self, first: int, row: int) -> int:
        block = self.add("title", first, row + 1)
        block.text = Span(self.starts[row], self.starts[row] + len(self.rows[row]))
        block.name, block.body = self.rows[row + 1][0], row + 1
        style = (block.name, first != row)
        if style not in self.title_styles:
            self.title_styles.append(style)
        block.inner = self.title_styles.index(style)
        return row + 2

    def is_title(self, row: int, end: int) -> bool:
        if row + 1 >= end or self.indents[row + 1] != self.indents[row]:
            return False
        line = self.rows[row + 1]
        return _is_adornment(line) and (len(line) >= 4 or len(line) >= width(self.rows[row]))

    def prose(self, first: int, end: int, column: int) -> int:
        rows, indents = self.rows, self.indents
        row = first + 1
        if row < end and indents[row] != BLANK:
            if indents[row] > column and not rows[first].endswith("::"):
                self.add("term", first, first)
                return self.indented("definition", row, end, column)
            if self.is_title(first, end):
                return self.title(first, first)
            while row < end and indents[row] == column and not self.interrupts(row, end):
                row += 1
        self.add("paragraph", first, row - 1)
        return self.literal(row, end, column) if rows[row - 1].endswith("::") else row

    def literal(self, row: int, end: int, column: int) -> int:
        """Read the block that `::` announces: indented, or with the same sign at the start of each row."""
        rows = self.rows
        first = next((other for other in range(row, end) if rows[other]), end)
        if (last := self.last_indented(row - 1, end, column + 1)) >= row:
            return self.add("literal", first, last).last + 1
        if first in (row, end) or rows[first][0] not in _PUNCTUATION or rows[first].startswith(".. "):
            return row
        # Where the sign stops before the rows do, they are code that was not indented.
        block = self.add("literal", first, self.last_unbroken(first, end))
        block.name = "quoted"
        return block.last + 1

    def interrupts(self, row: int, end: int) -> bool:
        """Tell whether a new block is meant to start here, though no blank line ends the paragraph above."""
        line = self.rows[row]
        if line.startswith(".."):
            return bool(DIRECTIVE.match(line) or _MISTYPED_DIRECTIVE.match(line) or line.startswith(".. _"))
        if line[0] in "-+*1" and _LIST_START.match(line):
            if (marker := _ENUMERATOR.match(line)) and not self.starts_numbered_item(row, end, marker):
                return False
            # Otherwise it may be the minus or plus sign of a formula that runs on.
            return line[2:4] == "**" or self.rows[row - 1].endswith(("：", ":", "。", "**"))
        return line.startswith("```") or (self.parent is None and self.is_title(row, end))


def _may_be_code(line: str) -> bool:
    return not (line.startswith(("..", "**", "- ", "COPY-FROM")) or has_han(line[:4]) or "`" in line)


def _is_adornment(line: str) -> bool:
    return line[0] in _PUNCTUATION and not line.strip(line[0])


def _indent(line: str) -> int:
    line = line.expandtabs()
    return len(line) - len(line.lstrip(" "))
