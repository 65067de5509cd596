from collections.abc import Iterator

from docpair.rules.base import Context, Fault
from docpair.rules.docstring._examples import programs, with_bare_rows
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.source.split import syntax_error
from docpair.text.patterns import lazy

_GLUED_PROMPT = lazy(r" *>>>[A-Za-z_]")


@docstring_rule("error")
def broken_example(page: DocstringPage, context: Context) -> Iterator[Fault]:
    for program in programs(page, context):
        for index in (index for index, row in enumerate(program.rows) if _GLUED_PROMPT.match(row)):
            yield Fault(
                program.span(page.docstring, index),
                ">>> 之后需要空格，否则这一行会被当作输出",
                "A space has to follow >>>, or the line counts as output",
            )
        if (error := syntax_error(program.code)) and syntax_error(with_bare_rows(program)):
            # The parser's own line numbers count from the top of the example.
            line, cause = error[0], error[2].partition(" on line ")[0].partition(" (detected at")[0]
            yield Fault(
                program.span(page.docstring, min(line, len(program.rows)) - 1),
                f"示例不是有效的 Python：{cause}",
                f"The example is not valid Python: {cause}",
            )
