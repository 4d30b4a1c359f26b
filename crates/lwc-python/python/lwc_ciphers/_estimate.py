"""What a count says about a probability."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Estimate:
    """A probability or a correlation. Under many keys, each field but `samples` has an item for each key.

    `count` is how many of the `samples` under a key were hits. `low` and `high` bound Wilson's score interval,
    which still holds when there were few hits or none.
    """

    count: int | NDArray[np.uint64]
    samples: int
    estimate: float | NDArray[np.float64]
    low: float | NDArray[np.float64]
    high: float | NDArray[np.float64]


def standard_score(confidence: float) -> float:
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, not {confidence}")
    return NormalDist().inv_cdf((1 + confidence) / 2)


def estimate_from(count: NDArray[np.uint64], samples: int, score: float, is_linear: bool) -> Estimate:
    share, spread = count / float(samples), score**2 / samples
    centre = (share + spread / 2) / (1 + spread)
    reach = np.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    # Rounding must not push a bound past the estimate, or past what a probability can be.
    figures = [share, np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1)]
    if is_linear:
        figures = [2 * figure - 1 for figure in figures]
    return Estimate(_plain(count), samples, *map(_plain, figures))


def _plain(array: NDArray[Any]) -> Any:  # noqa: ANN401 (it is a number or an array, as its argument is)
    return array.item() if array.ndim == 0 else array
