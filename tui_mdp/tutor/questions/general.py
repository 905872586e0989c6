"""An equation in general, such as v(s) = Σₐ π(a|s) q(s,a), typed in any equivalent form."""

from contextlib import suppress
from dataclasses import replace

from tui_mdp.content.blocks import Blocks, Maths, paragraph
from tui_mdp.content.latex.text import LatexError, inline
from tui_mdp.course.page import Page
from tui_mdp.expr.general.equation import (
    MAX_LENGTH,
    GeneralEquation,
    Misplaced,
    SampledAction,
    read_sides,
)
from tui_mdp.expr.general.latex import latex_of, table_latex
from tui_mdp.expr.general.terms import REWARD, Entry, Greek, Letter, Term, walk
from tui_mdp.expr.typed.notation import Unreadable
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.general import MEANINGS, name_of, what_differs
from tui_mdp.tutor.questions.forms import TextForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict, retry, wrong_because

_LONGEST_UNFINISHED = 16  # characters at the end of the typing that the echo can do without
_BLANK = "?"


def general_part(page: Page) -> Part:
    """The part that asks for the page's `formula`."""
    equation = GeneralEquation.read(page.spec.formula or "")
    label = inline(_left_latex(equation))
    return GeneralPart(label=label, about=f"the equation for {label}", equation=equation)


def _left_latex(equation: GeneralEquation) -> str:
    left = equation.left
    return f"\\text{{{left.removesuffix('_t')}}}" if isinstance(left, str) else latex_of(left)


@immutable(eq=False, kw_only=True)
class GeneralPart(Part):
    """A part whose answer is the right-hand side of a general equation."""

    equation: GeneralEquation
    is_general_formula = True

    @property
    def form(self) -> TextForm:
        return TextForm()

    @property
    def answer(self) -> str:
        return inline(latex_of(self.equation.right))

    @property
    def guide(self) -> str:
        if self.equation.is_update:
            return "the right-hand side; type alpha, gamma and s'"
        return "the right-hand side; type sum_s', max_a, gamma and pi"

    def echo(self, text: str) -> str:
        """The text typeset, as far as it can be read, with its open brackets closed."""
        for cut in range(min(len(text), _LONGEST_UNFINISHED) if len(text) <= MAX_LENGTH else 0):
            begun = text[: len(text) - cut]
            unclosed = sum(map(begun.count, "([{")) - sum(map(begun.count, ")]}"))
            with suppress(Unreadable, LatexError):
                right = inline(latex_of(read_sides(begun + ")" * unclosed).right))
                return f"{self.equation.sign} {right}{' …' if cut or unclosed else ''}"
        return ""

    def _judge(self, text: str, lenient: bool) -> Verdict:
        try:
            answer = self.equation.answer_in(text)
        except Misplaced as error:
            marked = [error.span] if error.span else []
            if isinstance(error, SampledAction):
                said = [paragraph(str(error))]
                return Verdict("wrong", said, diagnosis=said, typed=text, marked=marked)
            return replace(retry(str(error)), typed=text, marked=marked)
        if self.equation.equals(answer):
            return RIGHT
        return wrong_because(what_differs(self.equation, answer), text)

    @property
    def key_sentence(self) -> str:
        return f"{self.label} {self.equation.sign} {self.answer}"

    @property
    def is_key_shown_anyway(self) -> bool:
        return True

    def hints(self) -> list[Blocks]:
        """What the side is made of; and then its shape, if it has more to it than one symbol."""
        right = self.equation.right
        symbols = {
            name_of(term): term for term in walk(right) if _is_symbol(term) and name_of(term)
        }
        named = [
            f"{_symbol(symbols[name])}, {meaning}"
            for name, meaning in MEANINGS.items()
            if name in symbols
        ]
        hints: list[Blocks] = [[paragraph(f"It is made of {'; '.join(named)}.")]] if named else []
        if len(named) > 1:
            hints.append([paragraph("It has this shape:"), self._displayed(_blanked(right))])
        return hints

    def working(self) -> Blocks:
        return [self._displayed(self.equation.right)]

    def _displayed(self, right: Term) -> Maths:
        sign = "\\leftarrow" if self.equation.sign == "←" else "="
        return Maths(f"{_left_latex(self.equation)} {sign} {latex_of(right)}")


def _is_symbol(term: Term) -> bool:
    return isinstance(term, Entry | Greek) or term == Letter(REWARD)


def _symbol(term: Term) -> str:
    """The letter of a table or a setting."""
    return inline(table_latex(term) if isinstance(term, Entry) else latex_of(term))


def _blanked(term: Term) -> Term:
    """The term with a blank for each symbol, so that its sums, signs and brackets remain."""
    if _is_symbol(term):
        return Letter(_BLANK)
    return replace(term, parts=tuple(map(_blanked, term.parts)))
