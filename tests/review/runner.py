"""Play the shipped workflows as GitHub Actions does: triggers, conditions, expressions and the action's steps.

GitHub's own two actions are stood in for. The checkout is a clone, and Python is the one that runs the tests.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import count

import yaml
from github.server import TOKEN
from support import REPOSITORY, Project


@dataclass
class Job:
    exit_code: int = 0
    log: str = ""
    summary: str = ""


def read_yaml(path):
    return yaml.load((REPOSITORY / path).read_text(encoding="utf-8"), yaml.BaseLoader)


def evaluate(expression, contexts):
    """Take the part of GitHub's language that the workflows use: names, strings, `==` and `||`."""

    def value(term):
        if "==" in term:
            left, right = map(value, term.split("=="))
            return left == right
        if term.strip().startswith("'"):
            return term.strip(" '")
        assert re.fullmatch(r"[\w.-]+", term.strip()), term
        found = contexts
        for key in term.strip().split("."):
            found = (found or {}).get(key)
        return found

    return next(filter(None, map(value, expression.split("||"))), "")


def expand(values, contexts):
    pattern = re.compile(r"\$\{\{(.*?)\}\}", re.S)
    return {name: pattern.sub(lambda found: str(evaluate(found[1], contexts)), text) for name, text in values.items()}


class Runner:
    """`inputs` are given to the action on top of the workflow's. Without `installs`, pip is left out of its steps.

    `prefix` starts the names of the review's two workflows.
    """

    def __init__(self, hosting, folder, prefix=""):
        self.hosting, self.folder, self.prefix = hosting, folder, prefix
        self.inputs, self.installs = {}, None
        self._numbers = count()

    def pull_request(self, workflow, action="opened"):
        event = {"action": action, "pull_request": self.hosting.described()}
        return self.play(workflow, "pull_request", event)

    def review(self, **forged):
        """Play a fork's pull request from its event on. `forged` is what else the first run's payload says."""
        request, review = f"{self.prefix}review-request.yml", f"{self.prefix}review.yml"
        assert self.pull_request(request).exit_code == 0
        name, head = read_yaml(f"docs/workflows/{request}")["name"], self.hosting.described()["head"]
        assert name in read_yaml(f"docs/workflows/{review}")["on"]["workflow_run"]["workflows"]
        run = {"name": name, "event": "pull_request", "pull_requests": [], "head_repository": head["repo"]}
        run |= {"head_branch": head["ref"], "head_sha": head["sha"], **forged}
        return self.play(review, "workflow_run", {"action": "completed", "workflow_run": run})

    def play(self, file, event_name, event):
        """Return the workflow's one job, or None if its condition skips it."""
        workflow = read_yaml(f"docs/workflows/{file}")
        assert event.get("action") in workflow["on"][event_name].get("types", [None])
        (job,) = workflow["jobs"].values()
        # A fork's own run gets a token that cannot write, whatever it asks for.
        permissions = job.get("permissions", workflow["permissions"])
        writes = event_name != "pull_request" and permissions.get("pull-requests") == "write"
        github = {"event_name": event_name, "event": event, "token": TOKEN if writes else "read-only"}
        contexts = {"github": github, "inputs": event.get("inputs")}
        if not evaluate(job.get("if", "'always'"), contexts):
            return None

        home = Project(self.folder / f"job-{next(self._numbers)}")
        self._workspace, self._job = Project(home.root / "workspace"), Job()
        self._env = {
            "GITHUB_EVENT_PATH": str(home.write("event.json", json.dumps(event))),
            "GITHUB_STEP_SUMMARY": str(summary := home.write("summary.md", "")),
            "GITHUB_REPOSITORY": self.hosting.name,
            "GITHUB_ACTION_PATH": str(self.installs),
            "RUNNER_TEMP": str(home.root),
        }
        self._workspace.root.mkdir()
        for step in job["steps"]:
            given = expand(step.get("with", {}), contexts)
            if "run" in step:
                self._shell(step, contexts)
            elif step["uses"].startswith("actions/checkout@"):
                assert "ref" not in given
                assert given.get("repository") in (None, "PaddlePaddle/docs")
                self._check_out(given.get("repository", self.hosting.name), merged=event_name == "pull_request")
            else:
                self._action(given | self.inputs, github, home)
        self._job.summary = summary.read_text(encoding="utf-8")
        return self._job

    def _check_out(self, name, merged):
        source, base = self.hosting.repository(name).root, self.hosting.described()["base"]["ref"]
        self._workspace.git("clone", "--no-local", "--single-branch", "-b", base if merged else "develop", source, ".")
        if merged:
            self._workspace.git("pull", "--no-ff", "--no-rebase", "--no-edit", source, "work")

    def _action(self, given, github, home):
        action = read_yaml("action.yml")
        defaults = expand({name: item["default"] for name, item in action["inputs"].items()}, {"github": github})
        assert given.keys() <= defaults.keys()
        steps = {"python": {"outputs": {"python-path": sys.executable if self.installs else stand_in_python(home)}}}
        for step in action["runs"]["steps"]:
            if "run" in step:
                self._shell(step, {"github": github, "inputs": defaults | given, "steps": steps})

    def _shell(self, step, contexts):
        if self._job.exit_code:
            return
        inherited = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"}
        done = subprocess.run(
            [shutil.which("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=self._workspace.root,
            env=inherited | self._env | expand(step.get("env", {}), contexts),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._job.exit_code, self._job.log = done.returncode, self._job.log + done.stdout


def stand_in_python(home):
    """Return a `python` whose new environment has this docpair, and whose pip downloads what is in $WHEELS."""
    script = f"""
        #!/bin/bash
        case "$3 $4" in
          "venv --clear")
            mkdir -p "$5/bin" && cp "$0" "$5/bin/python"
            printf '#!/bin/sh\\nexec "%s" -m docpair "$@"\\n' "{sys.executable}" > "$5/bin/docpair"
            chmod +x "$5/bin/docpair" ;;
          "pip download") cp -r "$WHEELS/${{@: -1}}" "${{@: -2:1}}" ;;
        esac
        """
    file = home.write("python", script)
    file.chmod(0o755)
    return file
