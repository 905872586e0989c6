"""Decides what to say about a wrong answer to a question that asks for a number."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from tui_mdp.content.blocks import Line, Paragraph, line, paragraph
from tui_mdp.content.numbers import format_count, is_finite, places_for, rounded
from tui_mdp.expr.tree import Node, TextSpan
from tui_mdp.expr.tree_value import value_of
from tui_mdp.expr.values import is_number
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.diagnosis import precision
from tui_mdp.tutor.diagnosis.arithmetic import is_one_number, miscalculated
from tui_mdp.tutor.diagnosis.bare_numbers import (
    CHECK_ENDS,
    CHECK_SIGNS,
    MAY_GO_ON,
    MAY_NOT_END,
    MUST_END,
    explain_number,
    rival_cause,
)
from tui_mdp.tutor.diagnosis.causes import Cause, forms_of, is_beyond_chance
from tui_mdp.tutor.diagnosis.finding import Finding, as_far_as_possible, tentative
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.diagnosis.matching import (
    MOST_NAMED,
    likeliest_of_each,
    tried_methods,
    worked_wrongly,
)
from tui_mdp.tutor.diagnosis.message import named_mistakes
from tui_mdp.tutor.diagnosis.other_policies import other_policy
from tui_mdp.tutor.diagnosis.pieces import Piece, is_same
from tui_mdp.tutor.diagnosis.reading import Working
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.diagnosis.rounding import decimals_to_carry, rounding_reach
from tui_mdp.tutor.diagnosis.unmatched import NO_MATCH
from tui_mdp.tutor.questions.verdict import Verdict, wrong_because, wrong_by
from tui_mdp.tutor.topics.backup_mistakes import TRANSPOSED
from tui_mdp.tutor.topics.mistakes import AVERAGED_ACTIONS, NO_DISCOUNT, WRONG_DIRECTION
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.topics.topic import Mistake, WrongMethod

Methods = Sequence[WrongMethod[Any]]

_MOST_COMPARED = 4  # wrong methods whose calculations a typed one is compared with


@immutable(eq=False)
class WrongNumbers:
    """The judge of the wrong answers to one question."""

    key: Key
    places: int
    is_right: Callable[[Number], bool]
    may_be_close: bool  # false for a count, in which there is nothing to round
    tree: Node | None = None  # the key's calculation, if the key does not have it

    @cached_property
    def reference(self) -> Reference | None:
        """The right calculation, unless it is not finite or is too large to compare with."""
        with as_far_as_possible():
            reference = Reference([self.tree]) if self.tree else Reference.of(self.key)
            return reference if reference.forms else None
        return None

    @cached_property
    def carried(self) -> int:
        """The decimals that must be kept on the way, to be sure of a right answer."""
        with as_far_as_possible():
            if self.may_be_close and self.reference and (whole := self.reference.workable):
                return decimals_to_carry(whole, self.places)
        return self.places

    def judge(self, value: Number, text: str, sides: Sequence[Node], lenient: bool) -> Verdict:
        """The verdict on a wrong value, typed as this text with these sides between its = signs."""
        calculations = [side for side in sides if not is_one_number(side)]
        if not is_finite(self.key.value):  # nothing can be compared with it
            if policy := self.policy_worth(value):
                return wrong_because(Finding(line(policy.words(), " ", MAY_GO_ON)))
            is_total = is_finite(value) and bool(self.key.result)
            return wrong_because(MAY_NOT_END) if is_total else Verdict("wrong")
        if calculations and self.reference and is_finite(value):
            with as_far_as_possible():
                if finding := miscalculated(text, sides, self.is_right):
                    return wrong_because(finding, text)
                fullest = next((c for c in calculations if self._gives(value_of(c), value)), None)
                working = Working(text, fullest or calculations[-1], self.reference)
                return self._judge_working(working, value, lenient)
        if not is_finite(value):
            return self._judge_infinity(value)
        verdict = self._judge_number(value, lenient)
        if calculations and verdict.wants_working and not verdict.diagnosis:
            return wrong_because(NO_MATCH)
        return replace(verdict, wants_working=verdict.wants_working and not calculations)

    def would_give(self, wrong: object, value: Number) -> bool:
        """Whether a learner whose method comes to `wrong` would answer with this value."""
        return is_number(wrong) and not self.is_right(wrong) and self._gives(wrong, value)

    def policy_worth(self, value: Number) -> Cause | None:
        """The policy that has this value, where the optimal one is asked for."""
        is_far = -1e300 < value < 1e300 and not self._is_nearly_the_key(value)
        return other_policy(self.key, float(value), self.places) if is_far else None

    def _gives(self, exact: Number, value: Number) -> bool:
        # A larger result may be given to fewer places than the key asks for.
        is_strict = self._is_nearly_the_key(value) or not precision.denoised(exact)
        places = self.places if is_strict else min(self.places, places_for(exact))
        return precision.agrees(value, exact, places)

    def _judge_working(self, working: Working, value: Number, lenient: bool) -> Verdict:
        text = working.text
        if spans := working.too_rounded():
            return self._close(lenient, text, spans)
        if finding := working.misbracketed():
            return wrong_because(finding, text)
        policy = self.policy_worth(value)
        if (
            policy
            and policy.forms
            and (not working.has_one_error or working.is_form_of(policy.forms()))
        ):
            return wrong_because(Finding(policy.words()), text)
        methods = [] if working.has_one_error else self._methods_matching(working, value)
        if not methods and (working.has_one_error or not working.other_answer(self.places)):
            methods = self._methods_used_in(working, value)
        if not methods and working.takes_a_mean:
            means = [each for each in self._fitting(value) if each.mistake is AVERAGED_ACTIONS][:1]
            if means:
                return wrong_because(Finding(named_mistakes(self.key, means)), text, means)
        if methods and (errors := working.ambiguous_number()):
            return replace(wrong_because(errors, text, methods), has_rival=True)
        if methods:
            named = named_mistakes(self.key, methods)
            return wrong_because(working.after_naming(named, len(methods) == 1), text, methods)
        finding = working.finding(self.places)
        if not finding and working.has_rounded_numbers() and self._is_close(value):
            return self._close(lenient)
        return wrong_because(finding or self._cause(value) or working.last_resort(), text)

    def _methods_matching(self, working: Working, value: Number) -> Methods:
        """The named mistakes that give a calculation's value, unless its content belies them."""
        methods = self._methods(value)
        if not working.has_rounded_numbers():  # then a near match is no match
            wrong = dict(self._tried)
            methods = [each for each in methods if is_same(float(wrong[each]), float(value))]
        if not self.key.result:
            return methods
        # Errors that are plain to see count for more than a value that happens to match.
        fits = working.is_form_of if working.comparison.is_convincing else working.has_only_data_of
        return [each for each in methods if fits(self._forms_by(each))]

    def _methods_used_in(self, working: Working, value: Number) -> Methods:
        """The named mistakes whose very calculation was typed, and not just their value."""
        fitting: list[WrongMethod[Any]] = []
        seen = Counter[Mistake]()
        for method in self._fitting(value):  # one mistake's many methods must not crowd out others
            seen[method.mistake] += 1
            if seen[method.mistake] <= 2 and len(fitting) < _MOST_COMPARED:
                fitting.append(method)
        if self.key.result:
            fitting = [each for each in fitting if working.is_form_of(self._forms_by(each))]
        return likeliest_of_each(list(filter(working.bears_out, fitting)))

    def _forms_by(self, method: WrongMethod[Any]) -> Sequence[Piece]:
        """The forms of the calculation as this method does it, for a key that is one result."""
        assert self.key.result
        return forms_of(worked_wrongly(method, self.key.result, lambda topic: topic.record))

    def _judge_infinity(self, value: Number) -> Verdict:
        """The verdict on ∞. Many wrong methods give it, but only one leads people to it."""
        if methods := [each for each in self._fitting(value) if each.mistake is NO_DISCOUNT][:1]:
            return wrong_because(Finding(named_mistakes(self.key, methods)), "", methods)
        is_total = self.key.result and topic_of(self.key.result).equations()
        return wrong_because(MUST_END) if is_total else Verdict("wrong")

    def _judge_number(self, value: Number, lenient: bool) -> Verdict:
        methods = self._methods(value)
        if policy := self.policy_worth(value):
            return self._of_a_policy(policy, methods)
        if methods:
            return self._of_mistakes(methods, value)
        is_cut_short = self._is_nearly_the_key(value) and any(
            value == rounded(self.key.value, places) for places in range(self.places)
        )
        cause = None if is_cut_short else self._cause(value)
        if cause and not cause.is_tentative:
            return wrong_because(cause)
        if self._is_close(value):
            return self._close(lenient)
        if cause := self._doubtful_mistake(value) or cause:
            return wrong_because(cause)
        is_one_out = precision.is_whole(self.key.value) and abs(value - self.key.value) == 1
        if is_one_out and not self.key.results:
            return wrong_because(CHECK_ENDS)
        has_working = bool(self.reference and any(form.parts for form in self.reference.forms))
        return Verdict("wrong", wants_working=has_working)

    def _of_a_policy(self, policy: Cause, methods: Methods) -> Verdict:
        """The verdict on another policy's value. The worst policy's may also come of a mistake."""
        words = policy.words()
        methods = [each for each in methods if each.mistake is WRONG_DIRECTION]
        if methods:
            has_costs = self.key.results[0].model.mdp.objective == "min"
            best = "lowest cost" if has_costs else "highest reward"
            words = line(words, f" None does worse, so check too that you aim for the {best}.")
        return replace(wrong_because(Finding(words), "", methods), has_rival=True)

    def _of_mistakes(self, methods: Methods, value: Number) -> Verdict:
        """The verdict that names these mistakes, with any other way to the number as likely."""
        rival: Line = ()
        with as_far_as_possible():
            rival = rival_cause(float(value), self.reference, self.places) if self.reference else ()
        if not rival:
            return wrong_by(self.key, methods, self.places)
        methods = [each for each in methods if each.mistake is not TRANSPOSED]  # it is rarer
        said = named_mistakes(self.key, methods[:1], rival=rival)
        verdict = wrong_because(Finding(said, is_tentative=not methods), "", methods)
        return replace(verdict, has_rival=True)

    @cached_property
    def _tried(self) -> list[tuple[WrongMethod[Any], Any]]:
        return tried_methods(self.key)

    def _fitting(self, value: Number) -> Methods:
        return [method for method, wrong in self._tried if self.would_give(wrong, value)]

    def _methods(self, value: Number) -> Methods:
        """The named mistakes that give the value, unless chance could well have done so."""
        fitting = self._fitting(value)
        if fitting and self.reference:
            first = [method for method, _ in self._tried].index(fitting[0])
            likelier = _finite(self._tried[:first])
            if not is_beyond_chance(float(value), self.reference.value, likelier, self.places):
                return []
        return likeliest_of_each(fitting)

    def _doubtful_mistake(self, value: Number) -> Finding | None:
        """The one or two named mistakes that give exactly this value. They are not recorded."""
        wrong = dict(self._tried)
        exact = [each for each in self._fitting(value) if is_same(float(wrong[each]), float(value))]
        if 0 < len({each.mistake for each in exact}) <= MOST_NAMED:
            return tentative(named_mistakes(self.key, likeliest_of_each(exact)))
        return None

    def _cause(self, value: Number) -> Finding | None:
        if self.is_right(-value):
            return CHECK_SIGNS
        with as_far_as_possible():
            if self.reference:
                named = _finite(self._tried)
                return explain_number(float(value), self.reference, self.places, named)
        return None

    def _is_nearly_the_key(self, value: Number) -> bool:
        return precision.is_near(value, self.key.value, self.places)

    def _is_close(self, value: Number) -> bool:
        """Whether the value is off by no more than rounding on the way would explain."""
        are_whole = not self.places and precision.is_whole(self.key.value) and value == round(value)
        if are_whole or value < 0 < self.key.value or self.key.value < 0 < value:
            return False
        with as_far_as_possible():
            if self.may_be_close and self.reference and (whole := self.reference.workable):
                reach = rounding_reach(whole, max(2, self.places - 1))
                if abs(float(value) - whole.value) <= reach:
                    return True
        key = float(precision.denoised(self.key.value))
        is_small_gap = not key or key - abs(key) / 10 <= value <= key + abs(key) / 10
        return self.may_be_close and is_small_gap and self._is_nearly_the_key(value)

    def _close(self, lenient: bool, text: str = "", marked: Sequence[TextSpan] = ()) -> Verdict:
        """The verdict on an answer that rounding has spoilt: a retry, if one is to be had."""
        cause = "Rounding on the way could explain the gap."
        if marked:
            cause = "The method is right, but what is marked is rounded too far."
        advice = "Keep more digits on the way"
        if self.carried > self.places:
            advice = f"Keep {self.carried} decimals on the way"
        if self.places:
            advice += f", and give {format_count(self.places, 'decimal')}"
        said: list[Paragraph] = [paragraph(f"{cause} {advice}.")]
        verdict = Verdict("wrong", said, diagnosis=said, typed=text, marked=marked)
        if not lenient:
            return verdict
        return replace(
            verdict, kind="retry", message=[paragraph(f"Close. {cause} {advice}.")], near=True
        )


def _finite(tried: Sequence[tuple[WrongMethod[Any], Any]]) -> list[float]:
    return [float(value) for _, value in tried if is_number(value) and -1e300 < value < 1e300]
