"""Find the example that a `COPY-FROM` line stands for."""

from typing import Literal, NamedTuple

from docpair.docstrings.docstring import docstring_of
from docpair.docstrings.examples import Example
from docpair.source import Source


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


def copied_example(source: Source, target: str) -> ExampleResult:
    """Resolve the text after `COPY-FROM:`: `paddle.foo`, `paddle.foo:name` or `paddle.foo:2`."""
    name, _, block = (part.strip() for part in target.partition(":"))
    status, api = source.lookup(name)
    if api is None:
        return ExampleResult("absent" if status == "absent" else "unknown")
    result = _pick(docstring_of(api).examples, block)
    if result.status != "found" and api.documentation.partial:
        return ExampleResult("unknown")
    if source.is_unindexed(name):
        return result._replace(status="not-public", public_name=source.indexed_alias(name))
    return result


def _pick(examples: tuple[Example, ...], block: str) -> ExampleResult:
    """Choose a block by its name, else by its number. With neither, take the first under `Examples:`."""
    names = tuple(example.name or str(example.number) for example in examples)
    if block:
        chosen = [example for example in examples if example.name == block]
        chosen += [example for example in examples if str(example.number) == block.lstrip("0")]
    else:
        chosen = [example for example in examples if example.in_examples]
    if not chosen:
        return ExampleResult("no-such-block" if block and examples else "no-example", block_names=names)
    return ExampleResult("found", chosen[0].code, chosen[0].language, names)
