"""The author's preview: reloading, seeds, and the keys that it shows."""

import asyncio
import re
from contextlib import asynccontextmanager
from html import unescape
from pathlib import Path

from tests.authoring.commands import run
from tests.learner import MACHINE, new_tutor, question
from tui_mdp.authoring.preview import Preview
from tui_mdp.ui.app import TutorApp
from tui_mdp.ui.screens.preview import preview_screen

PAGES = question("first", "n") + question("second", "V(1, policy=mu0)")
LESSON = "[params]\nn = { default = 1, choices = [100, 200] }\n" + MACHINE + PAGES


def save(text):
    """Save the lesson as editors do that write another file, and then move it into place."""
    Path("x.tmp").write_text(text, "utf-8")
    Path("x.tmp").replace("x.toml")


def screen(pilot):
    """The words on the app's screen."""
    texts = re.findall(r">([^<]*)</text>", pilot.app.export_screenshot())
    return " ".join(unescape("".join(texts)).split())


async def shows(pilot, words):
    """The preview looks at the file by a timer. The limit only ends a test that has failed."""
    async with asyncio.timeout(60):
        while words not in screen(pilot):
            await pilot.pause(0.05)


@asynccontextmanager
async def previewing(text, size=(120, 45)):
    save(text)
    app = TutorApp(new_tutor(), preview_screen(Preview(Path("x.toml"))))
    async with app.run_test(size=size) as pilot:
        yield pilot


async def test_keys_seeds_and_no_record():
    async with previewing(LESSON) as pilot:
        await pilot.press("ctrl+y")
        await shows(pilot, "The answer is 1.")
        await pilot.press("ctrl+n")
        assert "seed 1" in screen(pilot) and re.search(r"answer is \d{3}\.", screen(pilot))
        await pilot.press("ctrl+p", "ctrl+p", "ctrl+p", "ctrl+y")
        assert "defaults" in screen(pilot) and "answer is" not in screen(pilot)
        await pilot.press("1", "enter")
        await shows(pilot, "Right")
        await pilot.press("greater_than_sign", "greater_than_sign", "ctrl+y")
        await shows(pilot, "265/11")
        assert "If you stop at the immediate cost" in screen(pilot)
    assert "0 in all" in run("progress")[1]


async def test_it_follows_the_file_and_keeps_its_page():
    async with previewing(LESSON) as pilot:
        await pilot.press("greater_than_sign")
        save(LESSON.replace(PAGES, question("new", "2") + PAGES).replace("Find", "Seek"))
        await shows(pilot, "Seek second.")
        save(LESSON.replace("discount = 0.9", "discount = 5"))
        await shows(pilot, "x.toml:6:")
        assert "Seek second." in screen(pilot)
        save(LESSON + "expect = 1")
        await shows(pilot, "Find second.")
        await pilot.app.workers.wait_for_complete()
        assert "1 fault" in screen(pilot)
        await pilot.press("ctrl+l")
        await shows(pilot, "expect is 1")


async def test_a_file_that_is_faulty_from_the_start():
    async with previewing("x =") as pilot:
        await shows(pilot, "not valid TOML")
        save(LESSON)
        await shows(pilot, "Find first.")


async def test_a_small_window_keeps_the_question_in_view_with_its_key_or_a_fault():
    lesson = MACHINE + question("only", "Q(1, 'a1')")
    async with previewing(lesson, size=(80, 24)) as pilot:
        await pilot.press("ctrl+y")
        await shows(pilot, "Wrong answers that get a diagnosis")
        assert "Find only." in screen(pilot)
        await pilot.press("ctrl+y")
        await shows(pilot, "Model")
        save(lesson.replace("discount", "discont"))
        await shows(pilot, "Did you mean discount?")
        assert "Find only." in screen(pilot)
