"""The question that asks for a model's rows, from a story."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.content.numbers import format_count, format_series
from tui_mdp.course.models.model import Model
from tui_mdp.course.page import Page
from tui_mdp.course.typed_rows.cells import (
    ACTION,
    COLUMNS,
    NEXT,
    PROBABILITY,
    REWARD,
    STATE,
    Names,
    TypedRow,
)
from tui_mdp.course.typed_rows.editing import can_add_rows
from tui_mdp.course.typed_rows.reading import Problem, Reading, read_cells, rows_named
from tui_mdp.errors import TutorError
from tui_mdp.expr.typed.answers import Unreadable
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import MDP, Row
from tui_mdp.tutor.questions.forms import RowsForm
from tui_mdp.tutor.questions.model_differences import chances_of, differences, rows_by_pair
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict
from tui_mdp.tutor.working.notation import payoff_name

MAX_KEY_ROWS = 40
_SPARE_ROWS = 3
_MOST_TOLD = 3  # problems in one verdict
_COLUMN_NAMED = {"action": ACTION, "next": NEXT, "probability": PROBABILITY, "reward": REWARD}


@immutable(eq=False, kw_only=True)
class ModelPart(Part):
    """A model to write down. Any that is equivalent to `model` is right."""

    model: Model
    rows: Sequence[Row]
    rows_form: RowsForm
    extra_tries = 2  # there are many cells to get right

    @property
    def form(self) -> RowsForm:
        return self.rows_form

    @property
    def answer(self) -> str:
        return "; ".join(" | ".join(TypedRow.of(row)) for row in self.rows)

    @property
    def guide(self) -> str:
        return ", ".join(self.form.headings[column] for column in self.form.open_columns)

    def _reading(self, text: str) -> Reading:
        return read_cells(self.form.cells_in(text), self.form.names)

    def problems(self, text: str) -> list[Problem]:
        """What keeps the text from being a model or, if it is one, how it is not the story's."""
        with suppress(Unreadable):
            return self._gaps(text) or self._differences(text)
        return []

    def _differences(self, text: str) -> list[Problem]:
        return differences(self._reading(text), self.rows, self.form.payoff)

    def _gaps(self, text: str) -> list[Problem]:
        """What keeps the text from being a model at all. It tells nothing of the story's."""
        form, reading = self.form, self._reading(text)
        blank = [index for index, row in enumerate(form.cells_in(text)) if row in form.given]
        if blank and (reading.problems or self._differences(text)):
            words = f"{rows_named(blank)}: fill in the {format_series(self.guide.split(', '))}."
            return [Problem(blank, form.open_columns[0], words)]
        if not (reading.rows or reading.problems):
            return [Problem([], STATE, f"Type a row for each outcome first: {self.guide}.")]
        acting = {*form.names.terminal, *(row.state for row in reading.rows.values())}
        idle = [state for state in form.names.states if state not in acting]
        words = f"There is no row for {format_series(idle)}. Only a terminal state has none."
        return reading.problems or ([Problem([], STATE, words)] if idle else [])

    def _judge(self, text: str, lenient: bool) -> Verdict:
        if gaps := self._gaps(text):
            return Verdict("retry", _told(gaps))
        if found := self._differences(text):
            return Verdict("wrong", _told(found), diagnosis=_told(found))
        return RIGHT

    def share_right(self, text: str) -> Fraction:
        """The share of the actions that are right, of the story's and any that it lacks."""
        with suppress(Unreadable):
            reading, true = self._reading(text), rows_by_pair(self.rows)
            own, found = reading.by_pair(), [*reading.problems, *self._differences(text)]
            faulty = {index for problem in found for index in problem.rows}
            cells = self.form.cells_in(text)
            faulty |= {index for index, row in enumerate(cells) if row in self.form.given}
            right = sum(faulty.isdisjoint(rows) for rows in own.values())
            unread = len(reading.problems) if right == len(true) else 0
            return Fraction(right, len(own.keys() | true.keys()) + unread)
        return Fraction(0)

    def built(self, text: str) -> MDP | None:
        """The learner's own model, if it is whole and near enough to the story's to earn credit.

        Half of the story's actions must lead to the right states, and its rewards must vary.
        """
        with suppress(Unreadable):
            if self._gaps(text):
                return None
            rows, mdp = list(self._reading(text).rows.values()), self.model.mdp
            own, true = rows_by_pair(rows), rows_by_pair(self.rows)
            alike = sum(
                chances_of(own.get(pair, [])).keys() == chances_of(outcomes).keys()
                for pair, outcomes in true.items()
            )
            kinds_of_reward = min(len({row.reward for row in self.rows}), 2)
            if 2 * alike >= len(true) and len({row.reward for row in rows}) >= kinds_of_reward:
                return MDP.from_rows(mdp.states, rows, mdp.discount, mdp.objective)
        return None

    def picture(self, text: str) -> Blocks:
        """The rows of the text as a table, however far they have got."""
        with suppress(Unreadable):
            if cells := [row for row in self.form.cells_in(text) if any(row)]:
                return [self.form.table(cells)]
        return []

    @property
    def key_sentence(self) -> str:
        return "Here is the story's model."

    @property
    def is_key_shown_anyway(self) -> bool:
        return True

    def hints(self) -> list[Blocks]:
        pairs, columns, said = rows_by_pair(self.rows), self.form.open_columns, []
        if ACTION in columns:
            offers: dict[str, list[str]] = {}
            for state, action in pairs:
                offers.setdefault(state, []).append(action)
            listed = "; ".join(f"{format_series(own)} in {state}" for state, own in offers.items())
            said.append(f"Take one state at a time. The actions are {listed}.")
        if NEXT in columns:
            counts = (
                f"{action} in {state} has {len(chances_of(rows))}"
                for (state, action), rows in pairs.items()
            )
            said.append(f"Count the next states, and staying put is one: {'; '.join(counts)}.")
        if PROBABILITY in columns:
            said.append(
                "An action's probabilities sum to 1, so one that the story leaves out is the rest. "
                "Multiply the chances of things that happen one after the other."
            )
        if REWARD in columns:
            said.append(
                f"A row's {self.form.payoff} counts all that is gained and paid on that one step, "
                "and nothing that comes later."
            )
        return [[paragraph(words)] for words in said]

    def working(self) -> Blocks:
        return [self.form.table([TypedRow.of(row) for row in self.rows])]


