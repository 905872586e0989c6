"""The commands for people who write lessons."""

from pathlib import Path

import click


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
def check(paths: tuple[str, ...]) -> None:
    """Report every fault of each lesson."""
    from tui_mdp.course.lesson import open_lesson
    from tui_mdp.tutor.pages import page_card

    for path in paths:
        for page in open_lesson(Path(path)).pages:
            page.walk() if page.spec.walk else page_card(page)


COMMANDS = [check]
