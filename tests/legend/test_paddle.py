"""The real framework, in both releases."""

import json
import os
import subprocess
import sys

import pytest
from legend.checks import assert_well_drawn, spelt
from support import run_docpair

from docpair.conventions.legends import catalogue_names
from docpair.legend.batch import Request, figures, request_for
from docpair.legend.catalogue import catalogue
from docpair.legend.tracing.snippet import Job

SETUP = """
import paddle
import paddle.nn.functional as F
T = paddle.to_tensor
x, v, image = T([[5.0, 2, 7], [1, 8, 3]]), T([4.0, 1, 3]), T([[[[1.0, 9], [4, 2]]]])
whole, mask = T([[5, 2, 7], [1, 8, 3]]), T([[True, False, True], [False, True, False]])
"""
CALLS = {
    "paddle.index_select(whole, T([2, 0]), axis=1)": "a2 a0 a5 a3",
    "paddle.take_along_axis(x, T([[2], [0]]), 1)": "a2 a3",
    "paddle.put_along_axis(whole, T([[0]]), 99, 0)": "- - - a3 a4 a5",
    "paddle.masked_select(whole, mask)": "a0 a2 a4",
    "paddle.where(mask, whole, T([[0, 0, 0], [0, 0, 0]]))": "b0 c1 b2 c3 b4 c5",
    "paddle.masked_fill(whole, mask, 2)": "- a1 - a3 - a5",
    "paddle.triu(x, 1)": "- a1 a2 - - a5",
    "F.pad(v, [1, 2], value=4.0)": "- a0 a1 a2 - -",
    "F.pad(image, [1, 0, 0, 0], mode='replicate')": "a0 a0 a1 a2 a2 a3",
    "F.pixel_shuffle(T([[[[1.0]], [[2.0]], [[3.0]], [[4.0]]]]), 2)": "a0 a1 a2 a3",
    "F.embedding(T([1, 1]), x)": "b3 b4 b5 b3 b4 b5",
    "F.max_pool2d(image, 2)": "a1",
    "F.avg_pool2d(image, 2)": "a0+a1+a2+a3",
    "F.relu(T([-1.0, 2]))": "a0 a1",
    "F.softmax(T([[1.0, 2]]))": "a0+a1 a0+a1",
    "F.one_hot(T([0, 0]), 2)": "a0 a0 a1 a1",
    "F.dropout(x)": None,
    "paddle.nn.Flatten(0)(x)": "a0 a1 a2 a3 a4 a5",
    "paddle.cumsum(whole, axis=0)": "a0 a1 a2 a0+a3 a1+a4 a2+a5",
    "paddle.cumprod(v, 0)": "a0 a0+a1 a0+a1+a2",
    "whole.sum(axis=1, keepdim=True)": "a0+a1+a2 a3+a4+a5",
    "paddle.cumsum(T([2, 0], 'int32'), dtype='int64')": "a0 a0+a1",
    "mask.sum(axis=0)": "a0+a3 a1+a4 a2+a5",
    "x.mean(0)": "a0+a3 a1+a4 a2+a5",
    "paddle.topk(x, 2)": "a2 a0 a4 a5",
    "paddle.sort(v, descending=True)": "a0 a2 a1",
    "paddle.argsort(v)": None,
    "paddle.matmul(v, v)": "a0+a1+a2+b0+b1+b2",
    "x + v": "a0+b0 a1+b1 a2+b2 a3+b0 a4+b1 a5+b2",
    "x.T": "a0 a3 a1 a4 a2 a5",
    "x[:, None, ::-2]": "a2 a0 a5 a3",
    "whole[T([1, 0]), T([0, 2])]": "a3 a2",
    "x[mask]": "a0 a2 a4",
    "x[1] = v": "a0 a1 a2 b0 b1 b2",
    "x[mask] = 0": "- a1 - a3 - a5",
    "v.add_(v)": "a0+b0 a1+b1 a2+b2",
    "x.reshape_([6])": "a0 a1 a2 a3 a4 a5",
    "paddle.reshape(whole, T([3, 2]))": "a0 a1 a2 a3 a4 a5",
    "paddle.tile(v, T([2]))": "a0 a1 a2 a0 a1 a2",
    "paddle.flip(mask, [0])": "a3 a4 a5 a0 a1 a2",
    "paddle.cast(v, 'bool')": "a0 a1 a2",
    "paddle.as_strided(v, [2], [1], offset=4)": "a1 a2",
    "paddle.scatter(v, T([1, 1]), T([7.0, 8]), overwrite=False)": "a0 c0+c1 a2",
    "paddle.index_put(v, (T([1, 1]),), T([7.0, 8]), accumulate=True)": "a0 a1+c0+c1 a2",
    "paddle.unique(T([[2, 1], [0, 3], [2, 1]]), axis=0)": "a2 a3 a0+a4 a1+a5",
    "paddle.unique_consecutive(T([1, 1, 2, 1]))": "a0+a1 a2 a3",
    "from paddle import concat as join; join([v, v])": "a0 a1 a2 b0 b1 b2",
    "v.astype('bfloat16').reshape([3, 1])": "a0 a1 a2",
}
# What each caption has to say. On these inputs a wrong one would fit too.
CAPTIONS = {
    "paddle.real(T([1 + 2j, 3j]))": "is the real part",
    "paddle.imag(T([1 + 2j, 3j]))": "is the imaginary part",
    "paddle.as_real(T([1 + 2j, 3j]))": "is the real or imaginary part",
    "paddle.roll(x, 1, 0)": "shift by 1 along axis 0",
    "paddle.flip(x, 0)": "along axis 0 is reversed",
    "paddle.flip(T([[1.0, 2]]), 0)": "is a copy of an element",
    "paddle.scatter(v, T([2, 0]), T([7.0, 8]), overwrite=False)": "are filled from",
    "paddle.scatter(v, T([2, 2]), T([7.0, 8]), overwrite=False)": "are replaced by the sum of",
    "paddle.index_add(v, T([2, 0]), 0, T([7.0, 8]))": "is combined with v",
    "paddle.take_along_axis(x, T([[0]]), 0)": "say which positions along axis 0",
    "paddle.index_select(x, T([0]), 0)": "picks one row",
    "paddle.take(x, T([0, 4]))": "Each entry of index picks one element",
    "paddle.tile(T([[1.0], [2]]), [1, 3])": "is laid out 3 times",
    "paddle.expand(T([[1.0], [2]]), [-1, 3])": "is repeated along axis 1",
    "paddle.squeeze(T([[1.0], [2]]), 1)": "Axis 1 of length 1 is removed",
    "paddle.median(x, axis=0)": "is computed from",
    "paddle.kthvalue(x, 2, axis=0)": "are chosen by their values",
    "paddle.topk(v, 3)": "the 3 largest elements",
    "paddle.nan_to_num(v)": "is computed from the element",
    "F.hardshrink(v)": "is computed from the element",
    "paddle.clip(v, -1e6, 1e6)": "is computed from the element",
    "F.group_norm(image.reshape([1, 2, 1, 2]), 2)": "from the elements in its color",
    "paddle.sum(T([[1.0, 2]]), 0)": "The colors show which elements",
    "paddle.kron(v, T([2.0]))": "is the product of the colored elements",
    "paddle.sinc(v)": "is computed from the element",
}
PLAIN_RUN = """
import json, sys
results = []
for setup, call in json.load(sys.stdin):
    exec(setup)
    result = eval(call.partition(" = ")[2])
    tensors = result if isinstance(result, (list, tuple)) else [result]
    results.append([[list(tensor.shape), repr(tuple(tensor.numpy().ravel().tolist()))] for tensor in tensors])
print(json.dumps(results))
"""


