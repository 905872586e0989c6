"""Prints Markdown tables, a row at a time."""


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*heads):
    print()
    row(*heads)
    row(*["---"] * len(heads))
