"""Questions with unknowns: write a formula in them, or find values that make a claim true."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_input, is_finite
from tui_mdp.errors import TutorError
from tui_mdp.expr.names import match_name
from tui_mdp.expr.tree import Quantity, substitute, with_values
from tui_mdp.expr.typed.answers import MAX_LENGTH, Formula, Unreadable, read_formula, read_number
from tui_mdp.expr.typed.lists import split_label, splittings
from tui_mdp.expr.values import is_number, shorten
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis.finding import Finding, as_far_as_possible
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import diagnose, wrong_value
from tui_mdp.tutor.diagnosis.message import named_mistakes
from tui_mdp.tutor.diagnosis.reading import Working
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.questions.domains import Domain
from tui_mdp.tutor.questions.forms import TextForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry, wrong_because
from tui_mdp.tutor.topics.topic import WrongMethod

Point = Mapping[str, Number]  # a value for each unknown


def _spellings(names: Sequence[str]) -> dict[str, str]:
    """The ways to type each unknown: by its name and, for `discount`, as γ."""
    spellings = {name: name for name in names}
    if "discount" in names:
        spellings.setdefault("gamma", "discount")
    return spellings


def _is_within(value: object, key: Number, slack: float = 1e-9, size: Number = 1) -> bool:
    """Whether the value is off by at most the share `slack` of the key, or of `size` if larger."""
    return (
        is_number(value)
        and is_finite(value)
        and abs(Fraction(value) - Fraction(key)) <= Fraction(slack) * Fraction(max(size, key, -key))
    )


@immutable(eq=False, kw_only=True)
class FormulaPart(Part):
    """A part whose answer is a formula in the unknowns.

    It is compared with the key at several exact points, so any equivalent formula is right.
    """

    probes: Sequence[tuple[Point, Key]]
    wordings: Callable[[], Iterable[str]]  # ways that the key might be written, the best first
    example: Callable[[], tuple[Point, Key] | None] = lambda: None  # the key at round values

    @property
    def names(self) -> list[str]:
        """The names of the unknowns."""
        return list(self.probes[0][0])

    @cached_property
    def answer(self) -> str:
        wording = ""
        for wording in self.wordings():
            if self.judge(wording) is RIGHT:
                break
        return wording

    @property
    def form(self) -> TextForm:
        return TextForm()

    @property
    def has_steps(self) -> bool:
        return True

    @property
    def guide(self) -> str:
        return f"a formula in {', '.join(self.names)}"

    def _read(self, text: str) -> tuple[Formula, Point]:
        """The typed formula, and the values of any symbols in it that are not unknowns."""
        spellings, known = _spellings(self.names), dict[str, Number]()
        try:
            formula = read_formula(text, spellings)
        except Unreadable:
            symbols = self.symbols()
            known = {name: symbols[name] for name in symbols if not match_name(name, spellings)}
            formula = read_formula(text, spellings, known)
        return formula, known

    def _judge(self, text: str, lenient: bool) -> Verdict:
        formula, known = self._read(text)
        values = [formula({**known, **point}) for point, _ in self.probes]
        pairs = [(value, key) for value, (_, key) in zip(values, self.probes, strict=True)]
        if all(_is_within(value, key.value) for value, key in pairs):
            return RIGHT
        size = max(abs(key.value) for _, key in pairs)
        is_close = all(_is_within(value, key.value, 0.01, size) for value, key in pairs)

        def would_give(method: WrongMethod[Any]) -> bool:
            return all(_is_within(wrong_value(method, key), value) for value, key in pairs)

        methods = diagnose(self.key, would_give) if all(map(is_finite, values)) else []
        named = named_mistakes(self.key, methods) if methods else ()
        finding = Finding(named) if methods else None
        with as_far_as_possible():
            working = self._working(text, formula, known)
            finding = working.after_naming(named) if methods else working.errors()
            if not (finding or is_close):
                finding = working.last_resort()
        if finding:
            return wrong_because(finding, text, methods)
        if lenient and is_close:
            return retry("Close. Write its numbers exactly, as fractions if need be.", near=True)
        return Verdict("wrong")

    def _working(self, text: str, formula: Formula, known: Point) -> Working:
        """The typed formula against the key's, at the first probe. Unknowns go by their names."""
        point, key = self.probes[0]
        names = {value: format_name(name) for name, value in point.items()}

        def by_name(leaf: Quantity) -> Quantity:
            if leaf.value not in names:
                return replace(leaf, source=None)
            name = names[leaf.value]
            meaning = leaf.meaning if leaf.symbol else ""
            return replace(leaf, symbol=leaf.symbol or name, meaning=meaning, text="", source=None)

        typed = with_values(formula.tree, {**known, **point})
        forms = [substitute(tree, by_name) for tree in Reference.of(key).trees]
        return Working(text, typed, Reference(forms))

    def hints(self) -> list[Blocks]:
        return super().hints()[:1]  # the numbers would be those of one probe

    def working(self) -> Blocks:
        return next(iter(self.hints()), [])


@immutable(eq=False, kw_only=True)
class WitnessPart(Part):
    """A part whose answer is any values of the unknowns that make a claim true."""

    names: Sequence[str]
    claim: Callable[[Point], Key]  # its value says whether the claim holds at a point
    witness: Point  # one point at which it does
    domains: Mapping[str, Domain] = field(default_factory=dict)

    @property
    def answer(self) -> str:
        return "; ".join(
            f"{format_name(name)} = {format_input(self.witness[name])}" for name in self.names
        )

    @property
    def form(self) -> TextForm:
        return TextForm()

    @property
    def guide(self) -> str:
        wanted = (
            f"{format_name(name)} ({self.domains[name]})"
            if name in self.domains
            else format_name(name)
            for name in self.names
        )
        return f"a value for {'; '.join(wanted)}"

    def _read(self, text: str) -> Point:
        """The value that the text gives each unknown: by its label, or else in order."""
        if len(text) > MAX_LENGTH * len(self.names):
            raise Unreadable("That is too long.")
        items = next((each for each in splittings(text) if len(each) == len(self.names)), None)
        if not items:
            raise Unreadable(f"Give {self.guide}, with ; between them.")
        spellings, point, unlabelled = _spellings(self.names), {}, []
        for item in items:
            label, value = split_label(item)
            if spelling := match_name(label, spellings):
                if spellings[spelling] in point:
                    raise Unreadable(f"{label} is given twice. Give {self.guide}.")
                point[spellings[spelling]] = read_number(value)
            elif label.isidentifier():
                raise Unreadable(f"“{shorten(label, 30)}” is not asked for. Give {self.guide}.")
            else:
                unlabelled.append(read_number(item))
        rest = [name for name in self.names if name not in point]
        return point | dict(zip(rest, unlabelled, strict=True))

    def _judge(self, text: str, lenient: bool) -> Verdict:
        point = self._read(text)
        for name, domain in self.domains.items():
            if point[name] not in domain:
                return retry(f"{format_name(name)} is {domain}. Give one of those.")
        try:
            holds = self.claim(point).value
        except TutorError as error:
            cause = getattr(error, "faults", [None])[0]
            return retry(f"That cannot be used here: {cause.message if cause else error}")
        return RIGHT if holds else Verdict("wrong", [paragraph("It does not hold with that.")])

    def hints(self) -> list[Blocks]:
        return super().hints()[:1]

    def working(self) -> Blocks:
        return [paragraph(f"For example, with {self.answer}:", style="muted"), *super().working()]
