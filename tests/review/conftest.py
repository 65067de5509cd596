import shutil

import pytest
from github.server import local_github  # noqa: F401
from review.changes import OVERVIEW, commit, overview, page, path_of
from review.hosting import Hosting
from support import REPOSITORY, Project


@pytest.fixture
def repo(project):
    """A checkout of the branch `work`, which has not left `develop` yet. Its two pages have no findings."""
    for name in ("flip", "roll"):
        project.write(path_of(name), page(name))
    project.write(OVERVIEW, overview("flip", "roll"))
    project.git("init", "-b", "develop")
    commit(project)
    project.git("checkout", "-b", "work")
    return project


@pytest.fixture
def hosting(local_github, repo):  # noqa: F811
    return Hosting(local_github, repo)


@pytest.fixture
def published(tmp_path):
    """A git repository with the project as it is on disk."""
    project = Project(tmp_path / "docpair")
    shutil.copytree(REPOSITORY / "src", project.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(REPOSITORY / name, project.root)
    project.git("init")
    commit(project)
    return project
