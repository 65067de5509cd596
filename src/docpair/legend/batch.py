"""Turn API names and snippets into figures, tracing all of them in one child process."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from docpair.docstrings import docstring_of
from docpair.legend.catalogue import Example, catalogue
from docpair.legend.figure import Figure
from docpair.legend.tracing.child import trace_jobs
from docpair.legend.tracing.confinement import refuse_outside_work
from docpair.legend.tracing.snippet import Job, NoFramework
from docpair.text.messages import UserError, did_you_mean

if TYPE_CHECKING:
    from docpair.source import Source


class Request(NamedTuple):
    """One figure to draw. `api` is empty for a snippet that stands alone."""

    api: str
    jobs: list[Job]
    example: Example | None = None


def full_name(name: str) -> str:
    return name if name.startswith("paddle.") else f"paddle.{name}"


def request_for(api: str, source: "Callable[[], Source]") -> Request:
    """Take the catalogue's example, or else the docstring's. Only the second needs the source."""
    if example := catalogue().get(api):
        return Request(api, example.jobs(), example)
    found = source().lookup(api)
    if found.status == "absent":
        hint = did_you_mean(get_close_matches(api, catalogue(), 3, 0.9) or source().near_names(api))
        raise UserError(f"Paddle 中没有这个 API{hint.zh}", f"Paddle has no such API{hint.en}")
    blocks = [_statements(example.code) for example in docstring_of(found.api).examples] if found.api else []
    if not any(blocks):
        raise UserError(
            "不在图例目录中，英文文档也没有示例。请用 --code 给出例子",
            "Not in the catalogue, and its docstring has no example. Give one with --code",
        )
    code = "\n".join(blocks)
    refuse_outside_work(code)
    # The example of an alias calls it by its first name.
    names = tuple(name.rpartition(".")[2] for name in (api, found.api.defined_as if found.api else api))
    return Request(api, [Job(code, "import paddle\npaddle.seed(1)", names)])


def _statements(example: str) -> str:
    """Keep the code of a docstring's example, and leave out what it prints, and the switch to static graphs."""
    code = "\n".join(re.findall(r"(?m)^ *(?:>>>|\.\.\.) (.*)$", example)) if ">>>" in example else example
    return code.replace("paddle.enable_static()", "pass")


def figures(
    requests: Sequence[Request], seconds: float, packages: Sequence[str] = (), *, confined: bool = True
) -> Iterator[tuple[Request, Figure | UserError]]:
    jobs = [job for request in requests for job in request.jobs]
    with closing(trace_jobs(jobs, seconds, packages, confined=confined)) as results:
        for request in requests:
            traces = [next(results) for _ in request.jobs]
            errors = [trace for trace in traces if isinstance(trace, UserError)]
            if errors and isinstance(errors[0], NoFramework):
                raise errors[0]
            steps = [trace for trace in traces if not isinstance(trace, UserError)]
            yield request, errors[0] if errors else Figure(steps[0], request.example, *steps[1:])
