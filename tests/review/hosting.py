"""Serve a git repository's branch `work` as a pull request, and a framework's pull requests beside it."""

import io
import subprocess
import tarfile
from base64 import b64encode
from hashlib import sha1

from github.server import Response
from review.changes import assert_in_diff, commit

PULL = "/repos/{owner}/{repo}/pulls/{pull_number}"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
FORK = {"id": 2, "full_name": "author/docs"}
NOT_FOUND = Response({"message": "Not Found"}, 404)


class Hosting:
    """`pull` overrides fields of the pull request, which is number 7 and comes from a fork.

    `frameworks` maps a pull request's number or a branch's name to the files under `python`, and `merged` has the
    numbers of those merged into `develop`. `others` are more open pull requests of the docs.
    """

    name = "o/docs"

    def __init__(self, github, project):
        self.github, self.project = github, project
        self.pull, self.frameworks, self.reviews, self.comments = {}, {}, [], []
        self.merged, self.others = set(), []
        self.account = BOT
        self.lists_whole_commits = True
        for method, template, handler in (
            ("GET", "/user", self._user),
            ("GET", "/repos/{owner}/{repo}/pulls", self._list),
            ("GET", PULL, self._pull),
            ("GET", PULL + "/files", lambda request: request.page(self._files())),
            ("GET", PULL + "/reviews", lambda request: request.page(self.reviews)),
            ("GET", PULL + "/comments", lambda request: request.page(self.comments)),
            ("POST", PULL + "/reviews", self._create),
            ("PUT", PULL + "/reviews/{review_id}", self._update),
            ("GET", "/repos/{owner}/{repo}/git/ref/{ref}", self._ref),
            ("GET", "/repos/{owner}/{repo}/compare/{basehead}", self._compare),
            ("GET", "/repos/{owner}/{repo}/git/trees/{tree_sha}", self._tree),
            ("GET", "/repos/{owner}/{repo}/git/blobs/{file_sha}", self._blob),
            ("GET", "/repos/{owner}/{repo}/tarball/{ref}", self._tarball),
        ):
            github.route(method, template)(handler)
        self.archive_host = github

    def run(self, *args, cwd=".", **options):
        return self.project.run("review", "--pr", f"{self.name}#7", "--format", "json", *args, cwd=cwd, **options)

    def review(self, *args, **options):
        commit(self.project)
        result = self.run(*args, **options)
        assert result.exit_code in (0, 1), result.err
        return result.json

    def requests_for(self, part):
        return [request for request in self.github.requests if part in request.path]

    def repository(self, name):
        """Return the git repository behind a name, or None for the framework, which has only `frameworks`."""
        return None if name.endswith("Paddle") else self.project

    def _git(self, *args, request=None):
        project = self.repository(request.args["repo"]) if request else self.project
        return subprocess.run(["git", *args], cwd=project.root, capture_output=True, check=True).stdout

    def _at(self, revision):
        return {"sha": self.project.git("rev-parse", revision).strip()}

    def _user(self, _):
        return (
            Response({"message": "Resource not accessible by integration"}, 403)
            if self.account is BOT
            else self.account
        )

    def described(self):
        return {
            "number": 7,
            "state": "open",
            "title": "Improve a page",
            "body": None,
            "user": {"login": "author"},
            "labels": [],
            "base": {"ref": "develop", **self._at("develop")},
            "head": {"ref": "work", "repo": FORK, **self._at("work")},
            **self.pull,
        }

    def _list(self, request):
        """GitHub ignores a `head` that it cannot make sense of, so this lists all."""
        pulls = [*self.others, self.described()]
        return request.page([pull for pull in pulls if pull["state"] == request.query["state"]])

    def _pull(self, request):
        number = int(request.args["pull_number"])
        if self.repository(request.args["repo"]):
            return self.described() if number == 7 else NOT_FOUND
        if number not in self.frameworks:
            return NOT_FOUND
        merged = number in self.merged
        ends = {"base": {"ref": "develop"}, "head": {"sha": _commit_of(number)}}
        return {"state": "closed" if merged else "open", "merged": merged, **ends}

    def _ref(self, request):
        branch = request.args["ref"].removeprefix("heads/")
        if project := self.repository(request.args["repo"]):
            sha = project.git("for-each-ref", "--format=%(objectname)", f"refs/heads/{branch}").strip()
            return {"object": {"sha": sha}} if sha else NOT_FOUND
        return {"object": {"sha": _commit_of(branch)}} if branch in self.frameworks else NOT_FOUND

    def _files(self):
        fields = iter(self.project.git("diff", "--name-status", "-z", "-M", "develop...work").split("\0")[:-1])
        files = []
        for status in fields:
            paths = [next(fields) for _ in range(1 + (status[0] == "R"))]
            diff = self._git("diff", "-M", "develop...work", "--", *paths).decode(errors="replace")
            file = {
                "filename": paths[-1],
                "status": {"A": "added", "D": "removed", "R": "renamed"}.get(status[0], "modified"),
            }
            file |= {"previous_filename": paths[0]} if status[0] == "R" else {}
            files.append(file | ({"patch": diff[diff.index("\n@@") + 1 : -1]} if "\n@@" in diff else {}))
        return files

    def _compare(self, request):
        return {
            "merge_base_commit": {"sha": self.project.git("merge-base", *request.args["basehead"].split("...")).strip()}
        }

    def _tree(self, request):
        entries, name, recursive = [], request.args["tree_sha"], "recursive" in request.query
        if (
            recursive
            and not self.lists_whole_commits
            and self._git("cat-file", "-t", name, request=request) != b"tree\n"
        ):
            return {"tree": [], "truncated": True}
        listed = self._git("ls-tree", "-rtlz" if recursive else "-lz", name, request=request).decode()
        for row in listed.split("\0")[:-1]:
            facts, path = row.split("\t", 1)
            mode, kind, sha, size = facts.split()
            entries.append(
                {"path": path, "mode": mode, "type": kind, "sha": sha} | ({"size": int(size)} if kind == "blob" else {})
            )
        return {"tree": entries, "truncated": False}

    def _blob(self, request):
        return {"content": b64encode(self._git("cat-file", "blob", request.args["file_sha"], request=request)).decode()}

    def _tarball(self, request):
        if not self.repository(request.args["repo"]):
            data = _archive(
                next(files for key, files in self.frameworks.items() if _commit_of(key) == request.args["ref"])
            )
        else:
            data = self._git("archive", "--format=tar.gz", "--prefix=top/", request.args["ref"], request=request)
        self.archive_host.fail(Response(data), "GET", "/archive")
        return Response(None, 302, {"location": f"{self.archive_host.url}/archive"})

    def _create(self, request):
        assert request.json["commit_id"] == self._at("work")["sha"]
        assert_in_diff(self.project, request.json["comments"], "develop", "work")
        self.comments += [{"body": comment["body"], "user": self.account} for comment in request.json["comments"]]
        address = f"{self.github.url}/{self.name}/pull/7#pullrequestreview-{len(self.reviews)}"
        self.reviews.append(
            {"id": len(self.reviews), "body": request.json["body"], "user": self.account, "html_url": address}
        )
        return self.reviews[-1]

    def _update(self, request):
        stored = self.reviews[int(request.args["review_id"])]
        assert stored["user"] == self.account
        stored["body"] = request.json["body"]
        return stored


class FrameworkHosting(Hosting):
    """The pull request is the framework's, and `docs` is the docs repository."""

    name = "PaddlePaddle/Paddle"

    def __init__(self, github, project, docs):
        super().__init__(github, project)
        self.docs = docs

    def repository(self, name):
        return self.project if name.endswith("Paddle") else self.docs


def _commit_of(key):
    return sha1(str(key).encode()).hexdigest()


def _archive(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for path, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(f"top/python/{path}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()
