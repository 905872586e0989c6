"""Writes an export's files into a folder, and clears away those left from an earlier export.

Each web page ends with a digest of its name and its text. Only a file whose digest still holds is
ever removed, so one that somebody has written, edited or renamed is safe.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from tui_mdp.authoring.export.variants import Losses
from tui_mdp.errors import TutorError

_SIGNATURE = "<!-- mdp-tutor export "


def write_files(folder: Path, stem: str, texts: Mapping[str, str]) -> list[Path]:
    """Write each text to the file with its ending, and return the files."""
    files = {folder / f"{stem}{ending}": text for ending, text in texts.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            file.write_text(_signed(file, text) if file.suffix == ".html" else text, "utf-8")
    except OSError as error:
        cause = f"{error.filename or folder} cannot be written: {error.strerror}."
        raise TutorError(f"{cause} Choose another folder, with --out.") from None
    return list(files)


def clear_leftovers(folder: Path, names: str, written: list[Path], losses: Losses) -> None:
    """Remove an earlier export's other files, whose `names` match this pattern, and note each."""
    for file in sorted(folder.glob("*.html")):
        if file in written or not re.fullmatch(names, file.name):
            continue
        try:
            if _is_as_exported(file):
                file.unlink()
                losses.note(f"Removed {file}, which was left from an earlier export")
                continue
        except OSError:
            pass  # it is named below
        losses.note(f"{file} is not part of this export, so do not hand it out with these")


def _signed(file: Path, text: str) -> str:
    digest = sha256(f"{file.name}\n{text}".encode(errors="replace")).hexdigest()
    return f"{text}{_SIGNATURE}{digest} -->\n"


def _is_as_exported(file: Path) -> bool:
    """Whether an export wrote this very file, and it has not been changed since."""
    if file.is_symlink() or not file.is_file():
        return False
    found = file.read_text("utf-8", errors="replace")
    text, _, _ = found.rpartition(_SIGNATURE)
    return found == _signed(file, text)
