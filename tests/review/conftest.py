import pytest
from github.server import local_github  # noqa: F401
from review.changes import OVERVIEW, commit, overview, page, path_of, publish
from review.hosting import Hosting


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
    return publish(tmp_path)
