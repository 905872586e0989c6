"""All the tuning that makes the tutor start quickly: garbage collection, and early imports."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module

# A pool of threads costs numpy more to start than it saves here, and the server forks.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}

_SOON_NEEDED = ("numpy", "pydantic.main", "tui_mdp.course.lesson", "tui_mdp.ui.screens.ending")
_PAUSE = 0.05  # seconds between those imports
# Not `mdp`, whose modules for large models would bring scipy into every class.
_PACKAGES = ("content", "course", "expr", "plain", "render.terminal", "sandbox", "tutor", "ui")
_LAZY_LIBRARIES = ("fsrs", "textual.scrollbar", "textual.drivers.linux_driver")
# New objects between collections of garbage.
_AT_MOST = 200_000  # so that neither start-up nor a key has to wait for one
_WHEN_IDLE = 20_000
_YOUNG_COLLECTIONS = 4  # for each that goes through the old objects too

SetTimer = Callable[[float, Callable[[], None]], object]  # calls a function after so many seconds


def tune_process() -> None:
    """Set up a new process for a quick start. Call it before numpy or Textual is imported."""
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    os.environ.setdefault("TEXTUAL_FPS", "500")  # or a paint waits for a frame or two of 17 ms
    gc.set_threshold(_AT_MOST)


def import_between_keys(set_timer: SetTimer, modules: Sequence[str] = _SOON_NEEDED) -> None:
    """Import what a lesson will need, one module at a time, so that keys are answered meanwhile."""
    gc.freeze()  # what is loaded stays, so no collection need pause to go through it

    def import_first() -> None:
        import_module(modules[0])
        import_between_keys(set_timer, modules[1:])

    if modules:
        set_timer(_PAUSE, import_first)


def has_garbage() -> bool:
    """Return whether enough has been made since the last collection to make one worth while."""
    return gc.get_count()[0] > _WHEN_IDLE


def collect_garbage() -> None:
    """Collect garbage if there is enough. Call it when nobody is waiting."""
    if has_garbage():
        gc.collect(2 if gc.get_count()[2] >= _YOUNG_COLLECTIONS else 1)


def freeze_after_imports() -> None:
    """Exempt all that is loaded from collection, unless nothing has been imported since last time.

    What is imported stays, and searching it for garbage would double the time of a key press.
    """
    _freeze(len(sys.modules))


@cache
def _freeze(module_count: int) -> None:
    gc.freeze()


def prepare_to_fork(warm_up: Callable[[], None]) -> None:
    """Import the whole tutor and call `warm_up`, so that forked processes share the memory."""
    import pkgutil

    gc.disable()  # a collection would leave holes, which children would fill, copying the pages
    for package in (import_module(f"tui_mdp.{name}") for name in _PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _LAZY_LIBRARIES:
        import_module(name)
    warm_up()
    gc.freeze()


def resume_after_fork() -> None:
    """Turn the collection of garbage on again, in a forked process."""
    gc.enable()
