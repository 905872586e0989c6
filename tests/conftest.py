import pytest

from tests.learner import Clock, new_tutor


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the real user's data."""
    monkeypatch.setenv("MDP_TUTOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def tutor(home, clock):
    return new_tutor(clock)


@pytest.fixture
def lesson_file(tmp_path):
    def write(text, name="mine"):
        path = tmp_path / f"{name}.toml"
        path.write_text(text, "utf-8")
        return str(path)

    return write
