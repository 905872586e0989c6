"""Reads a caller's numbers as arrays of floats, and words what is wrong with them."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui_mdp.errors import TutorError

Matrix = Any  # a two-dimensional numpy array, or a scipy matrix in CSR form

COPIED_ENTRIES = 100_000  # a matrix with more stays shared with the caller
_SHOWN = 5  # problems of one kind


def is_sparse(matrix: Any) -> bool:
    """Whether this is one of scipy's matrices. It does not import scipy to find out."""
    return hasattr(matrix, "tocsr")


def read_floats(numbers: Any, name: str, masked: float = np.nan) -> NDArray[Any]:
    """The numbers as a plain array, with `masked` wherever a mask hides one.

    A plain array of floats is returned as it is.
    """
    if type(numbers) is np.ndarray and numbers.dtype.kind in "fiub":
        return numbers.astype(float, copy=False)
    try:
        if not np.iscomplexobj(numbers):
            return np.asarray(np.ma.asarray(numbers, float).filled(masked))
    except (TypeError, ValueError, OverflowError):
        pass
    raise TutorError(f"{name} must be made of real numbers, and any rows must be of one length.")


def read_matrix(matrix: Any, name: str, masked: float = 0) -> Matrix:
    """The matrix in floats, dense or sparse as it came."""
    if not is_sparse(matrix):
        return read_floats(matrix, name, masked)
    matrix = matrix.tocsr()
    read_floats(matrix.data, name)
    return matrix.astype(float, copy=False)


def copied_if_small(matrix: Matrix) -> Matrix:
    """The caller's matrix, or a copy that its later changes cannot reach, where that is cheap."""
    return matrix.copy() if matrix.size <= COPIED_ENTRIES else matrix


def read_discount(discount: Any) -> float:
    """The discount as a float. It must be one number from 0 to 1."""
    gamma = discount if type(discount) is float else read_floats(discount, "discount")
    if np.ndim(gamma) or not 0 <= gamma <= 1:
        raise TutorError(f"discount is {discount}. It must be one number from 0 to 1.")
    return float(gamma)


def stacked(matrices: list[Matrix]) -> Matrix:
    """One matrix with the rows of all these, in order. It is sparse if any of them is."""
    if not any(map(is_sparse, matrices)):
        return np.concatenate(matrices)
    from scipy.sparse import csr_array, vstack

    return vstack([each if is_sparse(each) else csr_array(each) for each in matrices], "csr")


def entries_of(matrix: Matrix) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The rows, columns and values of a matrix's entries that are not 0, in reading order."""
    if not is_sparse(matrix):
        rows, columns = np.nonzero(matrix)
        return rows, columns, matrix[rows, columns]
    matrix = matrix.copy()
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    return rows, matrix.indices, matrix.data


def refuse(problems: Iterable[tuple[int, int, str]], mend: str) -> None:
    """Raise one error for the problems, each a state, an action and a cause, if there are any."""
    lines = [f"State {s}, action {a}: {cause}." for s, a, cause in islice(problems, _SHOWN + 1)]
    if len(lines) > _SHOWN:
        lines[-1] = "There are more like these."
    if lines:
        raise TutorError("\n".join([*lines, mend]))
