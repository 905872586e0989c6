"""Lettered options: one to pick, or all that apply."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from string import ascii_uppercase

from tui_mdp.content.blocks import Block, Blocks, Paragraph, line, paragraph, unstyled
from tui_mdp.content.numbers import format_count, format_input
from tui_mdp.course.calls.table import Record
from tui_mdp.expr.names import match_name
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.questions.forms import Choice, ManyOf, OneOf
from tui_mdp.tutor.questions.formulas import Formula
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.synonyms import synonyms
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry

_BETWEEN_LETTERS = re.compile(r"\bAND\b|[\s,;.()+&]")


@immutable(eq=False, kw_only=True)
class ChoicePart(Part):
    """A multiple-choice question, on a concept or on the answer to a computed part."""

    choices: Sequence[Choice]
    several: bool = False  # whether all that apply must be picked
    computed: Part | None = None  # the question that these options answer
    deciders: Sequence[Formula] = ()  # the author's expressions that say which options are right

    @property
    def form(self) -> OneOf | ManyOf:
        letters = ascii_uppercase[: len(self.choices)]
        return ManyOf(self.choices, letters) if self.several else OneOf(self.choices, letters)

    @property
    def answer(self) -> str:
        return self.typed(self._right_picks)

    @property
    def _right_picks(self) -> list[int]:
        return [index for index, option in enumerate(self.choices) if option.right]

    @property
    def guide(self) -> str:
        if self.several:
            return "every letter that applies"
        joint = "or" if len(self.letters) == 2 else "to"
        return f"a letter, A {joint} {self.letters[-1]}"

    @property
    def underlying(self) -> Part:
        return self.computed or self

    @property
    def places(self) -> int:
        return self.computed.places if self.computed else super().places

    def typed(self, picks: Sequence[int]) -> str:
        return " ".join(self.letters[index] for index in sorted(picks))

    def picks(self, text: str) -> list[int]:
        """The options named by their letters or, failing that, one named by its own words."""
        letters = _BETWEEN_LETTERS.sub("", text.upper())
        by_letter = []
        if set(letters) <= set(self.letters):
            by_letter = sorted({self.letters.index(letter) for letter in letters})
        if by_letter and (self.several or len(letters) == 1):
            return by_letter
        texts = [unstyled(option) for option in self.options]
        if named := match_name(text, texts):
            return [texts.index(named)]
        if len(meant := synonyms(text, texts)) == 1:
            return [texts.index(meant[0])]
        return by_letter

    def number_in(self, text: str) -> Number | None:
        picks = self.picks(text)
        return self.choices[picks[0]].value if picks else None

    def kept(self, text: str) -> str:
        return "\n".join(unstyled(self.choices[index].text) for index in self.picks(text))

    def recalled(self, kept: str) -> str:
        chosen = f"\n{kept}\n"
        texts = map(unstyled, self.options)
        return self.typed([index for index, text in enumerate(texts) if f"\n{text}\n" in chosen])

    def _judge(self, text: str, lenient: bool) -> Verdict:
        picks = self.picks(text)
        if not picks or (len(picks) > 1 and not self.several):
            example = ", such as A B" if self.several else ""
            return retry(f"Answer with {self.guide}{example}.")
        if picks == self._right_picks:
            return RIGHT
        if self.computed:
            chosen = self.choices[picks[0]]
            if chosen.value is not None:
                verdict = self.computed.judge_value(chosen.value, lenient=False)
                return self.computed.with_why(verdict, format_input(chosen.value))
            return self.computed.judge(unstyled(chosen.text), lenient=False)
        if wrong := [index for index in picks if not self.choices[index].right]:
            return Verdict("wrong", self._why(wrong[0]), reason=self.choices[wrong[0]].why)
        missing = len(self._right_picks) - len(picks)
        verb = "applies" if missing == 1 else "apply"
        message = f"Right so far, but {format_count(missing, 'more option')} {verb}."
        return Verdict("wrong", [paragraph(message)])

    def pointer(self, text: str) -> Blocks:
        picks = self.picks(text)
        wrong = next(index for index in picks if not self.choices[index].right)
        if self.computed:
            return self.computed.pointer(unstyled(self.choices[wrong].text))
        said = line("“", self.choices[wrong].text, "” does not hold here.")
        if held := sum(self.choices[index].right for index in picks):
            return [paragraph(said, f" {held} of your picks {'does' if held == 1 else 'do'}.")]
        return [paragraph(said, " Try it on a small case, and see where it breaks.")]

    def follows_from(self, text: str, beliefs: Mapping[Record, Number]) -> bool:
        return self.computed is not None and self.computed.follows_from(self.kept(text), beliefs)

    def _why(self, index: int) -> list[Block]:
        """The author's comment on an option, after its letter if several can be picked."""
        blocks = list(self.choices[index].why)
        if self.several and blocks and isinstance(first := blocks[0], Paragraph):
            blocks[0] = Paragraph(line(f"{self.letters[index]}: ", first.spans, style="strong"))
        return blocks

    @property
    def key_sentence(self) -> str:
        exact = f": {self.computed.answer}" if self.computed else ""
        return f"The answer is {self.answer}{exact}."

    @property
    def is_key_shown_anyway(self) -> bool:
        return not self.computed

    def hints(self) -> list[Blocks]:
        if self.computed:
            return self.computed.hints()
        # Where every number can be read off, a hint would be the key.
        theirs = [formula.hints() for formula in self.deciders if formula.needed]
        merged: list[Blocks] = []
        for alike in zip_longest(*theirs, fillvalue=()):
            blocks = [block for hint in alike for block in hint]
            merged.append([block for at, block in enumerate(blocks) if block not in blocks[:at]])
        return merged

    def working(self) -> Blocks:
        if self.computed:
            return self.computed.working()
        return [block for index in self._right_picks for block in self._why(index)]
