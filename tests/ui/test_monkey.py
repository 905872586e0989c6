"""Seeded random keys, pastes, clicks and resizes. Pilot raises whatever the app does."""

from random import Random

import pytest
from textual import events

from tests.ui.seat import seated

KEYS = [
    *["enter"] * 12,
    *"??<>>0123./;-abcAzrwp ",
    *["up", "down", "left", "right", "tab", "shift+tab", "pageup", "pagedown", "space", "home"],
    *["backspace", "f1", "escape", "ctrl+s", "ctrl+o", "ctrl+r", "ctrl+g", "ctrl+t", "ctrl+u"],
]
PASTES = ["\x1b[2J[/b]", "9" * 5000, "1/0", "9^9^9", "1;2;3", "a\nb", "((((", "😀‍γ", "inf", ""]
STARTS = {
    "home": lambda tutor: None,
    "lesson": lambda tutor: tutor.learn("ending"),
    "policy walk": lambda tutor: tutor.step("policy-iteration"),
    "grid walk": lambda tutor: tutor.step("grid-worlds"),
    "sample walk": lambda tutor: tutor.step("q-learning"),
    "drill": lambda tutor: tutor.drill(),
    "quiz": lambda tutor: tutor.quiz(most=5),
    "exam": lambda tutor: tutor.quiz(most=5, exam=True, minutes=10),
}


async def thrash(seat, random, times):
    for _ in range(times):
        width, height = seat.app.size
        match random.randrange(25):
            case 0:
                size = random.choice([(80, 24), (140, 40), (60, 18), (1, 1), (25, 50), (200, 7)])
                await seat.pilot.resize_terminal(*size)
            case 1:
                seat.app.post_message(events.Paste(random.choice(PASTES)))
            case 2:
                await seat.pilot.click(
                    offset=(random.randrange(width), random.randrange(height - 1 or 1))
                )
            case 3:  # typed ahead, faster than screens can change
                for key in random.choices(["enter", "escape", "f1", "ctrl+o", "down"], k=4):
                    seat.app.post_message(events.Key(key, None))
            case _:
                await seat.press(random.choice(KEYS))


@pytest.mark.parametrize("start", STARTS)
async def test_nothing_crashes_the_app(tutor, start):
    async with seated(tutor, STARTS[start](tutor)) as seat:
        await thrash(seat, Random(start), 150)
        await seat.pilot.resize_terminal(80, 24)
        await seat.press(*["escape"] * 8)
        assert "Markov decision processes, step by step" in seat.text
