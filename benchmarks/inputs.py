"""The trees on which `speed.py` times the commands."""

import re
import shutil
import subprocess
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "example"


def copy_tree(checkout: Path, target: Path) -> Path:
    shutil.copytree(checkout / "docs", target / "docs")
    return target


def paddle_checkout(site_packages: Path, target: Path) -> Path:
    """Make a checkout of an installed release: its Python files, without what the build generates."""
    built = ("*.so*", "libs", "include", "version", "cuda_env.py", "*_pb2.py", "tensor.pyi", "generated_*_patch.py")
    ignore = shutil.ignore_patterns(*built, "__pycache__")
    shutil.copytree(site_packages / "paddle", target / "python/paddle", ignore=ignore)
    return target


def tenfold(checkout: Path, source: Path, target: Path) -> tuple[Path, Path]:
    """Make a tree with ten times the pages, and a framework that has their APIs. Return both.

    Each further copy documents a subpackage `paddle.partN`, so that its pages, labels and modules are distinct.
    """
    root = copy_tree(checkout, target / "tree")
    framework = target / "framework"
    python_files = [file for file in source.glob("paddle/**/*.py*") if file.suffix in (".py", ".pyi")]
    (record,) = source.glob("paddlepaddle*.dist-info/RECORD")
    hashes = [record.read_text(encoding="utf-8")]
    for part in ("", *(f"part{number}" for number in range(1, 10))):
        for file in python_files:
            _write(framework / "paddle" / part / file.relative_to(source / "paddle"), file.read_bytes())
        if part:
            hashes.append(re.sub(r"(?m)^paddle/", f"paddle/{part}/", hashes[0]))
            _copy_pages(checkout / "docs", root / "docs", part)
    _write(framework / record.relative_to(source), "".join(hashes).encode())
    return root, framework


def _copy_pages(docs: Path, target: Path, part: str) -> None:
    for file in (*docs.glob("api/paddle/**/*.rst"), *docs.rglob("*.md")):
        path, text = file.relative_to(docs), file.read_text(encoding="utf-8")
        text = re.sub(r"(cn_api_paddle|cn_overview|about)_", rf"\1_{part}_", text).replace("paddle.", f"paddle.{part}.")
        inside = path.parts[:2] == ("api", "paddle")
        _write(target.joinpath("api/paddle", part, *path.parts[2:]) if inside else target / part / path, text.encode())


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
