"""An example touches nothing of the user's, and no process outlives the command."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from textwrap import indent

import pytest
from support import run_docpair

from docpair.legend.tracing.child import trace_jobs
from docpair.legend.tracing.confinement import refuse_outside_work
from docpair.legend.tracing.snippet import Job
from docpair.text.messages import UserError

FLIP = "import numpy as np; x = np.array([1, 2]); np.flip(x)"
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield listening


def draw_example(tmp_path, example):
    """Draw the one API of a small framework, from the folder `work`, which is also the user's home."""
    for folder in ("work", "tmp", "site/paddle"):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    block = indent(indent(example, ">>> "), " " * 12)
    docstring = f"\n    Turn.\n\n    Examples:\n        .. code-block:: python\n\n{block}\n    "
    module = f'__all__ = ["flipud"]\ndef seed(n): ...\ndef flipud(x):\n    r"""{docstring}"""\n'
    (tmp_path / "site/paddle/__init__.py").write_text(module)
    env = {"PYTHONPATH": tmp_path / "site", "HOME": tmp_path / "work", "TMPDIR": tmp_path / "tmp"}
    arguments = ("legend", "flipud", "--format", "json", "--source", tmp_path / "site")
    return run_docpair(*arguments, cwd=tmp_path / "work", env=env)


def test_an_example_writes_into_a_folder_that_is_then_removed(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/emb.pdparams").write_text("mine")
    example = """\
import numpy as np, os, tempfile
open("emb.pdparams", "w").close()
os.mkdir(os.path.expanduser("~/models"))
tempfile.mkdtemp()
np.flipud(np.array([len(os.listdir()), 0]))"""

    result = draw_example(tmp_path, example)

    assert result.json["steps"][0]["outputs"][0]["values"] == [0, 3]
    assert [(file.name, file.read_text()) for file in (tmp_path / "work").iterdir()] == [("emb.pdparams", "mine")]
    assert not list((tmp_path / "tmp").iterdir())


def test_an_example_that_downloads_is_not_run(tmp_path, server):
    result = draw_example(tmp_path, f"import socket\nsocket.create_connection({server.getsockname()})")

    assert result.exit_code == 2
    assert "Refused to run the example, which uses the network (socket)" in result.err
    with pytest.raises(BlockingIOError):
        server.accept()


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("paddle.hub.list('owner/name')", "paddle.hub"),
        ("from paddle.vision.datasets import MNIST", "paddle.vision.datasets"),
        ("from paddle import vision as v\nv.datasets.MNIST()", "paddle.vision.datasets"),
        ("import paddle.distributed as dist", "paddle.distributed"),
        ("from paddle.text import Imdb", "paddle.text.Imdb"),
        ("resnet18(pretrained=True)", "pretrained=True"),
        ("DataLoader(data, num_workers=2)", "num_workers=2"),
        ("import os\nos.system('true')", "os.system"),
        ("fetch('http://127.0.0.1/a')", "http://127.0.0.1/a"),
    ],
)
def test_outside_work_is_seen_in_the_text(code, named):
    with pytest.raises(UserError) as refusal:
        refuse_outside_work(code)

    assert f"({named})" in refusal.value.message.en


def test_like_names_are_not_refused():
    code = "import os, paddle.distribution\nsocket = x\nsocket.sum(); os.path.sep; f(pretrained=False, num_workers=0)"

    assert refuse_outside_work(code) is None


def test_what_the_text_hides_is_stopped_and_the_batch_goes_on(tmp_path, server):
    mine = tmp_path / "mine"
    mine.write_text("mine")
    deeds = {
        f"import socket; socket.socket().connect({server.getsockname()})": "network",
        f"import os; os.system('rm {mine}')": "process",
        "import os; os.fork()": "process",
        f"open({str(mine)!r}, 'w')": "outside",
        f"import os; os.remove({str(mine)!r})": "outside",
        f"import os; open('a', 'w'); os.replace('a', {str(mine)!r})": "outside",
        f"try: open({str(mine)!r}, 'a')\nexcept: pass": "outside",
    }

    *stopped, drawn = trace_jobs([Job(f"{deed}\n{FLIP}") for deed in [*deeds, ""]], 60)

    assert all(word in error.message.en for word, error in zip(deeds.values(), stopped, strict=True))
    assert drawn[0].call == "np.flip(x)"
    assert mine.read_text() == "mine"
    with pytest.raises(BlockingIOError):
        server.accept()


def test_the_user_s_own_code_runs_in_their_folder(tmp_path):
    result = run_docpair("legend", "--code", f"open('mine', 'w'); {FLIP}", "--format", "json", cwd=tmp_path)

    assert (result.exit_code, (tmp_path / "mine").exists()) == (0, True)


SPAWNS = """
import os, subprocess
started = [subprocess.Popen(["sleep", "60"], start_new_session=apart).pid for apart in (False, True)]
with open("new", "w") as file:
    print(os.getpid(), *started, file=file)
os.rename("new", "pids")
"""


def running(tmp_path):
    return [pid for pid in (tmp_path / "pids").read_text().split() if Path("/proc", pid).exists()]


def wait_for(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@linux
@pytest.mark.parametrize("ending", [FLIP, "os.abort()"])
def test_no_process_outlives_the_command(tmp_path, ending):
    run_docpair("legend", "--code", SPAWNS + ending, "--format", "json", cwd=tmp_path)

    assert running(tmp_path) == []


@linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stuck_snippet_ends_with_a_command_that_is_stopped(tmp_path, name):
    # The power holds the interpreter's lock, so no thread of that process could end it.
    command = [sys.executable, "-m", "docpair", "legend", "--code", SPAWNS + "n = 9; n ** n ** n", "--timeout", "60"]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True) as docpair:
        wait_for((tmp_path / "pids").exists)
        os.killpg(docpair.pid, getattr(signal, name))

    wait_for(lambda: not running(tmp_path))
