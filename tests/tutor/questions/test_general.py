"""General equations: equivalent forms are right, single changes wrong, and mangled text is safe."""

import re
from random import Random
from types import SimpleNamespace

import pytest

from tui_mdp.content.words import words_of
from tui_mdp.errors import TutorError
from tui_mdp.tutor.questions.general import general_part
from tui_mdp.work import Budget, TooMuchWork, limit

V = "v(s) = sum_a pi(a|s) q(s,a)"
Q = "q(s,a) = sum_s' p(s'|s,a) (r(s,a,s') + gamma v(s'))"
EXPECTATION = "V(s) = sum_a pi(a|s) (r(s,a) + gamma sum_s' p(s'|s,a) V(s'))"
OPTIMALITY = "V*(s) = max_a (r(s,a) + gamma sum_s' p(s'|s,a) V*(s'))"
FIXED = "V_{k+1}(s) = r(s,pi(s)) + gamma sum_s' p(s'|s,pi(s)) V_k(s')"
TD = "V(s) <- V(s) + alpha (r + gamma V(s') - V(s))"
QL = "Q(s,a) <- Q(s,a) + alpha (r + gamma max_a' Q(s',a') - Q(s,a))"
SARSA = "Q(s,a) <- Q(s,a) + alpha (r + gamma Q(s',a') - Q(s,a))"
KEYS = [V, Q, EXPECTATION, OPTIMALITY, FIXED, TD, QL, SARSA]


def part(formula):
    return general_part(SimpleNamespace(spec=SimpleNamespace(formula=formula)))


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        (V, "v(x) = ∑_{u ∈ A(x)} Q^π(x, u) · π(u | x)"),
        (V, r"$v_\pi(s) \doteq \sum_{a \in \mathcal{A}} \pi(a \mid s)\, q_{\pi}(s,a)$."),
        (V, "Σₐ π(a|s)q(s,a) = v(s)"),
        (Q, r"\sum_{s',r} p(s',r|s,a) \left[ r + \gamma v_\pi(s^\prime) \right]"),
        (Q, "r(s,a) + γ*sum_t(P(t|s,a)*V(t))"),
        (EXPECTATION, "sum_{a,s’} pi(a|s) T(s,a,s’) [R(s,a,s’) + gamma V(s’)]"),
        (OPTIMALITY, "max_a sum_s' p(s'|s,a) {r(s,a) + gamma v_*(s')}"),
        (FIXED, "sum_a pi(a|s) sum_s' T(s,a,s') (R(s,a,s') + gamma V(s'))"),
        (TD, r"V(S_t) \gets V(S_t) + \alpha [R_{t+1} + \gamma V(S_{t+1}) - V(S_t)]"),
        (TD, "V(s) += alpha*(r + gamma*V(s') - V(s))"),
        (QL, "(1-α)Q(s,a) + α(R(s,a,s') + γ max_a Q(s',a))"),
        (QL, "Q(s,a) + alpha*(r + gamma*max Q(s',a') - Q(s,a))"),
        (QL, "Q(s,a) + alpha*(r + gamma*max(Q(s',a')) - Q(s,a))"),
        (QL, "Q(s,a) + α·(r + γ·maxQ(s′, a) − Q(s,a))"),
        (QL, "Q(s,a) + alpha (r + gamma max(a') Q(s',a') - Q(s,a))"),
        (EXPECTATION, "Σ π(a|s)·(r(s,a) + γ·Σ p(s′|s,a)·V(s′))"),
        (OPTIMALITY, "max (r(s,a) + gamma sum p(s'|s,a) V*(s'))"),
        (SARSA, r"Q(S,A) = Q(S,A) - \frac{2 alpha}{2} (Q(S,A) - R - gamma Q(S',A'))"),
    ],
)
def test_an_equivalent_form_is_right(key, answer):
    verdict = part(key).judge(answer)
    assert verdict.kind == "right", words_of(verdict.message)


@pytest.mark.parametrize("key", KEYS)
def test_the_key_is_right_as_written_as_shown_and_as_typeset(key):
    asked = part(key)
    for text in (key, asked.answer, asked.key_sentence, asked.working()[0].latex, asked.echo(key)):
        assert asked.judge(text).kind == "right", text
    assert all(asked.answer not in words_of(hint) for hint in asked.hints())


CHANGES = [
    (r"gamma ", ""),
    (r"alpha ", ""),
    (r"gamma", "gamma^2"),
    (r"\+", "-"),
    (r" - ", " + "),
    (r"max", "min"),
    (r"max", "sum"),
    (r"sum", "max"),
    (r"pi\(a\|s\) ", ""),
    (r"pi\(a\|s\)", "pi(s|a)"),
    (r"p\(s'\|s,a\) ", ""),
    (r"p\(s'\|s,a\)", "p(s|s',a)"),
    (r"(?<=[vV*kQ]\()s'", "s"),
    (r"(?<=[qQr]\()s,a(?=\))", "a,s"),
    (r"\br\b(?:\([sa,']*\))? \+ ", ""),
]


