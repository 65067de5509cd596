import os
import shutil
import tarfile
from functools import cache
from pathlib import Path

import pytest
from support import Project


@pytest.fixture(autouse=True, scope="session")
def isolated_environment(tmp_path_factory):
    """Keep the user's cache, language, GitHub account and model out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.setenv("GITHUB_API_URL", "http://127.0.0.1:9")
        for name in (
            "GITHUB_TOKEN",
            "GH_TOKEN",
            "OPENAI_BASE_URL",
            "OPENAI_API_KEY",
            "GITHUB_STEP_SUMMARY",
            "FORCE_COLOR",
        ):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def project(tmp_path):
    """An empty docs checkout."""
    (tmp_path / "checkout/docs/api/paddle").mkdir(parents=True)
    return Project(tmp_path / "checkout")


def folder_from_environment(name, holds):
    if not os.environ.get(name):
        pytest.skip(f"set {name} to the folder with {holds}")
    return Path(os.environ[name]).resolve()


@pytest.fixture(scope="session")
def real_data():
    """The labelled cases, pull requests and boards, which are not published with the trees."""
    folder = folder_from_environment("DOCPAIR_TEST_DATA", "the labelled cases")
    if not (folder / "reviews").is_dir():
        pytest.skip(f"{folder} has no labelled cases")
    return folder


@pytest.fixture(scope="session")
def frameworks():
    """Holds `<version>/paddle` for each release under test, and their wheels in `wheels/`."""
    return folder_from_environment("DOCPAIR_TEST_FRAMEWORKS", "the paddlepaddle releases")


@pytest.fixture(scope="session")
def real_tree(tmp_path_factory):
    """`real_tree("2024-12")` is that docs tree, shared by all tests: never write to it."""
    data = folder_from_environment("DOCPAIR_TEST_DATA", "the real docs trees, which tests/get_data.py fetches")

    @cache
    def unpack(month="2024-12"):
        folder = tmp_path_factory.mktemp("tree")
        with tarfile.open(data / f"corpus/paddle-docs-{month}.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)
        return Project(folder / f"paddle-docs-{month}")

    return unpack


@pytest.fixture
def real_tree_copy(real_tree, tmp_path):
    """`real_tree_copy("2024-12")` is a copy that a test may change."""
    return lambda month="2024-12": Project(shutil.copytree(real_tree(month).root, tmp_path / month))
