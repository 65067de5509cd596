from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.patterns import lazy
from docpair.text.span import Span

# Not the powers in `2\*\*3 与 4\*\*5`, nor the stars of `\*\*kwargs`.
_ESCAPED = lazy(r"(?<![A-Za-z0-9)\]*])(\\\*\\?\*|\\`\\?`)(\w(?:[^*`\n]{0,80}[^\s*`\\(\[,])?)\1(?![A-Za-z0-9*\\])")
_ABOUT_SYNTAX = lazy(r"写作|写成|写法|语法|标记|符号|星号|反引号|加粗|粗体|[Mm]arkdown|reST")


@rule("warning")
def escaped_markup(page: Page, context: Context) -> Iterator[Fault]:
    text, doc = page.text, page.doc
    for found in _ESCAPED.finditer(text) if "\\*" in text or "\\`" in text else ():
        span, content = Span(*found.span()), found[2]
        # In `以\*\*开头，以\*\*结尾` the stars are what is meant.
        names_signs = text[span.start - 1] == content[-1] or _ABOUT_SYNTAX.search(doc.rows[doc.row_of(span.start)])
        if page.prose[span.start] == "\\" and not names_signs:
            marker = found[1].replace("\\", "")
            yield Fault(
                span,
                f"转义之后 {marker} 会原样显示，而不是标记。请去掉反斜杠",
                f"Escaped, the {marker} shows as it is and marks nothing; drop the backslashes",
                replace(span, marker + content + marker, is_safe=False),
            )
