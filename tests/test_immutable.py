"""An `@immutable` class compares, hashes and prints as a frozen dataclass does."""

from dataclasses import field, replace

from tui_mdp.immutable import immutable


@immutable
class Pair:
    left: int
    right: int = 0
    note: str = field(default="", compare=False, repr=False)


@immutable
class Triple(Pair):
    third: int = 0


@immutable(eq=False, kw_only=True)
class Unique:
    name: str


def test_equal_fields_make_equal_values_with_one_hash():
    assert len({Pair(1, 2), Pair(1, 2, "ignored"), replace(Pair(1), right=2)}) == 1
    assert Pair(1, 2) != Pair(1, 3) and Pair(1, 2) != (1, 2)


def test_a_subclass_compares_its_own_fields_and_differs_from_its_base():
    assert Triple(1, third=2) != Triple(1, third=3) and Triple(1) != Pair(1)


def test_without_eq_each_is_itself():
    assert len({Unique(name="a"), Unique(name="a")}) == 2


def test_it_prints_its_fields():
    assert repr(Triple(1, 2, "hidden", 3)) == "Triple(left=1, right=2, third=3)"
