"""How a learner stands in a lesson, as a row of dots and by its skills."""

from collections.abc import Iterable, Mapping

from tui_mdp.content.blocks import Block, Blocks, Line, Meter, Span, Table, line, paragraph
from tui_mdp.course.catalogue import Outline
from tui_mdp.render.terminal.meters import meter_line
from tui_mdp.render.terminal.spans import padded
from tui_mdp.tutor.progress.mastery import Skill
from tui_mdp.tutor.progress.outcomes import Standing

_MOST_DOTS = 16
_UNAIDED, _HELPED = Span("●", "right"), Span("◐", "accent")
_SHOWN, _TO_DO = Span("○", "cost"), Span("·", "muted")
DOTS_LEGEND = line(
    _UNAIDED, " unaided  ", _HELPED, " with help  ", _SHOWN, " only shown", style="muted"
)


def standing_dots(standing: Standing, now: float) -> Line:
    """Return a dot for each question and walk, and the number solved. Too many make a bar."""
    if standing.lesson.problem:
        return line("✗ cannot be opened", style="wrong")
    if standing.lesson.unit and not standing.lesson.is_open(now):
        return line(standing.lesson.unit.dates(now), style="muted")
    if standing.tested_out and not standing.is_solved:
        return line(padded(line("tested out", style="right"), _MOST_DOTS), _tally(standing))
    if not standing.total:
        return line("no questions", style="muted")
    if standing.total > _MOST_DOTS:
        dots = meter_line(Meter(standing.unaided, standing.total, standing.helped, standing.shown))
    else:
        counts = {
            _UNAIDED: standing.unaided,
            _HELPED: standing.helped,
            _SHOWN: standing.shown,
            _TO_DO: standing.total - standing.finished,
        }
        dots = line(*(Span(dot.text * count, dot.style) for dot, count in counts.items()))
    return line(padded(dots, _MOST_DOTS), _tally(standing))


def _tally(standing: Standing) -> Line:
    tally = Span(f" {standing.solved:>2}/{standing.total:<2}", "" if standing.solved else "muted")
    tick = Span(" ✓" if standing.is_solved else "  ", "right")
    return line(tally, tick)


def numbered_title(lesson: Outline) -> Line:
    """Return a lesson's title after its number in the course, or a plus if it has none."""
    return line(Span(f"{lesson.number or '+':>2}  ", "muted"), lesson.title)


def skill_meters(
    titles: Mapping[str, str], skills: Iterable[Skill], heading: str = "SKILLS"
) -> Blocks:
    """Return the skills that have these titles, each with the learner's mastery of it."""
    known, rows = {skill.name: skill for skill in skills}, []
    for name, title in titles.items():
        skill = known.get(name)
        if skill:
            rows.append([line(title), meter_line(Meter(skill.mastery)), line(skill.level)])
        else:
            rows.append([line(title), line("untried", style="muted")])
    blocks: list[Block] = [paragraph(heading, style="strong muted"), Table([], rows)]
    return blocks if rows else []
