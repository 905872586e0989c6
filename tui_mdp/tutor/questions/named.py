"""Answers that are given by name: an action, a state, or true or false."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property

from tui_mdp.content.blocks import Blocks, line, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.course.page import Page, value_in_words
from tui_mdp.errors import TutorError
from tui_mdp.expr.names import fold, match_name
from tui_mdp.expr.typed.notation import without_python
from tui_mdp.expr.values import shorten
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.forms import Choice, OneOf, TextForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.synonyms import synonyms
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry
from tui_mdp.tutor.topics import explain

_MOST_OPTIONS = 8  # more than this are typed, not listed
_MOST_MENTIONED = 12  # names in a message


@immutable(eq=False, kw_only=True)
class NamePart(Part):
    """A part whose answer is one of some names. Its key has every name that ties for right."""

    names: Sequence[str]  # all that it could be
    cell_letters: Mapping[str, str] = field(default_factory=dict)  # other names for some of them
    compares_given: bool = False  # the Q-values are on screen, and only the choice is left

    @property
    def right(self) -> Sequence[str]:
        """The names that are right."""
        return tuple(self.key.value)

    @property
    def answer(self) -> str:
        return " or ".join(map(format_name, self.right))

    @property
    def guide(self) -> str:
        return "type it, or pick it" if self.options else "a name"

    @property
    def is_given(self) -> bool:
        return len(self.names) == 1

    @cached_property
    def form(self) -> OneOf | TextForm:
        right = self.right
        options = [Choice(line(format_name(name)), name in right) for name in self.names]
        return OneOf(options) if 1 < len(options) <= _MOST_OPTIONS else TextForm(options)

    @property
    def is_worked_from_key(self) -> bool:
        return True

    @property
    def has_steps(self) -> bool:
        return not self.compares_given

    def typed(self, picks: Sequence[int]) -> str:
        return format_name(self.names[picks[0]])

    def _candidates(self, text: str) -> list[str]:
        """The names that the text could mean: one exactly, or else synonyms and completions."""
        if name := match_name(text, self.names):
            return [name]
        text = without_python(text.rpartition("=")[2]).strip().removesuffix(".").strip("[]()'\" ")
        if name := match_name(text, self.names):
            return [name]
        if (cell := self.cell_letters.get(text.upper())) in self.names:
            return [str(cell)]
        meant, start = synonyms(text, self.names), fold(text)
        return [
            name
            for name in self.names
            if name in meant or (start.isalpha() and fold(name).startswith(start))
        ]

    def read(self, text: str) -> str | None:
        """The name that the text means, if it can mean only one."""
        candidates = self._candidates(text)
        return candidates[0] if len(candidates) == 1 else None

    def is_one_answer(self, text: str) -> bool:
        if self.read(text):
            return True
        return "," not in text and bool(self.chosen(text))

    def chosen(self, text: str) -> list[str]:
        """The names that the text gives: one, or several as in a tie. Empty if any is unknown."""
        if name := self.read(text):
            return [name]
        pieces = text.replace(" or ", ",").replace(" and ", ",").replace("/", ",").split(",")
        names = [name for piece in pieces if (name := self.read(piece))]
        return names if len(names) == len(pieces) else []

    def picks(self, text: str) -> list[int]:
        return [self.names.index(name) for name in self.chosen(text)]

    def _judge(self, text: str, lenient: bool) -> Verdict:
        self._check_label(text)
        if 1 < len(candidates := self._candidates(text)) <= _MOST_OPTIONS:
            options = " or ".join(map(format_name, candidates))
            return retry(f"“{shorten(text.strip(), 30)}” could mean {options}. Type it in full.")
        if not (names := self.chosen(text)):
            listed = ", ".join(map(format_name, self.names[:_MOST_MENTIONED]))
            if len(self.names) > _MOST_MENTIONED:
                listed += ", …"
            cause = f"“{shorten(text.strip(), 30)}” is not on offer. " if text.strip() else ""
            return retry(f"{cause}Answer with one of: {listed}.")
        wrong = [name for name in names if name not in self.right]
        return self._verdict_on_wrong(wrong[0]) if wrong else RIGHT

    def hints(self) -> list[Blocks]:
        hints = super().hints()
        if self.compares_given:  # only the formula for choosing is of any use
            return [hint[-1:] for hint in hints[:1]]
        return hints

    def working(self) -> Blocks:
        if self.compares_given and self.key.result:
            choice = replace(explain.calculation_of(self.key.result), label=self.label)
            return [choice.worked(self.places, with_formula=False)]
        return super().working()

    def _verdict_on_wrong(self, name: str) -> Verdict:
        """The verdict on a wrong name. It guesses no cause, as one of few picks would fit many."""
        if not (result := self.key.result):
            said = self.authors_formula.what_to_check()
            return Verdict("wrong", said, diagnosis=said)
        givens = self.givens
        if self.compares_given:
            givens = givens.after(explain.ingredients(result))
        said = explain.against_action(result, name, self.places, givens)
        return Verdict("wrong", said, diagnosis=said)

    def pointer(self, text: str) -> Blocks:
        picked = " or ".join(map(format_name, self.chosen(text)))
        return [paragraph(f"Suppose that it were {picked}, and hold that against what is given.")]


@immutable(eq=False, kw_only=True)
class TruthPart(NamePart):
    """A part whose answer is true or false."""

    names: Sequence[str] = ("true", "false")

    @property
    def right(self) -> Sequence[str]:
        return [self.names[0] if self.key.value else self.names[1]]

    @cached_property
    def form(self) -> OneOf:
        options = [Choice(line(name), name in self.right) for name in self.names]
        return OneOf(options, is_true_or_false=True)

    @property
    def key_sentence(self) -> str:
        return f"The answer is {self.answer}."


def truth_part(page: Page, key: Key, label: str) -> TruthPart | None:
    """The part that asks for this key, if the key is true or false."""
    return TruthPart(label=label, key=key) if isinstance(key.value, bool) else None


def name_part(page: Page, key: Key, label: str) -> NamePart | None:
    """The part that asks for this key, if the key is a name or a tie of names."""
    if not isinstance(key.value, str | tuple):
        return None
    right = (key.value,) if isinstance(key.value, str) else tuple(key.value)
    listed = page.spec.choices if isinstance(page.spec.choices, list) else None
    if listed:
        return NamePart(label=label, key=replace(key, value=right), names=list(map(str, listed)))
    letters = page.model.cell_letters
    right = tuple(letters.get(name, name) for name in right)
    names = _names_like(page, right)
    return NamePart(label=label, key=replace(key, value=right), names=names, cell_letters=letters)


def _names_like(page: Page, right: tuple[str, ...]) -> list[str]:
    """All of the model's actions, or all of its states: whichever the right names are among."""
    mdp = page.model.mdp
    for names in (mdp.action_names, mdp.states):
        if right and set(right) <= set(names):
            return list(names)
    raise TutorError(f"{value_in_words(right)} is no action or state. List the options in choices.")
