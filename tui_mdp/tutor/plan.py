"""What a run consists of and how far it has got: all that is needed to pick it up again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Mode = Literal["lesson", "walk", "quiz", "review", "exam", "drill"]


class Item(NamedTuple):
    lesson: str
    path: str  # for a lesson that is not in the catalogue
    page: str
    seed: int | None = None  # of fresh numbers; None reads the lesson with its defaults
    chain: Sequence[str] = ()  # the pages that share those numbers, this one among them
    starts: Sequence[str] = ()  # the policies that the learner has begun this walk again from


@dataclass
class Plan:
    id: str
    mode: Mode
    name: str  # a lesson's id, for the modes that have one
    title: str
    items: list[Item]
    seed: int = 0  # shuffles the options
    place: int = 0
    elapsed: float = 0  # seconds spent in an exam
    limit: float | None = None
    in_use: bool = False  # still set afterwards if the learner was cut off
    finished: bool = False
