"""`docpair legend --code`, and bad input. NumPy only, so these run everywhere."""

import importlib.util

import pytest
from support import run_docpair

from docpair.legend.tracing.child import trace_jobs
from docpair.legend.tracing.snippet import Job

GIVEN = "import numpy as np; x = np.array([1, 2]); "


def test_json_is_the_trace_alone_and_writes_nothing(tmp_path):
    code = GIVEN + "import os; print('noise'); os.write(1, b'more'); np.flip(x, [0])"

    result = run_docpair("legend", "--code", code, "--format", "json", cwd=tmp_path)

    tensor = {"shape": [2], "dtype": "int64"}
    output = {"name": "out", **tensor, "values": [2, 1], "relation": "copy", "origins": [[[0, 1]], [[0, 0]]]}
    inputs = [{"name": "x", **tensor, "values": [1, 2]}]
    assert result.json == {"steps": [{"call": "np.flip(x, [0])", "inputs": inputs, "outputs": [output]}]}
    assert list(tmp_path.iterdir()) == []


def test_a_snippet_from_standard_input_is_named_for_its_last_call(tmp_path):
    result = run_docpair("legend", "--code", "-", cwd=tmp_path, stdin=f"\ufeff{GIVEN}np.roll(x[::-1], 1)\r\n".encode())

    assert result.exit_code == 0
    assert (tmp_path / "roll.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_in_the_working_directory_does_not_stand_in_for_numpy(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/numpy.py").write_text("raise SystemExit(3)")

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path / "work")
        (steps,) = trace_jobs([Job(GIVEN + "x.T")], 60)

    assert steps[0].call == "x.T"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (GIVEN + "\nx.reshape(3)", "at line 2: ValueError: cannot reshape"),
        ("x = (", "at line 1: SyntaxError"),
        (GIVEN + "import os; x.T; os.abort()", "crashed"),
        (GIVEN + "x.T\nwhile True: pass", "raise --timeout"),
        (GIVEN + "input()", "EOFError"),
        (GIVEN + "np.ones((4000, 4000)).T", "shape [4000, 4000] is too large"),
        (GIVEN + "x.reshape(1, 1, 1, 1, 2)", "has 5 axes"),
        (GIVEN + "\nwhile True: x = x[::-1]", "more than 12 tensor operations"),
        (GIVEN, "no tensor operation"),
    ],
)
def test_a_bad_snippet_gets_one_line_and_leaves_no_file(tmp_path, code, message):
    seconds = 1 if "timeout" in message else 60

    result = run_docpair("legend", "--code", code, "--out", "out", "--timeout", seconds, cwd=tmp_path)

    assert result.exit_code == 2
    assert message in result.err
    assert result.err.count("\n") == 1
    assert not list(tmp_path.glob("out/*"))


def test_a_crash_does_not_stop_the_batch_and_one_while_probing_only_loses_origins():
    fragile = "import os\nnp.apply_along_axis(lambda row: row if row[0] == 1 else os.abort(), 0, x)"

    crashed, probed, sound = trace_jobs([Job("import os; os.abort()"), Job(fragile, GIVEN), Job("x.T", GIVEN)], 60)

    assert "crashed" in crashed.message.en
    assert (probed[0].outputs[0].values, probed[0].outputs[0].origins) == ((1, 2), None)
    assert sound[0].outputs[0].origins == (((0, 0),), ((0, 1),))


@pytest.mark.skipif(importlib.util.find_spec("paddle") is not None, reason="PaddlePaddle is installed")
def test_a_missing_framework_is_reported_once(tmp_path):
    result = run_docpair("legend", "--all", "--out", "out", cwd=tmp_path)

    assert result.exit_code == 2
    assert result.err.count("pip install paddlepaddle") == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name an API"),
        (["flip"], "Name a folder with --out"),
        (["../flip", "--out", "."], "no API name"),
        (["flip", "--insert", "--out", "."], "leave out --out"),
        (["--all", "--gallery"], "--gallery needs --out"),
    ],
)
def test_wrong_usage(tmp_path, arguments, message):
    result = run_docpair("legend", *arguments, cwd=tmp_path)

    assert result.exit_code == 2
    assert message in result.err
