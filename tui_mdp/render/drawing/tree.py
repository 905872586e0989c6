"""A backup tree, read from left to right: the state, its actions, chance, and the next states."""

from collections.abc import Iterable

from tui_mdp.content.blocks import Line, Span, line
from tui_mdp.content.graphs import BackupTree, GraphAction
from tui_mdp.render.drawing import labels
from tui_mdp.render.drawing.shapes import Dot, Drawing, Label, Point, Wire
from tui_mdp.render.terminal.spans import cell_width, gap, padded, trimmed


def tree_drawing(tree: BackupTree) -> Drawing:
    """The tree under a row of headings, with a row for each outcome."""
    graph = tree.graph
    actions = [action for action in graph.actions if action.source == tree.root]
    root = labels.state_label(graph.states[tree.root])
    arrows = [arrow for action in actions for arrow in action.arrows]
    trunk = max(cell_width(root), len("now")) + 3
    fork = trunk + 6 + max(_widest(_action_text(tree, action) for action in actions), 4)
    head = fork + 5 + max(_widest(labels.spaced(labels.arrow_words(a, "plain")) for a in arrows), 3)
    values = head + 4 + _widest(line(graph.states[arrow.target].name) for arrow in arrows)
    headings = {0: "now", trunk + 3: "action", fork + 3: "chance", head + 3: "next"}
    if not any(action.name for action in actions):
        del headings[trunk + 3]
    drawing = Drawing(labels=[Label(x, 0, line(h, style="muted")) for x, h in headings.items()])
    spans = _outcome_rows(actions)
    rows = [(span[0] + span[-1]) // 2 for span in spans]
    middle = (rows[0] + rows[-1]) // 2 if rows else 1
    drawing.labels.append(Label(0, middle, root))
    if len(rows) > 1 and tree.combined_by:
        free = min(set(range(rows[0], rows[-1])) - set(rows), key=lambda y: abs(y - middle))
        drawing.labels.append(Label(trunk + 2, free, line(tree.combined_by, style="muted")))
    for action, row, span in zip(actions, rows, spans, strict=True):
        tone = labels.tone_of(action, graph)
        stem: tuple[Point, ...] = ((cell_width(root) + 1, middle), (trunk, middle), (trunk, row))
        drawing.wires.append(Wire((*stem, (fork, row)), tone))
        drawing.labels.append(Label(trunk + 2, row, _action_text(tree, action)))
        if len(action.arrows) > 1:
            drawing.dots.append(Dot(fork - 2, row, tone))
        for y, arrow in zip(span, action.arrows, strict=False):
            target = graph.states[arrow.target]
            drawing.wires.append(Wire(((fork, row), (fork, y), (head + 1, y)), tone, has_head=True))
            if words := labels.arrow_words(arrow, tone):
                drawing.labels.append(Label(fork + 2, y, line(" ", labels.spaced(words), " ")))
            drawing.labels.append(Label(head + 3, y, labels.toned(target.name, "", tone)))
            drawing.labels.append(Label(values + 1, y, labels.value_label(target, graph)))
    drawing.labels = [label for label in drawing.labels if label.text]
    return drawing


def tree_outline(tree: BackupTree) -> list[Line]:
    """The tree for a narrow place: a row for each action, with its outcomes indented beneath."""
    graph = tree.graph
    actions = [action for action in graph.actions if action.source == tree.root]
    arrows = [arrow for action in actions for arrow in action.arrows]
    chances = _widest(labels.spaced(labels.arrow_words(arrow, "plain")) for arrow in arrows)
    names = _widest(line(graph.states[arrow.target].name) for arrow in arrows)
    combined = f", the {tree.combined_by} of" if len(actions) > 1 and tree.combined_by else ""
    root = labels.state_label(graph.states[tree.root])
    rows = [line(Span("From ", "muted"), root, Span(f"{combined}:", "muted"))]
    for action in actions:
        tone = labels.tone_of(action, graph)
        if text := _action_text(tree, action):
            rows.append(text)
        for arrow in action.arrows:
            target = graph.states[arrow.target]
            chance = padded(labels.spaced(labels.arrow_words(arrow, tone)), chances)
            name = padded(labels.toned(target.name, "", tone), names)
            value = labels.value_label(target, graph)
            rows.append(line(gap(3), chance, Span(" → ", "muted"), name, gap(2), value))
    return [trimmed(row) for row in rows]


def _widest(texts: Iterable[Line]) -> int:
    return max(map(cell_width, texts), default=0)


def _action_text(tree: BackupTree, action: GraphAction) -> Line:
    words = labels.action_words(action, labels.tone_of(action, tree.graph))
    return line(labels.pointer(action), labels.spaced(words), " ") if words else ()


def _outcome_rows(actions: list[GraphAction]) -> list[list[int]]:
    """The rows of each action's outcomes, which lie evenly above and below the action's own."""
    rows, top = [], 1
    for action in actions:
        count = max(len(action.arrows), 1)
        height = count if count % 2 else count + 1
        rows.append([top + y for y in range(height) if count % 2 or y != count // 2])
        top += height + 1
    return rows
