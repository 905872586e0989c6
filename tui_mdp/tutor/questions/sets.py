"""A question whose key is a set, such as the states of a class, all of which must be picked."""

from string import ascii_uppercase
from typing import Any

from tui_mdp.content.blocks import Blocks, Equation, Paragraph, line, paragraph, result_step
from tui_mdp.content.names import format_name
from tui_mdp.errors import TutorError
from tui_mdp.immutable import immutable
from tui_mdp.tutor.diagnosis.matching import diagnose, wrong_value
from tui_mdp.tutor.diagnosis.message import named_mistakes
from tui_mdp.tutor.questions.all_names import AllNamesPart
from tui_mdp.tutor.questions.forms import Choice
from tui_mdp.tutor.questions.named import NamePart
from tui_mdp.tutor.questions.verdict import Verdict
from tui_mdp.tutor.topics.reasoned import ReasonedTopic


class TooManyOptions(TutorError):
    """The error that a set is chosen from more names than there are letters."""


@immutable(eq=False, kw_only=True)
class SetPart(AllNamesPart):
    """Lettered names, of which exactly the members of a set must be picked."""

    topic: ReasonedTopic[Any]

    @staticmethod
    def of(named: NamePart, topic: ReasonedTopic[Any]) -> "SetPart":
        """The part that asks for every right name of another."""
        if len(named.names) > len(ascii_uppercase):
            raise TooManyOptions(
                f"{len(named.names)} options are too many to letter. Use a smaller model, or ask "
                "for the size of the set with len(…)."
            )
        return SetPart(
            label=named.label,
            key=named.key,
            about=named.about,
            choices=[Choice(line(format_name(name)), name in named.right) for name in named.names],
            several=True,
            computed=named,
            names=list(named.names),
            topic=topic,
        )

    def picks(self, text: str) -> list[int]:
        """The options that the text gives. A state called `c` is that state, and not option C."""
        words = set(text.strip("[](){}. ").replace(",", " ").split())
        if words and words <= set(self.names) and words.isdisjoint(self.letters):
            return [index for index, name in enumerate(self.names) if name in words]
        return super().picks(text)

    def _judge(self, text: str, lenient: bool) -> Verdict:
        picked, right = {self.names[index] for index in self.picks(text)}, set(self.computed.right)
        if not picked or picked == right:
            return super()._judge(text, lenient)
        name = min(picked - right or right - picked, key=self.names.index)
        lead = "" if picked - right else "Right so far, but there is more. "
        said = [paragraph(lead, self.topic.against(name))]
        methods = diagnose(self.key, lambda each: set(wrong_value(each, self.key) or ()) == picked)
        if methods:
            said.append(Paragraph(named_mistakes(self.key, methods)))
        return Verdict("wrong", said, [method.mistake.id for method in methods], diagnosis=said)

    def pointer(self, text: str) -> Blocks:
        return [paragraph(self.topic.rule())]

    @property
    def stated(self) -> Equation:
        members = ", ".join(map(format_name, self.computed.right))
        return Equation(line(self.label, style="math"), [result_step(f"{{{members}}}")])
