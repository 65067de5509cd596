"""The reader against real releases, with importing them and plain `ast` as the oracles."""

import ast
import json
import os
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from source.packages import without_ends

from docpair.cache import Cache
from docpair.source import open_source
from docpair.source.objects import Definition, Scope
from docpair.source.outline import outline

RELEASES = ("2.6.2", "3.0.0", "3.3.1")
# Set it to 1 to compare every file, which takes fifteen times as long.
FILE_STRIDE = int(os.environ.get("DOCPAIR_TEST_FILE_STRIDE", "15"))


def release(frameworks, version):
    if not (frameworks / version).is_dir():
        pytest.skip(f"paddlepaddle {version} is not in {frameworks}")
    return frameworks / version


def corpus(real_data, version):
    return list(map(json.loads, (real_data / f"corpus/imported-{version}.jsonl").read_text("utf-8").splitlines()))


def imported(folder):
    script = Path(__file__).with_name("imported.py")
    done = subprocess.run([sys.executable, script], env={**os.environ, "PYTHONPATH": str(folder)}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return [json.loads(line) for line in done.stdout.splitlines() if line.startswith(b"{")]


def agrees(source, row):
    api = source.lookup(row["name"]).api
    if api is None or api.params is None:
        return False
    return api.kind == row["kind"] and [param._asdict() for param in api.params] == row["params"]


def assert_accurate(source, rows, share):
    assert [row["name"] for row in rows if row["exists"] and source.lookup(row["name"]).status == "absent"] == []
    signed = [row for row in rows if row.get("params") is not None]
    wrong = [row["name"] for row in signed if not agrees(source, row)]
    assert len(wrong) <= len(signed) * (1 - share), wrong


@pytest.mark.parametrize("version", RELEASES[1:])
def test_installed_cached_and_wheel_agree_with_the_import(frameworks, real_data, tmp_path, version):
    rows = corpus(real_data, version)
    folder, (wheel,) = release(frameworks, version), frameworks.glob(f"wheels/paddlepaddle-{version}-*.whl")

    for path in (folder, wheel):  # The second reads what the first has cached.
        source = open_source(path, Cache(tmp_path))
        assert source.version == version
        assert_accurate(source, rows, 0.997)
        assert {source.lookup(row["name"]).status for row in rows if not row["exists"]} == {"absent"}


@pytest.mark.parametrize("version", RELEASES[1:])
def test_an_unbuilt_checkout(frameworks, real_data, tmp_path, version):
    built = ("*.so*", "libs", "include", "version", "cuda_env.py", "*_pb2.py", "tensor.pyi", "generated_*_patch.py")
    ignore = shutil.ignore_patterns(*built, "__pycache__")
    shutil.copytree(release(frameworks, version) / "paddle", tmp_path / "python/paddle", ignore=ignore)

    assert_accurate(open_source(tmp_path, Cache(None)), corpus(real_data, version), 0.99)


@pytest.mark.parametrize("version", RELEASES)
def test_every_public_name_and_member(frameworks, version):
    folder = release(frameworks, version)
    rows = imported(folder)
    source = open_source(folder, Cache(None))

    public = set(source.public_names())
    assert_accurate(source, [row for row in rows if row["name"] in public], 0.97)
    # Compiled members have no signature to read; those that we do give must be right.
    described = [row for row in rows if (found := source.lookup(row["name"])).status == "absent" or has_params(found)]
    assert len(described) > 3000
    assert_accurate(source, described, 0.997)


def has_params(found):
    return found.api is not None and found.api.params is not None


@pytest.mark.parametrize("version", RELEASES)
def test_the_short_cuts_find_what_a_full_parse_finds(frameworks, version):
    compared = 0
    for file in sorted((release(frameworks, version) / "paddle").rglob("*.py"))[::FILE_STRIDE]:
        text = file.read_text("utf-8-sig")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
        assert without_ends(outline(text)) == without_ends(outline(text, short_cut=False)), file
        compared += compare_definitions(Scope("paddle", str(file), text, outline(text)), tree.body)
    assert compared > 500


def compare_definitions(scope, body):
    compared = 0
    for node in body:
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            continue
        line = min(part.lineno for part in [node, *node.decorator_list])
        places = [(step, place) for step, place, _ in scope.facts["names"][node.name] if place[3:] == [line]]
        found = Definition(scope, node.name, *places[0])
        assert found.line_of(found.head.lineno) == node.lineno
        assert ast.get_docstring(found.head, clean=False) == ast.get_docstring(node, clean=False)
        if isinstance(node, ast.ClassDef):
            compared += compare_definitions(found.body, node.body)
        else:
            assert ast.dump(found.head.args) == ast.dump(node.args)
        compared += 1
    return compared


LOADED_MODULES = """
import pkgutil, sys
import paddle
print(*(name for _, name, _ in pkgutil.walk_packages(paddle.__path__, "paddle.") if name in sys.modules))
"""


def test_only_the_modules_that_are_loaded_are_indexed(frameworks):
    folder = release(frameworks, "3.3.1")
    env = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run([sys.executable, "-c", LOADED_MODULES], env=env, capture_output=True, text=True, check=True)
    loaded, source = {"paddle", *done.stdout.split()}, open_source(folder, Cache(None))

    refused = {name for name in source.public_names() if source.is_unindexed(name)}

    unloaded = {name for name in source.public_names() if name.rpartition(".")[0] not in loaded}
    assert "paddle.quantization.observers.AbsmaxObserver" in unloaded
    # There a function has taken its module's name.
    assert refused - unloaded == set(source.public_names("paddle.text.viterbi_decode"))
    # That is the name at the definition of a function that `paddle.device` exports.
    assert unloaded - refused == {"paddle.device.default_backend.get_device_properties"}
