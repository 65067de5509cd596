"""Small `paddle` packages, written for one test."""

import json
import re

from support import Project

from docpair.cache import Cache
from docpair.conventions.model import format_params
from docpair.source import open_source


def write_package(folder, files):
    """`files` maps a path inside the package to its content."""
    for path, content in {"__init__.py": "", **files}.items():
        Project(folder).write(f"paddle/{path}", content)
    return folder


def make_source(folder, files, cache=None):
    return open_source(write_package(folder, files), Cache(cache))


def declared(source, name):
    return format_params(source.lookup(name).api.call_params)


def statuses(source, *names):
    return [source.lookup(name).status for name in names]


def without_ends(facts):
    """A cut definition runs on to the next statement, and so takes in blank lines and comments."""
    return re.sub(r'(\["(?:def|class)", \d+), \d+', r"\1", json.dumps(facts))
