import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The commands write where they are run."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