@pytest.mark.parametrize("key", KEYS)
def test_each_single_change_is_wrong_and_marked_without_the_key(key):
    asked, right = part(key), re.split("=|<-", key)[1]
    for pattern, new in CHANGES:
        for found in re.finditer(pattern, right):
            answer = right[: found.start()] + new + right[found.end() :]
            verdict = asked.judge(answer)
            assert (verdict.kind, bool(verdict.marked)) == ("wrong", True), answer
            assert "(" not in words_of(verdict.message)


@pytest.mark.parametrize(
    ("key", "answer", "kind", "marked", "said"),
    [
        (V, "max_a q(s,a)", "wrong", "max_a", "an average"),
        (V, "sum_b q(s,b)", "wrong", "q(s,b)", "Every action"),
        (Q, "γ sum_s' p(s'|s,a) (r(s,a,s') + v(s'))", "wrong", "γ", "discount multiplies"),
        (Q, r"r(s,a) + \gamma \sum_{x} p(x|s,a) V(s)", "wrong", "V(s)", "wrong state"),
        (OPTIMALITY, "sum_t max_a p(t|s,a) (r(s,a,t) + γ V(t))", "wrong", "max_a", "wrong place"),
        (TD, "V(s) + alpha (r + γ V(s'))", "wrong", "(r + γ V(s'))", "lacks a term"),
        (SARSA, QL, "wrong", "max_a'", "already settled"),
        (OPTIMALITY, "max_a r(s,a) + gamma max_a sum_t p(t|s,a) V(t)", "wrong", None, "bracket"),
        (SARSA, QL.replace("max_a'", "max"), "wrong", "max", "already settled"),
        (QL, SARSA, "wrong", "a'", "SARSA's target"),
        (QL, "max_a' r + gamma Q(s',a')", "retry", "a'", "bracket"),
        (QL, "Q(s,a) + alpha (r + gamma max(Q(s',a') - Q(s,a)))", "retry", None, "which letter"),
        (V, "pi(a|s) q(s,a)", "retry", "a", "no sum or max"),
        (V, "v(s)", "retry", "v(s)", "without v"),
        (V, "q(s,a) = sum_a pi(a|s) q(s,a)", "retry", "q(s,a)", "left-hand"),
        (Q, "sum_s' p(s'|s,a) r(s,a) + gamma v(s')", "retry", "s'", "bracket"),
        (OPTIMALITY, "max_a (r(s,a) + V^pi(s))", "retry", "V^pi(s)", "another version"),
        (V, "sum_a pi(a|s) q(s,a) / 0", "retry", None, "zero"),
        (V, "sum_a " * 15 + "sum_b q(s,a)", "retry", None, "more simply"),
        (V, "sum_a pi(a|s) q(s,a) + 0 " + "sum_a " * 12 + "q(s,a)", "retry", None, "more simply"),
        (V, "(" * 250, "retry", None, "more simply"),
    ],
)
def test_the_part_at_fault_is_told(key, answer, kind, marked, said):
    verdict = part(key).judge(answer)
    assert (verdict.kind, verdict.marked_pieces) == (kind, [marked] if marked else [])
    assert said in words_of(verdict.message)


def test_unfinished_typing_is_typeset():
    assert part(Q).echo("gamma (v(s') + q(s") == "= γ v(s′) …"


def test_mangled_text_gets_a_verdict_and_marks_within_it():
    random, scraps = Random(0), [*"()[]{}|,'_^*/-=\\ rsaİ²ₐ½\n\x1b", "sum_r", "pi(s)", "frac", "0"]
    for key in KEYS:
        asked = part(key)
        for _ in range(40):
            text = list(key)
            for _ in range(random.randint(1, 3)):
                at = random.randrange(len(text))
                text[at : at + random.randint(0, 3)] = random.sample(scraps, random.randint(0, 2))
            asked.echo(typed := "".join(text))
            verdict = asked.judge(typed)
            assert verdict.kind == "right" or verdict.message
            assert all(0 <= start < end <= len(typed) for start, end in verdict.marked)


@pytest.mark.parametrize(
    ("formula", "said"),
    [("max_a q(s,a)", "begin with"), ("v(s) = q(s,a)", "which a"), ("v(s) = w(s)", "“w”")],
)
def test_a_faulty_key_is_refused(formula, said):
    with pytest.raises(TutorError, match=said):
        part(formula)


def test_a_key_that_has_been_read_before_is_charged_as_much_again():
    formula, budgets = "v(s) = max_a (7 q(s,a))", [Budget(), Budget()]
    for budget in budgets:
        with limit(budget):
            part(formula)
    spent = Budget().left - budgets[0].left
    assert spent > 0 and budgets[1].left == budgets[0].left
    with limit(Budget(spent - 1)), pytest.raises(TooMuchWork):
        part(formula)
