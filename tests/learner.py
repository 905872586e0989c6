"""A learner for tests: small lessons to study, and ways to play a run."""

from random import Random

from tui_mdp.course.catalogue import COURSE, Catalogue, toml_files
from tui_mdp.course.file.course_file import is_course_file
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.progress.store import FILE_NAME, Store
from tui_mdp.tutor.questions.chain_equation import ChainEquationPart
from tui_mdp.tutor.questions.equation import EquationPart
from tui_mdp.tutor.questions.model_rows import ModelPart
from tui_mdp.tutor.questions.unknowns import WitnessPart
from tui_mdp.tutor.runs.tutor import Tutor

BUNDLED = [path for path in toml_files(COURSE) if not is_course_file(path)]
DAY = 86_400

# Bertsekas's two-state example: under mu0, V = (265/11, 285/11) and Q(1, a2) = 515/22.
MACHINE = """
[models.machine]
objective = "min"
discount = 0.9
states = ["1", "2"]
actions.a1 = { matrix = [["3/4", "1/4"], ["3/4", "1/4"]], reward = [2, 1] }
actions.a2 = { matrix = [["1/4", "3/4"], ["1/4", "3/4"]], reward = [0.5, 3] }
policies.mu0 = { 1 = "a1", 2 = "a2" }
"""


def question(name, answer, more=""):
    return f'\n[[pages]]\nid = "{name}"\nask = "Find {name}."\nanswer = "{answer}"\n{more}\n'


def walk(call):
    return f'\n[[pages]]\nid = "walk"\nwalk = "{call}"\n'


CHAIN = (
    MACHINE
    + question("v", "V(policy=mu0)")
    + question("q", "Q(1, 'a2', policy=mu0)", "follows = true")
    + question("pick", "best(1, policy=mu0)", "follows = true")
)


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


def new_tutor(clock=None, seed=0):
    """On the same progress file as any other, as after starting the program again."""
    catalogue = Catalogue()
    return Tutor(catalogue, Store(catalogue.home / FILE_NAME), clock or Clock(), Random(seed))


def wrong_answer(part):
    """Readable but wrong, or None if every option is right."""
    if part.options:
        picks = (part.typed([index]) for index in range(len(part.options)))
    elif isinstance(part, ModelPart):
        picks = [f"{part.answer.rpartition('|')[0]}| 98765"]
    elif isinstance(part, WitnessPart):
        picks = ("; ".join([v] * len(part.names)) for v in ("0.001", "0.999", "-99", "99", "0"))
    elif isinstance(part, EquationPart | ChainEquationPart):
        picks = [f"987 + {part.label}/7"]
    else:
        picks = getattr(part, "names", ()) if "name" in part.guide else ["98765"]
    return next((text for text in picks if part.judge(text, False).kind == "wrong"), None)


def said(turn):
    blocks = [*feedback.text(turn), *feedback.sheet(turn), *feedback.verdict(turn)]
    return " ".join(to_text([*blocks, *feedback.conclusion(turn)], 1000).split())


def pinned(run):
    blocks = [block for panel in run.panels(12) for block in panel.blocks]
    return " ".join(to_text(blocks, 200).split())


def play(run, answer=lambda part: part.answer, until=lambda run: run.at_end):
    """Answer everything, and give the turns in the order that they were finished."""
    turns = []
    for _ in range(3000):
        if until(run):
            return turns
        if run.turn.is_asking:
            turn, cell = run.turn, run.turn.cell
            text = answer(cell.part) or cell.part.answer
            if cell.was_wrong and text == cell.answer:  # out of ideas, and a repeat costs no try
                turn.show()
                run.save()
            else:
                run.submit(text)
        else:
            turns.append(run.turn)
            run.proceed()
    raise AssertionError(f"stuck at: {said(run.turn)}")
