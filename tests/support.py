"""Run docpair as a user does, on a docs checkout made for one test."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

REPOSITORY = Path(__file__).resolve().parent.parent


@dataclass
class Result:
    exit_code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run_docpair(*args, cwd, env=None, stdin=None, timeout=300):
    done = subprocess.run(
        [sys.executable, "-m", "docpair", *map(str, args)],
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        input=stdin,
        capture_output=True,
        timeout=timeout,
    )
    result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback (most recent call last)" not in result.err, result.err
    return result


@dataclass
class Project:
    root: Path

    def write(self, path, content):
        """Write a file under the root. Text is dedented, and loses a leading line break."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            # Since Python 3.14, dedent takes the CR out of blank lines.
            content = (content if "\r" in content else dedent(content)).removeprefix("\n").encode()
        file.write_bytes(content)
        return file

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def run(self, *args, cwd=".", **options):
        return run_docpair(*args, cwd=self.root / cwd, **options)

    def git(self, *args):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        command = ["git", *identity, *map(str, args)]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True).stdout.decode()
