"""The cards of the smaller questions that a question unfolds into."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tui_mdp.content.blocks import Quote, Span, paragraph
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.questions.part import Part


def step_cards(whole: Card, parts: Sequence[Part], prefix: str) -> Iterator[Card]:
    """A card for each step, which shows the whole question and the results of earlier steps."""
    question = [*(() if whole.counts else whole.lead), Quote(whole.text, tight=True)]
    bare = replace(whole, hints=(), explain=(), counts=False, recheck=None, asked="")
    for number, part in enumerate(parts, 1):
        head = Span(f"Step {number} of {len(parts)}. ", "strong accent")
        earlier = (each.stated for each in parts[: number - 1])
        yield replace(
            bare,
            step=f"{prefix}/{number}",
            lead=[*question, *part.premise, *earlier],
            text=[paragraph(head, f"Work out {part.about or part.label}.")],
            parts=[part],
        )
