"""Runs the command line in this process."""

from click.testing import CliRunner

from tui_mdp.cli.main import cli
from tui_mdp.errors import TutorError


def run(*arguments):
    """The exit status, and all that was printed."""
    result = CliRunner().invoke(cli, list(map(str, arguments)))
    if isinstance(result.exception, TutorError):
        return 1, f"{result.output}{result.exception}\n"
    if result.exception and not isinstance(result.exception, SystemExit):
        raise result.exception
    return result.exit_code, result.output
