"""Line mode's home, and its way from one run to the next."""

from collections.abc import Callable, Sequence
from functools import partial

from tui_mdp.errors import TutorError
from tui_mdp.plain.console import Console, Quit
from tui_mdp.plain.running import play
from tui_mdp.text.blocks import paragraph
from tui_mdp.tutor.endings import ending_of
from tui_mdp.tutor.glossary import glossary
from tui_mdp.tutor.progress import report
from tui_mdp.tutor.run import Run
from tui_mdp.tutor.tutor import Sequel, Tutor

_HOME_HELP = (
    "Type a number, or one of: quiz, exam, review, walk, practice, progress, glossary, quit. "
    "After quiz, exam or walk you can add lessons' numbers, as in quiz 3 4."
)


def converse(tutor: Tutor, run: Run | None = None, *, ascii_only: bool = False) -> None:
    """Until the learner quits or the input ends. Either way, everything is already saved."""
    console = Console(ascii_only)
    try:
        while True:
            run = run or _home(console, tutor)
            if play(console, run):
                ending = ending_of(run)
                console.show([paragraph(f"{ending.title}."), *ending.text])
                run.leave()
                run = _choose(console, ending.sequels)
            else:
                run.leave()
                run = None
    except Quit as quitting:
        if run and quitting.on_purpose:
            run.leave()
    finally:
        tutor.store.close()


def _choose(console: Console, sequels: Sequence[Sequel]) -> Run | None:
    console.say("\n".join(f"{number}. {sequel.label}" for number, sequel in enumerate(sequels, 1)))
    starts = {str(number): sequel.start for number, sequel in enumerate(sequels, 1)}
    while sequels and (typed := console.ask("A number, or home:")).lower() not in ("home", ":home"):
        try:
            if typed in starts:
                return starts[typed]()
        except TutorError as error:
            console.say(str(error))
    return None


def _home(console: Console, tutor: Tutor) -> Run:
    standings = tutor.standings()
    suggested = tutor.suggestions(standings)[0]
    paths = {str(number): standing.lesson.path for number, standing in enumerate(standings, 1)}
    paths |= {standing.lesson.id: standing.lesson.path for standing in reversed(standings)}
    rows = [
        f"{number}. {s.lesson.title}: "
        + ("has a fault" if s.lesson.problem else f"{s.done} of {s.total} done")
        for number, s in enumerate(standings, 1)
    ]
    console.say("\n".join(["mdp-tutor. The lessons:", *rows]))
    console.show([paragraph(_HOME_HELP), paragraph(f"Or just Enter for this. {suggested.label}")])
    while True:
        console.warn(tutor.store.problem)
        word, *rest = console.ask("Home:").split() or [""]
        if word.lower() in ("q", "quit", "exit"):
            raise Quit(on_purpose=True)
        if unknown := [name for name in rest if name not in paths]:
            console.say(f"There is no lesson {unknown[0]}. Give its number.")
            continue
        named = [paths[name] for name in rest]
        starts: dict[str, Callable[[], Run]] = {
            **{name: partial(tutor.learn, path) for name, path in paths.items()},
            "": suggested.start,
            "quiz": partial(tutor.quiz, named),
            "exam": partial(tutor.quiz, named, exam=True),
            "review": tutor.review,
            "practice": tutor.drill,
            "walk": partial(tutor.step, named[0]) if named else tutor.drill,
        }
        try:
            if start := starts.get(word) or starts.get(word.lower()):
                return start()
            if word.lower() == "progress":
                console.show(report.report(tutor))
                if run := _choose(console, report.remedies(tutor)):
                    return run
            else:
                console.show(glossary() if word.lower() == "glossary" else [paragraph(_HOME_HELP)])
        except TutorError as error:
            console.say(str(error))
