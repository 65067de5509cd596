import pytest
from translate.checkout import FILES
from translate.models import KEY, ModelServer


@pytest.fixture
def checkout(project):
    for path, text in FILES.items():
        project.write(path, text.encode())
    return project


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ModelServer() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        yield server
