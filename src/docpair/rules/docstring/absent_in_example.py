from collections.abc import Iterator

from docpair.rules.base import Context, Fault
from docpair.rules.docstring._examples import bare_code, programs, used_names
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.text.messages import did_you_mean


@docstring_rule("error")
def absent_in_example(page: DocstringPage, context: Context) -> Iterator[Fault]:
    source = context.source
    for program in programs(page, context) if source else ():
        code = bare_code(program.code)
        for name, (offset, written) in used_names(code).items():
            if source and source.lacks(name):
                hint = did_you_mean(source.near_names(name))
                yield Fault(
                    program.span(page.docstring, code.count("\n", 0, offset), written),
                    f"示例用到了 {name}，而源码中没有{hint.zh}",
                    f"The example uses {name}, which the source lacks{hint.en}",
                )
