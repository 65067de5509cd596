"""The code blocks of a docstring, found as the official build finds them for `COPY-FROM`."""

import re
from typing import NamedTuple

_HEADING = re.compile(r"Examples?:")
_START = re.compile(r"code-block::\s*(python|pycon)")
_OPTION = re.compile(r"\n *:(\w+): *(\S+ *)?(?=\n|$)")
_DIRECTIVE = re.compile(r"\n *>>> *# *(?:x?doctest|type):.*")
_FIRST_CODE = re.compile(r"\n *(?=\S)")


class Example(NamedTuple):
    """`in_examples` says whether the block stands after the `Examples:` heading. `number` counts empty blocks too."""

    code: str
    language: str
    name: str | None
    in_examples: bool
    number: int


def find_examples(docstring: str) -> tuple[Example, ...]:
    heading = _HEADING.search(docstring)
    starts = list(_START.finditer(docstring))
    examples = []
    for index, start in enumerate(starts, 1):
        end = docstring.rfind("\n", 0, starts[index].start()) + 1 if index < len(starts) else len(docstring)
        name, code = _read_block(docstring[start.end() : end])
        if code:
            in_examples = heading is not None and heading.start() < start.start()
            examples.append(Example(code, start[1], name, in_examples, index))
    return tuple(examples)


def _read_block(text: str) -> tuple[str | None, str]:
    """Read from after the directive to the first line, other than a comment, left of the first line of code."""
    options = _OPTION.findall(text) if " :" in text or "\n:" in text else []
    names = [value.strip() for option, value in options if option == "name"]
    text = _OPTION.sub("", text) if options else text
    first = _FIRST_CODE.search(text)
    if first is None:
        return None, ""
    text, margin = text[first.start() :], first[0]
    if len(margin) > 1:
        outdented = rf"\n(?!{margin[1:]}|\n) *"
        if re.search(outdented, text):
            end = re.search(outdented + r"[^\s#]", text)
            text = re.sub(outdented + "#.*", "", text[: end.start()] if end else text)
    text = _DIRECTIVE.sub("", text) if "doctest:" in text or "type:" in text else text
    return names[-1] if names else None, text.replace(margin, "\n").lstrip("\n").rstrip()
