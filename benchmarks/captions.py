"""Trace the functions of paddle, paddle.linalg and paddle.nn.functional, and print their captions for reading.

python benchmarks/captions.py SITE_PACKAGES
"""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from docpair.legend.batch import figures, request_for
from docpair.legend.catalogue import catalogue
from docpair.legend.story import tell
from docpair.text.messages import UserError
from docpair.workspace import Workspace

MODULES = ("paddle", "paddle.linalg", "paddle.nn.functional")

packages = str(Path(sys.argv[1]).resolve())
workspace, requests = Workspace(Path.cwd(), packages), []
for api in sorted(workspace.require_source().public_names()):
    module, _, name = api.rpartition(".")
    if module in MODULES and name[0].islower() and api not in catalogue():
        with suppress(UserError):
            requests.append(request_for(api, workspace.require_source))

drawn = traced = changed = 0
for request, figure in figures(requests, 20, [packages]):
    if not isinstance(figure, UserError):
        (step,) = figure.steps
        caption, unconfirmed = tell(step).lesson, tell(replace(step, second=None)).lesson
        print(f"{request.api}: {caption}" + (f" (from one input: {unconfirmed})" if caption != unconfirmed else ""))
        drawn += bool(figure.svg)
        traced += step.outputs[0].relation != "unknown"
        changed += caption != unconfirmed
print(f"{len(requests)} examples run, {drawn} drawn, {traced} with origins, {changed} changed by the second input")
