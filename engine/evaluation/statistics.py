"""Student's t, for confidence intervals and the paired test."""

from collections.abc import Sequence
from math import atan, cos, inf, pi, sin, sqrt, tan
from statistics import fmean, stdev
from typing import NamedTuple

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """A mean percentage and its 95% confidence interval."""

    mean: float
    low: float
    high: float


def estimate(scores: Sequence[float]) -> Estimate:
    mean = fmean(scores)
    margin = _critical_t(len(scores) - 1) * _standard_error(scores) if len(scores) > 1 else inf
    return Estimate(mean, max(mean - margin, 0), min(mean + margin, 100))


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p-value of there being no difference between the means."""
    differences = [a - b for a, b in zip(first, second, strict=True)]
    if len(differences) < 2 or not any(differences):
        return 1
    error = _standard_error(differences)
    angle = atan(abs(fmean(differences)) / error / sqrt(len(first) - 1)) if error else pi / 2
    return max(1 - _central_probability(angle, len(first) - 1), 0)


def _standard_error(values: Sequence[float]) -> float:
    return stdev(values) / sqrt(len(values))


def _central_probability(angle: float, freedom: int) -> float:
    """P(|T| < t) for angle = atan(t / √freedom): Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    odd = freedom % 2
    total, term = 0.0, cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total


def _critical_t(freedom: int) -> float:
    low, high = 0.0, pi / 2
    for _ in range(30):
        middle = (low + high) / 2
        if _central_probability(middle, freedom) < CONFIDENCE:
            low = middle
        else:
            high = middle
    return sqrt(freedom) * tan(low)
