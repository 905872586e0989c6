"""One thing that a learner is asked for. A question is one part, or a table of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from tui_mdp.content.blocks import Blocks, Equation, Line, line, paragraph, result_step
from tui_mdp.content.numbers import equated, format_input, places_for
from tui_mdp.course.calls.table import Record
from tui_mdp.course.page import value_in_words
from tui_mdp.errors import TutorError
from tui_mdp.expr.tree import Quantity
from tui_mdp.expr.typed.answers import Unreadable
from tui_mdp.expr.typed.lists import split_label
from tui_mdp.expr.values import is_number, shorten
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis import precision
from tui_mdp.tutor.diagnosis.follow_through import followed
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.forms import Form, ManyOf, OneOf
from tui_mdp.tutor.questions.formulas import Formula
from tui_mdp.tutor.questions.labels import contradicts, with_cells
from tui_mdp.tutor.questions.symbols import Symbols
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry, wrong_by
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.topics.givens import PINNED, Givens
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.topics.topic import WrongMethod


class Why(NamedTuple):
    """A wrong answer that the author has foreseen, and what is said to it."""

    answer: Any
    message: Blocks


@immutable(eq=False, kw_only=True)
class Part(ABC):
    """One thing that is asked for, with its key, its marking, its hints and its working.

    A question type is a subclass. It must give `form`, `answer`, `guide` and `_judge`.
    """

    label: str = ""  # its symbol, such as V(cool)
    key: Key = field(default_factory=lambda: Key(None))
    about: str = ""  # what it is, in words, for a step that has no wording of its own
    premise: Blocks = ()  # what a step is told, besides its question and the earlier results
    symbols: Symbols = dict  # finds those that may be typed in place of their values
    givens: Givens = PINNED
    whys: Sequence[Why] = ()
    # The cells of its table that are not asked for but may be typed, each with its position.
    terminals: Sequence[tuple[int, Part]] = ()
    extra_tries: ClassVar[int] = 0  # beyond those that the run allows
    # Whether the key is a formula such as the formula sheet has. Its working is then the key alone.
    is_general_formula: ClassVar[bool] = False

    # What is asked

    @property
    @abstractmethod
    def form(self) -> Form:
        """The form that an answer takes, by which views and exports present the part."""

    @property
    @abstractmethod
    def answer(self) -> str:
        """The key as it is displayed. Typed in, it is right."""

    @property
    @abstractmethod
    def guide(self) -> str:
        """A phrase that tells the learner what to type."""

    @property
    def underlying(self) -> Part:
        """The part that this one's options are answers to, if there is one, or else this part."""
        return self

    @property
    def places(self) -> int:
        """The fewest decimals that values on screen must carry."""
        return 2

    @property
    def state(self) -> int | None:
        """The state of the model that this is about, if it is about one."""
        return topic_of(self.key.result).state() if self.key.result else None

    @property
    def is_given(self) -> bool:
        """Whether there is nothing to decide, as in a state with only one action."""
        return False

    @property
    def options(self) -> Sequence[Line]:
        """The text of each option that is listed. Empty if the answer can only be typed."""
        form = self.form
        return [option.text for option in form.options] if isinstance(form, OneOf | ManyOf) else []

    @property
    def letters(self) -> str:
        """The letter of each option. Empty if there are no options, or they go by name."""
        form = self.form
        return form.letters if isinstance(form, OneOf | ManyOf) else ""

    @property
    def takes_several(self) -> bool:
        """Whether every option that applies must be picked."""
        return isinstance(self.form, ManyOf)

    # Reading an answer

    def typed(self, picks: Sequence[int]) -> str:
        """The text that a learner would type to pick the options with these indexes."""
        return ""

    def picks(self, text: str) -> list[int]:
        """The indexes of the options that this text names."""
        return []

    def number_in(self, text: str) -> Number | None:
        """The number that this text gives or picks, if the part asks for a number."""
        return None

    def echo(self, text: str) -> str:
        """What the text comes to, such as `= 4.5`, to be shown while it is being typed."""
        return ""

    def is_one_answer(self, text: str) -> bool:
        """Whether the text reads as a single answer to this part, and so is no list or label."""
        return True

    def kept(self, text: str) -> str:
        """The answer as the log keeps it, so that it outlasts a reordering of options."""
        return text

    def recalled(self, kept: str) -> str:
        """An answer from the log, as it would be typed now. This undoes `kept`."""
        return kept

    # Marking an answer

    @abstractmethod
    def _judge(self, text: str, lenient: bool) -> Verdict:
        """The verdict on this text. Raises `Unreadable` if it is no answer of this type."""

    def judge(self, text: str, lenient: bool = True) -> Verdict:
        """The verdict on a typed answer. If `lenient`, a near miss gets a retry."""
        try:
            return self.with_why(self._judge(text, lenient), text)
        except Unreadable as error:
            return retry(str(error))

    def why_for(self, text: str) -> Blocks:
        """What the author says to this answer, or nothing if the author has not foreseen it."""
        for answer, message in self.whys:
            if (number := self.number_in(text)) is None:
                fits = bool(set(self.picks(text)) & set(self.picks(value_in_words(answer))))
            else:
                fits = precision.agrees(number, answer, min(self.places, places_for(answer)))
            if fits:
                return message
        return ()

    def with_why(self, verdict: Verdict, text: str) -> Verdict:
        """The verdict on this text, in the author's words if the author has foreseen it."""
        if not ((verdict.kind == "wrong" or verdict.near) and (why := self.why_for(text))):
            return verdict
        told = Verdict("wrong", why, verdict.mistakes, diagnosis=why)
        return told if verdict.near else replace(told, typed=verdict.typed, marked=verdict.marked)

    def mistakes_to_record(self, verdict: Verdict) -> Sequence[str]:
        """The verdict's mistakes, unless the answer may be a guess, or may have another cause."""
        is_unsure = self.options or verdict.has_rival or len(verdict.mistakes) > 1
        return () if is_unsure else verdict.mistakes

    def judge_value(self, value: Number, lenient: bool) -> Verdict:
        """The verdict on this number as the answer."""
        return self.judge(format_input(value), lenient)

    def is_right(self, value: Number) -> bool:
        """Whether this number is a right answer."""
        return self.judge_value(value, lenient=False) is RIGHT

    def share_right(self, text: str) -> Fraction:
        """The share of an exam's point that this answer earns, though it is not right."""
        return Fraction(0)

    def comes_from(self, value: Number, method: WrongMethod[Any]) -> bool:
        """Whether this wrong number is what the method would give."""
        return False

    @property
    def is_worked_from_key(self) -> bool:
        """Whether the answer is the key's own value, and so has steps and follow-through credit."""
        return False

    def follows_from(self, text: str, beliefs: Mapping[Record, Number]) -> bool:
        """Whether the answer would be right if these records had the learner's values for them."""
        if self.is_worked_from_key:
            with suppress(TutorError, ArithmeticError):
                if (value := followed(self.key, beliefs)) is not None:
                    return replace(self, key=Key(value)).judge(text, lenient=False) is RIGHT
        return False

    def wrong_verdict(
        self, methods: Sequence[WrongMethod[Any]], as_equation: bool = False
    ) -> Verdict:
        """The verdict on a wrong answer that any of these methods would give."""
        return wrong_by(self.key, methods, self.places, as_equation)

    def _check_label(self, text: str) -> None:
        """Raise `Unreadable` if the answer's label says that it is about something else."""
        typed, _ = split_label(text)
        if not typed or not self.key.result or self.is_one_answer(typed):
            return
        model = self.key.result.model
        names = [*model.mdp.states, *model.mdp.action_names] if model.has_states else []
        letters = model.cell_letters
        if contradicts(with_cells(typed, letters), with_cells(self.label, letters), names):
            raise Unreadable(f"This asks for {self.label}, not {shorten(typed, 30)}.")

    # Help, and the key

    @property
    def stated(self) -> Equation:
        """The label and the key, as an equation."""
        return Equation(line(self.label, style="math"), [result_step(self.answer)])

    @property
    def key_sentence(self) -> str:
        """The key, as it is told once the question is over."""
        return equated(self.label, self.answer) if self.label else f"The answer is {self.answer}."

    @property
    def is_key_shown_anyway(self) -> bool:
        """Whether the options or the working show the key, so that a right answer needs no more."""
        return False

    @property
    def is_lookup(self) -> bool:
        """Whether the key is one number to read off, so that its working only says it again."""
        if not self.key.result:
            return False
        topic = topic_of(self.key.result)
        has_more = topic.equations() or topic.premise() or topic.remarks()
        return isinstance(topic.tree(), Quantity) and not has_more

    @property
    def has_steps(self) -> bool:
        """Whether the way to the key may be unfolded into smaller questions."""
        return self.is_worked_from_key

    @cached_property
    def authors_formula(self) -> Formula:
        """The teaching of a key that is not simply one result of the solver."""
        return Formula(self.key, self.label, self.givens, self.places)

    def hints(self) -> list[Blocks]:
        """The generated hints, in the order in which they are given. None states the key."""
        if result := self.key.result:
            return explain.hints(result, self.places, self.givens)
        return self.authors_formula.hints()

    def working(self) -> Blocks:
        """The calculation or reasoning that leads to the key."""
        if result := self.key.result:
            return explain.working(result, self.places, with_origin=True, givens=self.givens)
        return self.authors_formula.working()

    def pointer(self, text: str) -> Blocks:
        """What can still be said about a wrong answer whose cause is not known."""
        number, said = self.number_in(text), "That does not agree with what is asked for."
        if number is not None and is_number(key := self.key.value) and number != key == key:
            said = f"That is too {'high' if number > key else 'low'}."
        about = self.underlying.about
        return [paragraph(said, f" This asks for {about}." if about and self.key.results else "")]