@pytest.fixture(scope="module", params=["3.0.0", "3.3.1"])
def packages(request, frameworks):
    return frameworks / request.param


@pytest.fixture(scope="module")
def drawn(packages):
    requests = [request_for(api, None) for api in catalogue_names()]
    requests += [Request(call, [Job(call, SETUP)]) for call in CALLS | CAPTIONS]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(packages))
        return {request.api: figure for request, figure in figures(requests, 120)}


def test_the_catalogue_has_sixty():
    assert len(catalogue_names()) == 60
    assert list(catalogue()) == list(catalogue_names())


def test_the_catalogue_shows_what_a_plain_run_gives(packages, drawn):
    examples = [[example.jobs()[0].setup, example.call] for example in catalogue().values()]
    environment = {**os.environ, "PYTHONPATH": str(packages)}
    command = [sys.executable, "-c", PLAIN_RUN]
    plain = subprocess.run(command, input=json.dumps(examples), env=environment, capture_output=True, text=True)

    outputs = [drawn[api].steps[0].outputs for api in catalogue()]
    shown = [[[list(output.shape), repr(output.values)] for output in results] for results in outputs]
    assert shown == json.loads(plain.stdout)


@pytest.mark.parametrize("api", catalogue_names())
def test_a_catalogue_figure_is_traced_and_well_drawn(drawn, api):
    (step,) = drawn[api].steps

    assert f"{api}(" in step.call
    assert all(output.origins or output.depends_on for output in step.outputs)
    assert_well_drawn(drawn[api])


@pytest.mark.parametrize("call", CALLS)
def test_another_call_is_traced_and_well_drawn(drawn, call):
    assert spelt(drawn[call].steps[-1].outputs[0].origins) == CALLS[call]
    assert_well_drawn(drawn[call])


@pytest.mark.parametrize("call", CAPTIONS)
def test_a_caption_is_true_of_the_operation(drawn, call):
    assert CAPTIONS[call] in drawn[call].drawing.description
    assert_well_drawn(drawn[call])


def test_all_writes_sixty_small_files_and_a_gallery(packages, tmp_path):
    result = run_docpair("legend", "--all", "--out", "out", "--gallery", cwd=tmp_path, env={"PYTHONPATH": packages})

    files = sorted((tmp_path / "out").glob("*.png"))
    gallery = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert result.exit_code == 0
    assert "[60/60]" in result.err
    assert [f"paddle.{file.stem}" for file in files] == sorted(catalogue_names())
    assert all(file.stat().st_size <= 200_000 and f'src="{file.name}"' in gallery for file in files)


def test_other_apis_are_drawn_from_their_docstrings_and_one_failure_stops_none(packages, tmp_path):
    names = ["tril", "zeros", "no_such_api", "nn.functional.pixel_shuffle", "nn.functional.unfold", "unfold"]

    result = run_docpair("legend", *names, "--out", ".", "--format", "svg", "--source", packages, cwd=tmp_path)

    assert result.exit_code == 2
    assert "paddle.no_such_api: Paddle has no such API" in result.err
    assert "paddle.zeros: The example has no call of zeros" in result.err
    written = {file.name for file in tmp_path.iterdir()}
    assert written == {"tril.svg", "pixel_shuffle.svg", "nn.functional.unfold.svg", "unfold.svg"}


def test_the_python_api_draws_an_entry(packages, tmp_path):
    code = "from docpair.legend import draw_api; draw_api('vstack').save('v.svg')"

    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(packages)})

    assert "1. A 1-D input becomes a row" in (tmp_path / "v.svg").read_text(encoding="utf-8")