def _told(problems: Sequence[Problem]) -> Blocks:
    """The first few problems, and the number of the rest."""
    lines = [problem.message for problem in problems[:_MOST_TOLD]]
    if rest := len(problems[_MOST_TOLD:]):
        lines.append(f"After those, there is more to mend in {format_count(rest, 'place')}.")
    return [paragraph("\n".join(lines))]


def model_part(page: Page) -> ModelPart:
    """The part that asks for the columns of the page's model that its `build` leaves open."""
    model, asked = page.model, page.spec.build
    if not isinstance(mdp := model.body, MDP) or model.grid or model.arms:
        raise TutorError('build needs a model of rows or matrices. Name one with model = "…".')
    if len(mdp.next) > MAX_KEY_ROWS:
        mend = f"Ask for a model of at most {MAX_KEY_ROWS}."
        raise TutorError(f"{model.name} has {len(mdp.next)} rows, too many to type. {mend}")
    rows = [
        Row(mdp.states[mdp.state_of[pair]], mdp.action_name(pair), mdp.states[after], p, reward)
        for pair in range(len(mdp.action))
        for after, p, reward in mdp.outcomes(pair)
    ]
    named = asked if isinstance(asked, list) else _COLUMN_NAMED
    columns = sorted({_COLUMN_NAMED[name] for name in named})
    if ACTION in columns and can_add_rows(columns) and REWARD in columns:
        columns.insert(0, STATE)
    given = [
        TypedRow(*("" if column in columns else cells[column] for column in COLUMNS))
        for cells in map(TypedRow.of, rows)
    ]
    room = 1
    if can_add_rows(columns):  # the number of outcomes is not given away
        room = max(Counter(given).values()) + (_SPARE_ROWS if STATE in columns else 0)
        given = [row for row in dict.fromkeys(given) if any(row)]
    terminal = [name for state, name in enumerate(mdp.states) if not mdp.pairs(state)]
    names = Names(list(mdp.states), sorted(mdp.action_names), terminal, closed=True)
    form = RowsForm(names, columns, given, payoff_name(mdp.objective), room)
    return ModelPart(model=model, rows=rows, rows_form=form)
