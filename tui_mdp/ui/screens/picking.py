"""Picking among a question's options by arrow, letter or mouse. A pick is typed into the box."""

from tui_mdp.tutor.questions.choice import ChoicePart
from tui_mdp.tutor.questions.part import Part


class Picker:
    """Each method takes the box's text, and gives its new text."""

    def __init__(self) -> None:
        self.cursor = 0  # where several may be picked
        self.pointing = True
        self.filled = False  # whether the box holds a pick, which typing should replace

    def moved(self, part: Part, text: str, by: int) -> str:
        total = len(part.options)
        if part.takes_several:
            self.cursor, self.pointing = (self.cursor + by) % total, True
            return text
        now = next(iter(part.picks(text)), None)
        return self.picked(
            part, text, (now + by) % total if now is not None else 0 if by > 0 else total - 1
        )

    def picked(self, part: Part, text: str, index: int) -> str:
        self.cursor, self.filled = index, True
        return part.typed(sorted({*part.picks(text)} ^ {index}) if part.takes_several else [index])

    def typed(self, part: Part, text: str, character: str) -> str | None:
        """None if the character is simply to be inserted."""
        if not isinstance(part, ChoicePart):
            replaces, self.filled = self.filled, False
            return character if replaces else None
        if character.upper() in list(part.letters):
            text = self.picked(part, text, part.letters.index(character.upper()))
            self.pointing = False  # so that the spaces of "A C D" are only spaces
        elif character != " ":  # perhaps the option's own words, which will do as well
            return None
        elif part.takes_several and self.pointing:
            text = self.picked(part, text, self.cursor)
        return text
