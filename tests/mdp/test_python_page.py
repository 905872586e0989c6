"""The examples of docs/python.md print what their comments say."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

from tests.mdp.test_gymnasium import frozen_lake

DOCS = Path(__file__).parents[2] / "docs"


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_examples(tmp_path, monkeypatch, capsys):
    (tmp_path / "machine.toml").write_text(blocks("toml", "models.md")[0], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "gymnasium", SimpleNamespace(make=lambda _: frozen_lake()))
    monkeypatch.setattr("tui_mdp.cli.python.show_sandbox", lambda *_: None)
    code = "\n".join(blocks("python", "python.md"))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)
