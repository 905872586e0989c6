"""A game as blocks: the model with the agent in it, the run's log, and the returns so far."""

import math
from itertools import accumulate
from statistics import fmean

from tui_mdp.content.blocks import Block, Blocks, Line, Panel, Span, Table, line, paragraph
from tui_mdp.content.charts import Plot, Series
from tui_mdp.content.numbers import format_count, format_input, format_signed, subscript
from tui_mdp.mdp.bellman import backup, ties
from tui_mdp.tutor.figures.grid_rules import grid_rules
from tui_mdp.tutor.live.game import Game, LoggedMove
from tui_mdp.tutor.live.pictures import Moment, format_estimate, value_span
from tui_mdp.tutor.live.setting_up import CUT
from tui_mdp.tutor.working.notation import notation_of

_LOG_ROWS = 20
_LISTED_RUNS = 5


def _best_name(game: Game, steps_left: int | None) -> str:
    """The symbol of the optimal value: V*, or V₁₀ with ten steps left."""
    letter = notation_of(game.model).symbols.value
    return f"{letter}*" if steps_left is None else letter + subscript(steps_left)


def model_panel(game: Game, with_values: bool, cursor: int | None) -> Panel:
    """The model with the agent in it or, given a cursor, with the policy that is being set."""
    run, mdp, model = game.run, game.mdp, game.model
    decided = [pairs[0][0] for s in mdp.live.tolist() if len(pairs := game.policy.at(mdp, s)) == 1]
    is_ready = not run.log and game.policy != mdp.uniform()  # a policy is set, and yet to play
    title, chosen = "Model", decided if cursor is not None or run.by_policy or is_ready else []
    values, q = list[float](), list[float]()
    if with_values:
        left = game.horizon if run.is_over or cursor is not None else game.steps_left
        best_q = backup(mdp, game.best_values(left and left - 1))
        title = f"Best values, {_best_name(game, left)}"
        values, q = game.best_values(left).tolist(), best_q.tolist()
        if cursor is None and not run.by_policy:
            title, chosen = f"{title}, and best actions", ties(mdp, best_q).nonzero()[0].tolist()
    if cursor is not None:
        moment = Moment(model, values, chosen=chosen, cursor=cursor)
        beside = f", and the best values, {_best_name(game, game.horizon)}" if with_values else ""
        return Panel(f"Your policy{beside}", moment.picture())
    agent, aim = run.state, None
    if model.world and mdp.states[agent] not in model.world.contents:  # it has left by an exit
        agent = run.log[-1].move.state
    if not model.world and run.is_over and not run.by_policy:  # the actions on offer are there
        agent = game.start
    if run.log and game.is_open_to_hand and not with_values:
        aim = mdp.offered(agent).get(mdp.action_name(run.log[-1].move.pair))
    trail = [] if chosen else [(each.move.state, each.way) for each in run.log]
    return Panel(title, Moment(model, values, q, chosen, agent, aim, trail).picture())


def _payoff(game: Game, reward: float) -> Span:
    merit = game.mdp.sign * reward
    text = format_signed(reward) if game.mdp.sign > 0 else format_input(reward)
    return Span(text, "reward" if merit > 0 else "cost" if merit < 0 else "muted")


def _went(game: Game, logged: LoggedMove) -> Line:
    """Where a move led or, on a grid, which way it went if that is worth saying."""
    move, way, met = logged
    notation = notation_of(game.model)
    if not way:
        return line(notation.state(move.next))
    if met == "jump":
        met = f"sent to {notation.called(move.next)}"
    if way != game.mdp.action_name(move.pair):
        return line(f"slip, {met}" if met else f"slip {way}", style="strong probability")
    return line(met or notation.state(move.next))


