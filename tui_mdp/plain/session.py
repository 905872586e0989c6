"""Line mode's home, and its way from one run to the next."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from tui_mdp.content.numbers import format_count
from tui_mdp.content.searching import matches
from tui_mdp.course.formulas import formula_sheet
from tui_mdp.course.glossary import glossary
from tui_mdp.errors import TutorError
from tui_mdp.plain.console import QUIT, Console, Quit
from tui_mdp.plain.narration import as_sentence
from tui_mdp.plain.running import Player
from tui_mdp.tutor.runs import report
from tui_mdp.tutor.runs.endings import ending_of
from tui_mdp.tutor.runs.exam_list import NO_EXAMS, exam_list
from tui_mdp.tutor.runs.finding import page_offers
from tui_mdp.tutor.runs.formula_help import note_look_at_formulas
from tui_mdp.tutor.runs.offers import RunOffer
from tui_mdp.tutor.runs.practice import retry_missed, skipping_test
from tui_mdp.tutor.runs.report import standing_words
from tui_mdp.tutor.runs.run import Run
from tui_mdp.tutor.runs.suggestions import suggestions
from tui_mdp.tutor.runs.tutor import Tutor

_HOME_COMMANDS = (
    *("lessons", "quiz", "exam", "papers", "review", "missed", "walk", "practice", "test"),
    *("afresh", "sandbox", "own", "progress", "glossary", "homework"),
)
_HOME_HELP = (
    f"Type a lesson's number, or one of: {', '.join(_HOME_COMMANDS)}, quit. After quiz, exam, "
    "walk, test, afresh, homework or sandbox add a lesson's number, as in walk 6 or quiz 3 4. "
    "Pass a lesson's test to skip it. Type own to bring your own problem. "
    "To search, type find, formulas or glossary, and then some words."
)

Start = Callable[[], Run]


def converse(
    tutor: Tutor, run: Run | None = None, *, ascii_only: bool = False, remote: bool = False
) -> None:
    """Run line mode until the learner quits or the input ends. Everything is saved as it goes."""
    console, last = Console(ascii_only), None
    files = None if remote else tutor.catalogue
    try:
        while True:
            run = run or _home(console, tutor, remote, listing=not last)
            if run is not last and not run.plan.finished:
                console.say(f"{as_sentence(run.plan.title)} Type :help for the commands, or :quit.")
            start = _end(console, run) if Player(console, run, files).play() else None
            run.leave()
            last, run = run, None
            run = _begin(console, start)
    except Quit as quitting:
        # One that was cut off opens again by itself, with an exam's clock as at the last line.
        if run and quitting.on_purpose:
            run.leave()
    finally:
        tutor.store.close()


def _begin(console: Console, start: Callable[[], Run | None] | None) -> Run | None:
    try:
        return start() if start else None
    except TutorError as error:
        console.say(str(error))
        return None


def _end(console: Console, run: Run) -> Start | None:
    ending = ending_of(run)
    console.say(as_sentence(ending.title))
    console.show(ending.text)
    return _choose(console, ending.offers)


def _choose(console: Console, offers: Sequence[RunOffer]) -> Start | None:
    """List the offers and return the one chosen, or None for home. Enter alone chooses nothing."""
    starts, rows = {}, []
    for number, sequel in enumerate(offers, 1):
        if sequel.group and (number == 1 or sequel.group != offers[number - 2].group):
            rows.append(f"{sequel.group}:")
        label = sequel.label.strip().removeprefix(f"{number}. ")
        pieces = filter(None, map(str.strip, label.replace(" · ", ", ").split("  ")))
        rows.append(f"{number}. " + ": ".join(pieces))
        starts[str(number)] = starts[label.lower()] = sequel.start
    console.say(*rows)
    while offers and (typed := console.ask("A number, or home:").lower().lstrip(":")) != "home":
        if typed in QUIT:
            raise Quit(on_purpose=True)
        if typed in starts:
            return starts[typed]
        if typed.partition(" ")[0] in _HOME_COMMANDS:
            console.put_back(typed)
            break
        console.say(*rows)
    return None


def _list_lessons(console: Console, tutor: Tutor) -> None:
    rows, now = [], tutor.clock()
    numbered = enumerate(tutor.standings(), 1)
    for unit, members in groupby(numbered, lambda pair: pair[1].lesson.unit):
        heading = ", ".join(filter(None, [unit.title, unit.dates(now)])) if unit else "More lessons"
        rows.append(f"{heading}:")
        for number, standing in members:
            words = standing_words(standing) if standing.lesson.is_open(now) else "Not open yet."
            words = "It has a fault." if standing.lesson.problem else words
            rows.append(f"{number}. {as_sentence(standing.lesson.title)} {words}")
    console.say("The lessons of mdp-tutor:", *rows)


def _home(console: Console, tutor: Tutor, remote: bool, listing: bool) -> Run:
    """Take commands at home until one starts a run, and return it. `listing` lists the lessons."""
    standings = tutor.standings()
    suggested = suggestions(tutor, standings)[0]
    paths = {standing.lesson.id: standing.lesson.path for standing in reversed(standings)}
    paths |= {str(number): standing.lesson.path for number, standing in enumerate(standings, 1)}
    if listing:
        _list_lessons(console, tutor)
    console.say(_HOME_HELP, f"Or just Enter for this. {as_sentence(suggested.label)}")
    for score in tutor.scores():
        now = tutor.clock()
        more = " Type homework for new numbers." if score.to_earn and now <= score.due else ""
        console.say(f"Homework: {score.unit.title}, {score.deadline(now)}: {score.tally}.{more}")
    if missed := tutor.missed(tutor.lessons()):
        console.say(
            f"Type missed to retry {format_count(len(missed), 'question')} with new numbers."
        )
    while True:
        console.warn(tutor.store.problem)
        word, *rest = console.ask("Home:").lstrip(":").replace(",", " ").split() or [""]
        if word.lower() in ("find", "formulas", "glossary"):
            if run := _begin(console, _look_up(console, tutor, word.lower(), " ".join(rest))):
                return run
        elif word.lower() == "own":
            from tui_mdp.plain.problems import own_problem

            if run := _begin(console, partial(own_problem, console, tutor, " ".join(rest))):
                return run
        elif unknown := [name for name in rest if name not in paths]:
            console.say(f"There is no lesson {unknown[0]}. Give its number, 1 to {len(standings)}.")
        elif word in paths:
            if run := _begin(console, partial(tutor.learn, paths[word])):
                return run
        elif word.lower() == "sandbox":
            path = paths[rest[0]] if rest else None
            if run := _begin(console, partial(_sandbox, console, tutor, path, remote)):
                return run
        else:
            named = [paths[name] for name in rest]
            start = _command(console, tutor, word.lower(), named) if word else suggested.start
            if run := _begin(console, start):
                return run


def _look_up(console: Console, tutor: Tutor, word: str, query: str) -> Start | None:
    """Search the formulas, the glossary or the pages' titles. A page that is found is offered."""
    if word == "formulas":
        note_look_at_formulas(tutor)
        console.show(formula_sheet(tutor.lessons(), query))
    elif word == "glossary":
        console.show(glossary(query))
    elif query and (pages := [page for page in page_offers(tutor) if matches(query, page.label)]):
        return _choose(console, pages)
    else:
        console.say("No page is found. After find, give words from a page's or a lesson's title.")
    return None


