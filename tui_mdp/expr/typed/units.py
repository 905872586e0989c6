"""The units that may stand beside a number without changing it."""

import re

from tui_mdp.expr.typed.traced import TracedText

# Only these, since another word may be a factor: `3 million`, `2 thirds`, `5 beta`.
_WORDS = (
    "(?:time ?)?step|move|turn|sweep|iteration|round|update|backup|episode|sample|visit|pull|"
    "stage|period|state|action|cell|square|equation|unknown|pair|value|number|entry|entries|"
    "policy|policies|second|minute|hour|day|week|month|year|point|unit|item|coin|token|"
    "dollar|pound|euro|reward|cost"
)
_UNIT = rf"(?:(?:{_WORDS})s?|times|mins?|secs?|hrs?|usd|gbp|eur|pts)"
_TRAILING = rf"(?i)(?<=[\d).%]) ?(?:(?:{_UNIT} ?)?(?:per |an? |each |/ ?))?{_UNIT}$"
_PERCENT = re.compile(r" ?per ?cent$", re.IGNORECASE)
_CURRENCY = re.compile("[£€¥₹]")


def without_units(typed: TracedText) -> TracedText:
    """Tidied text without its currency signs or a closing unit such as `days` or `per step`."""
    typed = typed.replaced(_CURRENCY, "").stripped()
    trailing = re.compile(_TRAILING)  # not on import, since compiling it would delay the first page
    return typed.replaced(trailing, "").replaced(_PERCENT, "%")
