"""The trees on which `speed.py` times the commands."""

import re
import shutil
import subprocess
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "example"
# The definition of `flip`, up to the end of its docstring's first line.
FLIP = re.compile(r'''(?m)^def flip\([^"]*"""\s*.+''')
_PARTS = [f"part{number}" for number in range(1, 10)]


def copy_tree(checkout: Path, target: Path) -> Path:
    shutil.copytree(checkout / "docs", target / "docs")
    return target


def paddle_checkout(site_packages: Path, target: Path) -> Path:
    """Make a checkout of an installed release: its Python files, without what the build generates."""
    built = ("*.so*", "libs", "include", "version", "cuda_env.py", "*_pb2.py", "tensor.pyi", "generated_*_patch.py")
    ignore = shutil.ignore_patterns(*built, "__pycache__")
    shutil.copytree(site_packages / "paddle", target / "python/paddle", ignore=ignore)
    return target


def summary_end(module: Path) -> int:
    """Return the offset at which the first line of `flip`'s docstring ends."""
    found = FLIP.search(module.read_text("utf-8"))
    assert found
    return found.end()


def tenfold_source(source: Path, target: Path) -> Path:
    """Make a framework that has nine more copies of itself as subpackages, so that its modules are distinct."""
    python_files = [file for file in source.glob("paddle/**/*.py*") if file.suffix in (".py", ".pyi")]
    for part in ("", *_PARTS):
        for file in python_files:
            _write(target / "paddle" / part / file.relative_to(source / "paddle"), file.read_bytes())
    (record,) = source.glob("paddlepaddle*.dist-info/RECORD")
    hashes = record.read_text(encoding="utf-8")
    more = (re.sub(r"(?m)^paddle/", f"paddle/{part}/", hashes) for part in _PARTS)
    _write(target / record.relative_to(source), "".join([hashes, *more]).encode())
    return target


def multiply_pages(docs: Path) -> None:
    """Add the pages of the subpackages that `tenfold_source` makes, with labels of their own, and as much Markdown."""
    for file in (*docs.glob("api/paddle/**/*.rst"), *docs.rglob("*.md")):
        path, text = file.relative_to(docs), file.read_text(encoding="utf-8")
        is_api = path.parts[:2] == ("api", "paddle")
        for part in _PARTS:
            copy = re.sub(r"(cn_api_paddle|cn_overview|about)_", rf"\1_{part}_", text)
            target = docs.joinpath("api/paddle", part, *path.parts[2:]) if is_api else docs / part / path
            _write(target, copy.replace("paddle.", f"paddle.{part}.").encode())


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def git(root: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def commit_three_page_change(root: Path) -> None:
    """Commit the tree, then edit two pages and add one that has faults and no Overview row."""
    git(root, "init")
    git(root, "add", "docs")
    git(root, "commit", "-m", "Start")
    folder = root / "docs/api/paddle"
    (folder / "flop_cn.rst").write_bytes((folder / "flip_cn.rst").read_bytes().replace(b"flip", b"flop"))
    for name in ("flip_cn.rst", "roll_cn.rst"):
        (folder / name).write_bytes((folder / name).read_bytes() + "\n把``x``转为Tensor,再返回\n".encode())
    git(root, "add", "docs")
    git(root, "commit", "-m", "Change three pages")