def _sandbox(console: Console, tutor: Tutor, path: str | None, remote: bool) -> Run | None:
    """Open the sandbox, and return the run that the learner asks for on its model, if any."""
    from tui_mdp.plain.problems import taught
    from tui_mdp.plain.sandbox import run_sandbox
    from tui_mdp.sandbox.draft import Draft
    from tui_mdp.tutor.cards.library import lesson_at

    lesson = lesson_at(tutor.for_study(path).path) if path else None
    draft = Draft.of(lesson.model()) if lesson else Draft.blank_grid()
    files = None if remote else tutor.catalogue
    chosen = run_sandbox(console, draft, lesson, files, tutor.store.path, can_teach=True)
    return taught(console, tutor, chosen) if chosen else None


def _command(console: Console, tutor: Tutor, word: str, paths: list[str]) -> Start | None:
    match word, paths:
        case "quiz" | "exam", _:
            return partial(tutor.quiz, paths, exam=word == "exam")
        case "papers" | "exams", _:
            exams = exam_list(tutor)
            console.say("Your exams, the latest first." if exams else NO_EXAMS)
            return _choose(console, exams)
        case "homework", _:
            return partial(tutor.homework, *paths[:1])
        case "review", _:
            return tutor.review
        case "practice" | "practise", _:
            return tutor.drill
        case "walk", [path]:
            return partial(tutor.step, path)
        case "missed", _:
            return partial(retry_missed, tutor)
        case "test", [path]:
            return partial(skipping_test, tutor, path)
        case "afresh", [path]:
            return partial(tutor.learn, path, afresh=True)
        case "progress", _:
            console.show([*report.skill_blocks(tutor), *report.activity_blocks(tutor)])
            return _choose(console, report.things_to_practise(tutor))
        case "lessons", _:
            _list_lessons(console, tutor)
        case _ if word in QUIT:
            raise Quit(on_purpose=True)
        case _:
            console.say(_HOME_HELP)
    return None
