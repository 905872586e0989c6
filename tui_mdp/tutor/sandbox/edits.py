"""Changes to a grid or a listing. Each gives a sound model, or says why it cannot."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tui_mdp.course.values import as_share, summing_to_one
from tui_mdp.errors import TutorError, suggest
from tui_mdp.expr.names import match_name
from tui_mdp.mdp.grid import FLOOR, Cell, GridWorld
from tui_mdp.mdp.model import Number
from tui_mdp.text.numbers import count
from tui_mdp.tutor.sandbox.draft import Cursor, Listing, Outcome

LONGEST_SIDE = 50


def with_cell(world: GridWorld, cursor: Cursor, cell: Cell) -> GridWorld:
    rows = [list(row) for row in world.cells]
    rows[cursor.row][cursor.column] = cell
    return _sound(replace(world, cells=tuple(map(tuple, rows))))


def resized(world: GridWorld, columns: Number, rows: Number) -> GridWorld:
    """Grown or cut at the top and the right, so that every cell keeps its name."""
    if not all(side % 1 == 0 and 1 <= side <= LONGEST_SIDE for side in (columns, rows)):
        raise TutorError(f"Each side must be a whole number from 1 to {LONGEST_SIDE}.")
    columns, rows = int(columns), int(rows)
    kept = (((),) * rows + world.cells)[-rows:]
    cells = tuple((row + (FLOOR,) * columns)[:columns] for row in kept)
    return _sound(replace(world, cells=cells))


def _sound(world: GridWorld) -> GridWorld:
    if not any(isinstance(cell, str) for cell in world.contents.values()):
        raise TutorError("That would leave no floor to stand on. Keep at least one floor cell.")
    for jump in world.jumps:
        about = f"There is a jump from ({jump.source}) to ({jump.target})"
        if lost := [name for name in (jump.source, jump.target) if name not in world.contents]:
            raise TutorError(f"{about}, so ({lost[0]}) must stay open.")
        if not jump.on_entry and not isinstance(world.contents[jump.source], str):
            raise TutorError(f"{about}, so ({jump.source}) cannot be an end cell.")
    return world


def with_rewards(listing: Listing, row: int, rewards: Sequence[Number]) -> Listing:
    """One for each outcome, or one for them all."""
    ways = listing.offers[row].outcomes
    if len(rewards) not in (1, len(ways)):
        raise TutorError(f"This row has {count(len(ways), 'outcome')}. Give one number for each.")
    paid = zip(ways, list(rewards) * len(ways), strict=False)
    return _with_outcomes(listing, row, [way._replace(reward=reward) for way, reward in paid])


def with_chances(listing: Listing, row: int, chances: Sequence[tuple[str, Number]]) -> Listing:
    """Each chance is for the state named, which may be new to the row, or else the next listed."""
    state, action, ways = listing.offers[row]
    unused, outcomes = list(ways), []
    for name, chance in chances:
        if not (name or unused):
            raise TutorError(f"Say where the extra chance leads, as in {listing.states[0]}: 1/4.")
        target = name if name in listing.states else match_name(name, listing.states)
        if name and target is None:
            raise TutorError(f"There is no state {name}. {suggest(name, listing.states)}")
        if way := next((way for way in unused if not name or way.next == target), None):
            unused.remove(way)
        way = way or ways[0]._replace(next=str(target))
        outcomes.append(way._replace(chance=as_share(chance, "A chance")))
    whole = summing_to_one([o.chance for o in outcomes], f"The chances of {action} in {state}")
    rescaled = [way._replace(chance=p) for way, p in zip(outcomes, whole, strict=True)]
    return _with_outcomes(listing, row, rescaled)


def with_first_chance(listing: Listing, row: int, chance: Number) -> Listing:
    """The other outcomes share what is left, in the proportions that they had."""
    first, *others = listing.offers[row].outcomes
    if not others:
        raise TutorError("This row has one outcome. Type the chances to give it another.")
    rest = sum(way.chance for way in others)
    shares = [way.chance / Fraction(rest) if rest else Fraction(1, len(others)) for way in others]
    others = [w._replace(chance=(1 - chance) * s) for w, s in zip(others, shares, strict=True)]
    return _with_outcomes(listing, row, [first._replace(chance=chance), *others])


def _with_outcomes(listing: Listing, row: int, outcomes: Sequence[Outcome]) -> Listing:
    offers = list(listing.offers)
    offers[row] = offers[row]._replace(outcomes=tuple(outcomes))
    return replace(listing, offers=tuple(offers))
