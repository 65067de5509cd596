"""Run a snippet in this process and return its steps."""

import ast
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent
from typing import Any, NamedTuple

import numpy as np

from docpair.legend.model import Step
from docpair.legend.tracing.arrays import same
from docpair.legend.tracing.call import Call
from docpair.legend.tracing.limits import EASY_ELEMENTS
from docpair.legend.tracing.naming import Namer
from docpair.legend.tracing.origins import trace
from docpair.legend.tracing.recorder import Recorder, Refused, values
from docpair.legend.tracing.rewrite import RECORDER, Rewriter
from docpair.legend.tracing.second import second_step
from docpair.text.messages import UserError

_FILE = "<snippet>"


class Job(NamedTuple):
    """`setup` runs first, and is not drawn. With `only`, the best call of one of those names is the one step.

    A `captioned` job comes with a caption, so none has to be confirmed on a second input.
    """

    code: str
    setup: str = ""
    only: Sequence[str] = ()
    captioned: bool = False


def trace_job(job: Job, variables: dict[str, Any] | None = None) -> Iterator[tuple[Step, ...]]:
    """Yield the steps without origins, and again each time one is traced: a probe may crash the framework.

    Tracing starts when the snippet has ended, so it cannot disturb the snippet's random numbers.
    """
    recorded = _record(job, {"__name__": "__main__", **(variables or {})})
    if job.only:
        recorded = [max((_with_plain_values(*pair) for pair in recorded), key=lambda pair: _merit(pair[0]))]
    steps = [step for step, _ in recorded]
    yield tuple(steps)
    for number, (step, call) in enumerate(recorded):
        step = trace(step, call)
        # Should the second input crash the framework, the step is left with its origins and no claim confirmed.
        steps[number] = replace(step, second=recorded[number][0])
        yield tuple(steps)
        steps[number] = replace(step, second=None if job.captioned else second_step(step, call))
        yield tuple(steps)


def _record(job: Job, scope: dict[str, Any]) -> list[tuple[Step, Call]]:
    try:
        tree = ast.parse(dedent(job.code.removeprefix("\ufeff").replace("\r\n", "\n")), _FILE)
        rewriter = Rewriter()
        module = rewriter.rewrite(tree)
        recorder = scope[RECORDER] = Recorder(rewriter.sites, Namer(tree), job.only)
        exec(job.setup, scope)
        with suppress(Refused):
            _execute(module, scope, keep_going=bool(job.only))
    except (Exception, SystemExit) as error:
        raise _failure(error) from None
    if recorder.refusal and not job.only:
        raise recorder.refusal
    if recorder.refusal and not recorder.steps:
        zh, en = recorder.refusal.message
        raise UserError(f"{zh}，并用 --code 给出", f"{en}, and give it with --code")
    if job.only and not recorder.steps:
        raise UserError(
            f"示例中没有能在 CPU 上运行、且输入输出都是 Tensor 的 {job.only[0]} 调用。请用 --code 给出例子",
            f"The example has no call of {job.only[0]} that runs on a CPU and turns tensors into tensors. "
            "Give an example with --code",
        )
    if not recorder.steps:
        raise UserError(
            "代码中没有 Tensor 操作（创建 Tensor 不算）。请加上要画的调用，如 paddle.flip(x, [0])",
            "The code makes no tensor operation; creating a tensor is none. Add a call, such as paddle.flip(x, [0])",
        )
    return recorder.steps


def _execute(module: ast.Module, scope: dict[str, Any], keep_going: bool) -> None:
    for body in [[statement] for statement in module.body] if keep_going else [module.body]:
        try:
            exec(compile(ast.Module(body, []), _FILE, "exec"), scope)
        except SystemExit as stop:
            if stop.code:
                raise
        except Exception:
            # Some statements of a docstring's example need a GPU.
            if not keep_going:
                raise


class NoFramework(UserError):
    """No figure of the batch can be drawn."""


def _failure(error: BaseException) -> UserError:
    if isinstance(error, ModuleNotFoundError) and error.name == "paddle":
        return NoFramework(
            "没有安装 PaddlePaddle。请运行 pip install paddlepaddle setuptools（它还不支持 Python 3.14）；"
            "只用 NumPy 的代码不需要它",
            "PaddlePaddle is not installed. Run pip install paddlepaddle setuptools (it has no build for Python 3.14); "
            "code that uses only NumPy needs none",
        )
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FILE]
    line, detail = (error.lineno, error.msg) if isinstance(error, SyntaxError) else (lines and lines[-1], str(error))
    # Paddle's messages may open with a C++ stack.
    detail = " ".join(detail.rpartition("Error Message Summary:")[2].strip("-\n ").split("[Hint:")[0].split())
    cause = f"{type(error).__name__}: {detail[:300].rstrip('.')}"
    zh, en = (f"第 {line} 行", f" at line {line}") if line else ("", "")
    return UserError(
        f"代码{zh}出错：{cause}。请改正后重试，代码需包含 import",
        f"The code failed{en}: {cause}. Correct it, imports included, and run again",
    )


def _merit(step: Step) -> tuple[bool, bool, int]:
    """Prefer a call with a matrix that is easy to take in, and a result that has more than one value."""
    largest = max(tensor.size for tensor in (*step.inputs, *step.outputs))
    return largest <= EASY_ELEMENTS, len(set(step.outputs[0].values)) > 1, min(step.inputs[0].rank, 2)


def _with_plain_values(step: Step, call: Call) -> tuple[Step, Call]:
    """Put counting numbers in place of random or all-equal data, in which no movement can be seen."""
    inputs, start = [], 1
    for array in call.inputs:
        if array.dtype.kind == "f" and array.size > 1:
            random = not np.allclose(array, array.round(3), rtol=1e-6, atol=0, equal_nan=True)
            if random or np.unique(array).size == 1:
                array = np.arange(start, start + array.size, dtype=array.dtype).reshape(array.shape)
            start = (start + array.size) // 10 * 10 + 10
        inputs.append(array)
    outputs = None if all(map(same, inputs, call.inputs)) else call.run(inputs)
    if outputs is None or len(outputs) != len(call.outputs):
        return step, call
    if not all(
        np.isfinite(new).all() and new.shape == old.shape for new, old in zip(outputs, call.outputs, strict=True)
    ):
        return step, call
    return replace(
        step,
        inputs=tuple(replace(old, values=values(new)) for old, new in zip(step.inputs, inputs, strict=True)),
        outputs=tuple(replace(old, values=values(new)) for old, new in zip(step.outputs, outputs, strict=True)),
    ), call._replace(inputs=inputs, outputs=outputs)
