"""Authors' names, set as maths where they look like it: a1 as a₁, mu0 as μ⁰."""

import re
from functools import lru_cache

from tui_mdp.content.numbers import subscript, superscript

ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "epsilon": "ε", "lambda": "λ", "theta": "θ"}
_POLICIES = {"mu": "μ", "pi": "π"}


@lru_cache(maxsize=1024)
def format_name(name: str) -> str:
    """The name as it is shown: `a1` as a₁, `mu0` as μ⁰, `gamma` as γ, and others unchanged."""
    if found := re.fullmatch(r"([A-Za-z])(\d{1,2})", name):
        return found[1] + subscript(found[2])
    if found := re.fullmatch(r"(mu|pi)(\d{0,2})", name):
        return _POLICIES[found[1]] + superscript(found[2])
    return _GREEK.get(name, name)