def log_panel(game: Game) -> Panel:
    """The run's latest moves, and its return. Before a grid's first move, its rules."""
    notation, run = notation_of(game.model), game.run
    rows: list[list[Line]] = [
        [
            line(str(time), style="muted"),
            line(notation.action(logged.move.pair)),
            _went(game, logged),
            line(_payoff(game, logged.move.reward)),
        ]
        for time, logged in list(enumerate(run.log))[-_LOG_ROWS:]
    ]
    table = Table([line(word) for word in ("t", "chose", "went", notation.payoff)], rows, "><<>")
    label = "Return " if run.is_over else "Return so far "
    title = "This run" if game.horizon is None else f"This run, of {game.horizon} steps"
    if game.model.world and not run.log:
        return Panel(title, [grid_rules(game.model.world, notation.payoff)])
    return Panel(title, [table, paragraph(label, value_span(run.total))])


def brief_log(game: Game) -> Blocks:
    """The latest move and the return, in a line."""
    notation, run = notation_of(game.model), game.run
    if not run.log:
        left = [] if game.horizon is None else [f"{format_count(game.horizon, 'step')} to go."]
        return [paragraph(words, style="muted") for words in left]
    to_go = "" if run.is_over else f" ({game.steps_left} to go)"
    of = "" if game.horizon is None else f" of {game.horizon}{to_go}"
    move = run.log[-1].move
    step = line(f"Step {len(run.log)}{of}: ", style="muted")
    went = line(f"{notation.action(move.pair)} → ", _went(game, run.log[-1]), ", ")
    total = line(". Return ", value_span(run.total), ".", style="muted")
    return [paragraph(step, went, _payoff(game, move.reward), total)]


def last_move_words(game: Game) -> Blocks:
    """The latest move in a sentence, with the exit after it if there was one."""
    notation, log = notation_of(game.model), game.run.log
    blocks = []
    for move, way, met in log[-2:] if game.model.world and log and not log[-1].way else log[-1:]:
        slip = f", slipped {way}" if way and way != game.mdp.action_name(move.pair) else ""
        met = {"wall": ", hit a wall", "jump": ", were sent on"}.get(met, "")
        reached = f"{slip}{met} and reached {notation.state(move.next)}"
        words = f"You chose {notation.action(move.pair)}{reached}: {notation.payoff} "
        blocks.append(paragraph(words, _payoff(game, move.reward), "."))
    return blocks


def score_lines(game: Game) -> list[Block]:
    """The learner's returns and the policy's, each with its mean, and then the best mean of all."""
    lines: list[Line] = []
    if own := game.own_returns:
        listed = ", ".join(map(format_estimate, own[-_LISTED_RUNS:]))
        listed = f"…, {listed}" if len(own) > _LISTED_RUNS else listed
        count = f"Your {format_count(len(own), 'run')}: "
        lines.append(line(count, Span(listed), ". Mean ", value_span(fmean(own)), style="muted"))
    if runs := game.policy_returns:
        count = f"Your policy's {format_count(len(runs), 'run')}: mean "
        words = line(count, value_span(fmean(runs)), style="muted")
        if not math.isnan(game.policy_value):
            words += line(
                ", which over many runs tends to ", value_span(game.policy_value), style="muted"
            )
        if game.cut_short:
            words += line(f". {game.cut_short:,} cut at {CUT} steps", style="muted")
        lines.append(words)
    if not lines:
        return [paragraph("Finish a run, and see how close you come to the best.", style="muted")]
    within = "" if game.horizon is None else f" over {format_count(game.horizon, 'step')}"
    lines.append(line(f"The best possible mean{within}: ", value_span(_best(game)), style="muted"))
    return [paragraph(*(line(each, ".\n", style="muted") for each in lines[:-1]), lines[-1], ".")]


def _best(game: Game) -> float:
    return float(game.best_values(game.horizon)[game.start])


def means_plot(game: Game) -> Plot:
    """The mean return after each run, by hand and by the policy, beside the best possible."""
    series = [Series("best", [_best(game)], "level", "muted")]
    for name, returns, style in (
        ("your policy", game.policy_returns, "value"),
        ("you", game.own_returns, "accent"),
    ):
        if returns:
            means = [total / count for count, total in enumerate(accumulate(returns), 1)]
            series.append(Series(name, means, style=style))
    return Plot("Mean return so far", series, "runs", first=1, last=10)
