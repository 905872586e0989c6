"""A terminal that is sent trimmed frames shows just what one that is sent them whole does."""

from random import Random

import pyte
import pytest
from textual.geometry import Size

from tui_mdp.ui.link import WHERE_IS_THE_CURSOR
from tui_mdp.ui.trimming import Trimmer

STYLES = ["38;2;1;2;3;48;2;4;5;6", "1;38;2;1;2;3;48;2;9;9;9", "4;38;5;30;48;5;41", "7", "91;104"]
TEXTS = ["a", "ab c", " ", " " * 9, "γ─╮", "x" + " " * 10 + "y"]


def frame(random):
    def piece():
        return f"\x1b[{random.choice(STYLES)}m{random.choice(TEXTS)}\x1b[0m"

    return "\n".join(f"\x1b[{y};{random.randint(1, 4)}H{piece()}{piece()}" for y in (1, 2, 3))


def seen(screen):
    def visible(cell):
        is_blank = cell.data == " " and not (cell.reverse or cell.underscore)
        return cell.bg if is_blank else cell

    return [[visible(screen.buffer[y][x]) for x in range(30)] for y in range(3)]


@pytest.fixture
def trimmer():
    trimmer = Trimmer()
    trimmer.forget(Size(30, 3))
    return trimmer


def test_random_frames_look_the_same(trimmer):
    random, whole, trimmed = Random(1), pyte.Screen(30, 3), pyte.Screen(30, 3)
    for _ in range(100):
        output = frame(random) if random.random() < 0.95 else "\x1b[2J"
        pyte.Stream(whole).feed(output)
        pyte.Stream(trimmed).feed(trimmer.trimmed(output))
        assert seen(trimmed) == seen(whole)


def test_what_is_on_screen_is_sent_again_only_after_a_resize(trimmer):
    output = frame(Random(2))
    first = trimmer.trimmed(output)
    assert trimmer.trimmed(WHERE_IS_THE_CURSOR) == WHERE_IS_THE_CURSOR
    assert trimmer.trimmed(output) == ""
    trimmer.forget(Size(30, 3))
    assert trimmer.trimmed(output) == first


def test_wide_characters_are_always_sent(trimmer):
    assert all("状態" in trimmer.trimmed("\x1b[1;1H状態") for _ in range(2))
