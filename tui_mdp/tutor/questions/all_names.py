"""A question that asks for every action of a tie: "Select all the optimal actions"."""

import re
from collections.abc import Mapping
from string import ascii_uppercase

from tui_mdp.content.blocks import Blocks, line, paragraph, unstyled
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_series
from tui_mdp.course.calls.table import Record
from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.questions.choice import ChoicePart
from tui_mdp.tutor.questions.forms import Choice
from tui_mdp.tutor.questions.named import NamePart, TruthPart
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry

_BETWEEN_NAMES = re.compile(r"(?:[\s,;/&+]|\band\b|\bor\b)+")


@immutable(eq=False, kw_only=True)
class AllNamesPart(ChoicePart):
    """Lettered names, of which exactly those that tie for best must be picked."""

    computed: NamePart
    names: list[str]  # of the options

    def picks(self, text: str) -> list[int]:
        """The options that the text gives, by their letters or else by their names."""
        words = [word for word in _BETWEEN_NAMES.split(text.strip("[](){}. ")) if word]
        if not all(len(word) == 1 and word.upper() in self.letters for word in words):
            for named in (self.computed.chosen(text), [self.computed.read(w) for w in words]):
                if named and all(name in self.names for name in named):
                    return [index for index, name in enumerate(self.names) if name in named]
        return super().picks(text)

    def _judge(self, text: str, lenient: bool) -> Verdict:
        if not (picks := self.picks(text)):
            return retry(f"Answer with {self.guide}, such as A B.")
        if wrong := [index for index in picks if not self.choices[index].right]:
            return self.computed.judge(self.names[wrong[0]], lenient=False)
        if picks == self._right_picks:
            return RIGHT
        said = [paragraph("Right so far, but you have left out one that ties.")]
        return Verdict("wrong", said, diagnosis=said)

    def follows_from(self, text: str, beliefs: Mapping[Record, Number]) -> bool:
        """No, since earlier answers would have to tie exactly as the picks do."""
        return False

    def pointer(self, text: str) -> Blocks:
        return [paragraph("Compare every option with the best, and pick those that equal it.")]

    @property
    def key_sentence(self) -> str:
        names = [unstyled(choice.text) for choice in self.choices if choice.right]
        return f"The answer is {self.answer}: {format_series(names)}."


def all_names_part(page: Page, parts: list[Part]) -> AllNamesPart:
    """The part for `select = "all"`. Its options are the page's choices, or else every name."""
    part = parts[0]
    if len(parts) > 1 or not isinstance(part, NamePart) or isinstance(part, TruthPart):
        raise TutorError(
            'select = "all" needs an answer that is one state\'s best actions, such as '
            "best('a') or argmax(table). Change the answer, or remove select."
        )
    if isinstance(page.spec.choices, int):
        raise TutorError('with select = "all", list the choices or leave them out.')
    names = [_offered(part, str(name)) for name in page.spec.options] or list(part.names)
    if len(names) > len(ascii_uppercase):
        raise TutorError(f"{len(names)} options are too many to letter. List some in choices.")
    if len(set(names)) < len(names):
        raise TutorError("two choices name the same action. Remove one.")
    if set(names).isdisjoint(part.right):
        raise TutorError(f"no choice is right: the solver's key is {part.answer}. Add it.")
    choices = [Choice(line(format_name(name)), name in part.right) for name in names]
    return AllNamesPart(key=part.key, choices=choices, several=True, computed=part, names=names)


def _offered(part: NamePart, listed: str) -> str:
    """The name that a listed choice means."""
    if (name := part.read(listed)) is None:
        raise TutorError(f"{listed} is not one of {', '.join(part.names)}.")
    return name
