"""Makes docs/walk.png: python -m docs.screenshot. It needs resvg-py and DejaVu Sans Mono."""

import asyncio
import os
import tempfile
from pathlib import Path

from resvg_py import svg_to_bytes

from tests.learner import new_tutor
from tests.ui.seat import seated


async def walk():
    tutor = new_tutor()
    async with seated(tutor, tutor.step("policy-iteration")) as seat:
        await seat.press("enter", "enter")
        await seat.answer("0.9(3 + 1/4 v1 + 3/4 v2)")
        return seat.app.export_screenshot(title="mdp-tutor")


with tempfile.TemporaryDirectory() as os.environ["MDP_TUTOR_HOME"]:
    drawing = asyncio.run(walk()).replace("Fira Code", "DejaVu Sans Mono")
Path(__file__).with_name("walk.png").write_bytes(bytes(svg_to_bytes(svg_string=drawing)))
