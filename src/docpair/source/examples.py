"""The code blocks of a docstring, found as the official build finds them for `COPY-FROM`."""

import re
from typing import Literal, NamedTuple

_HEADING = re.compile(r"Examples?:")
_START = re.compile(r"code-block::\s*(python|pycon)")
_OPTION = re.compile(r"\n *:(\w+): *(\S+ *)?(?=\n|$)")
_DIRECTIVE = re.compile(r"\n *>>> *# *(?:x?doctest|type):.*")
_FIRST_CODE = re.compile(r"\n *(?=\S)")


class Example(NamedTuple):
    """`in_examples` says whether the block stands after the `Examples:` heading."""

    code: str
    language: str
    name: str | None
    in_examples: bool


class ExampleResult(NamedTuple):
    """What the text after `COPY-FROM:` stands for.

    With `not-public` the code is still given, and `public_name` is the name to write, if there is one.
    `block_names` has each block's `:name:`, or its number if it has none.
    """

    status: Literal["found", "unknown", "absent", "not-public", "no-example", "no-such-block"]
    code: str = ""
    language: str = "python"
    block_names: tuple[str, ...] = ()
    public_name: str | None = None


def find_examples(docstring: str) -> tuple[Example, ...]:
    heading = _HEADING.search(docstring)
    starts = list(_START.finditer(docstring))
    examples = []
    for index, start in enumerate(starts, 1):
        end = docstring.rfind("\n", 0, starts[index].start()) + 1 if index < len(starts) else len(docstring)
        name, code = _read_block(docstring[start.end() : end])
        if code:
            examples.append(Example(code, start[1], name, heading is not None and heading.start() < start.start()))
    return tuple(examples)


def pick_example(examples: tuple[Example, ...], block: str) -> ExampleResult:
    """Choose a block by its name, else by its number. With neither, take the first under `Examples:`."""
    names = tuple(example.name or str(number) for number, example in enumerate(examples, 1))
    if block:
        chosen = [example for example in examples if example.name == block]
        chosen += [example for number, example in enumerate(examples, 1) if str(number) == block.lstrip("0")]
    else:
        chosen = [example for example in examples if example.in_examples]
    if not chosen:
        return ExampleResult("no-such-block" if block and examples else "no-example", block_names=names)
    return ExampleResult("found", chosen[0].code, chosen[0].language, names)


def narrower_than(margin: str) -> str:
    """Return a pattern for a line break and fewer spaces than `margin`, which is a line break and spaces too."""
    return rf"\n(?!{margin[1:]}|\n) *"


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
        outdented = narrower_than(margin)
        if re.search(outdented, text):
            end = re.search(outdented + r"[^\s#]", text)
            text = re.sub(outdented + "#.*", "", text[: end.start()] if end else text)
    text = _DIRECTIVE.sub("", text) if "doctest:" in text or "type:" in text else text
    return names[-1] if names else None, text.replace(margin, "\n").lstrip("\n").rstrip()
