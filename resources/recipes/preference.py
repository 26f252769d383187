"""Learning from marks which of an article's drafts is the better. Marks are padded with -1."""

from torch import Tensor
from torch.nn.functional import softplus

from engine.checking.reviewer import Mark

_WORTH = (0.0, 0.1, 0.35, 0.85, 1.0)
_SHARPNESS, _ORDER, _SHARE = 8, 0.5, 0.4


def misordering(scores: Tensor, marks: Tensor) -> Tensor:
    """How far the worse of each two drafts outscores the better."""
    worth, given = scores.new_tensor(_WORTH)[marks], marks >= 0
    better = (worth[:, :, None] - worth[:, None]).relu() * given[:, :, None] * given[:, None]
    return (better * softplus(scores[:, None] - scores[:, :, None])).sum() / better.sum().clamp(1)


def writers_loss(likelihoods: Tensor, lengths: Tensor, marks: Tensor, drafted: Tensor) -> Tensor:
    """Imitate the usable headlines, put the drafts in order, and move chance to the worthy.

    Imitation alone never shows a writer its own near misses. `likelihoods` are natural logarithms.
    """
    usable = marks >= Mark.USABLE
    imitation = -likelihoods[usable].sum() / lengths[usable].sum()
    order = misordering(_SHARPNESS * likelihoods / lengths.clamp(1), marks.where(drafted, -1))
    given = likelihoods.where(marks >= 0, -1e9)
    worthy = given + (given.new_tensor(_WORTH)[marks] ** 2 + 1e-3).log()
    return imitation + _ORDER * order + _SHARE * (given.logsumexp(1) - worthy.logsumexp(1)).mean()
