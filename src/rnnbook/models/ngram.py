"""The baseline: an interpolated n-gram model with modified Kneser–Ney smoothing."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from rnnbook.errors import InputError
from rnnbook.models.protocol import Floats, State, extend_history
from rnnbook.text import Ids


class _Counts:
    """The n-grams of one length, as sorted keys: ``context * size + last token``.

    A context is the index of a shorter n-gram in the table below; -1 is one never seen.
    """

    def __init__(self, keys: Ids, counts: Ids, size: int) -> None:
        self.keys, self.counts, self.size = keys, counts.astype(np.int32), size
        # Context c's n-grams are those from bounds[c] up to bounds[c + 1].
        self.bounds = np.bincount(keys // size + 1).cumsum(dtype=np.int32)
        # One discount each for n-grams seen once, twice and more often, estimated from how many
        # n-grams have each count (Chen and Goodman's formula).
        times = np.arange(1, 4)
        how_many = np.maximum(np.bincount(np.minimum(counts, 5), minlength=6), 1)
        scale = how_many[1] / (how_many[1] + 2 * how_many[2])
        discounts = times - (times + 1) * scale * how_many[2:5] / how_many[1:4]
        self.discounts = np.concatenate([[0], np.clip(discounts, 0.1, times)])

    def find(self, contexts: Ids, tokens: Ids) -> Ids:
        keys = contexts * self.size + tokens
        index = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where((self.keys[index] == keys) & (tokens >= 0), index, -1)

    def refine(self, probabilities: Floats, contexts: Ids) -> None:
        """Mix these counts into the shorter n-grams' ``probabilities``, in place."""
        first, end = (self.bounds.take(contexts + side, mode="clip") for side in (0, 1))
        followers = end - first
        rows = np.repeat(np.arange(len(contexts)), followers)
        entries = np.arange(len(rows)) + (first - (followers.cumsum() - followers))[rows]
        counts = self.counts[entries]
        total = np.bincount(rows, counts, len(contexts))
        kept = (counts - self.discounts[np.minimum(counts, 3)]) / np.maximum(total, 1)[rows]
        probabilities *= 1 - np.bincount(rows, kept, len(contexts))[:, None]
        probabilities[rows, self.keys[entries] % self.size] += kept


class NgramModel:
    """Predicts from counts of the last ``order - 1`` tokens. Make one with :func:`fit_ngram`."""

    def __init__(self, tables: list[_Counts], size: int) -> None:
        self._tables, self._size = tables, size
        #: The length of the longest n-gram counted. Order 0 is the uniform guess.
        self.order = len(tables)

    def predict(self, ids: Ids, state: State = None) -> tuple[Floats, State]:
        """See :class:`~rnnbook.models.protocol.LanguageModel`. The state is the last few ids."""
        history = extend_history(state, ids, self.order)
        probabilities = np.full((ids.size, self._size), 1 / self._size)
        contexts = np.zeros_like(history)
        for table in self._tables:
            table.refine(probabilities, contexts[:, -ids.shape[1] :].ravel())
            history_after = history[:, history.shape[1] - contexts.shape[1] + 1 :]
            contexts = table.find(contexts[:, :-1], history_after)
        return np.log(probabilities).reshape(*ids.shape, self._size), history


def ngram_models(ids: Ids, size: int) -> Iterator[NgramModel]:
    """Yield models of order 0, 1, 2 and so on. Each reuses the counting done for the last."""
    yield NgramModel([], size)
    shorter_tables: list[_Counts] = []
    shorter = None
    for keys, counts, endings in _count_each_length(ids, size):
        if shorter is not None:
            # Kneser and Ney's idea: below the top order, count the different tokens that come
            # before an n-gram, not how often it occurs.
            variety = np.bincount(endings, minlength=len(shorter))
            shorter_tables.append(_Counts(shorter, variety, size))
        yield NgramModel([*shorter_tables, _Counts(keys, counts, size)], size)
        shorter = keys


def _count_each_length(ids: Ids, size: int) -> Iterator[tuple[Ids, Ids, Ids]]:
    """The n-grams' keys and counts, and which shorter n-gram each ends in, for n = 1, 2, …

    The places in the text stay sorted by their n-grams, so each sort has little left to do.
    """
    ids = ids.astype(np.min_scalar_type(size))  # small enough to stay in the cache
    starts, contexts = np.arange(len(ids), dtype=np.int32), np.zeros(len(ids), np.int64)
    shorter_keys, endings = np.zeros(0, np.int64), np.zeros(1, np.int64)
    for length in range(1, len(ids) + 1):
        fits = starts <= len(ids) - length
        starts = starts[fits]
        keys = contexts[fits] * size + ids[starts + (length - 1)]
        order = np.argsort(keys, kind="stable")
        starts, keys = starts[order], keys[order]
        is_first = np.concatenate([[True], keys[1:] != keys[:-1]])
        contexts, keys = is_first.cumsum() - 1, keys[is_first]
        # An n-gram ends in its context's ending, followed by its last token.
        endings = np.searchsorted(shorter_keys, endings[keys // size] * size + keys % size)
        yield keys, np.bincount(contexts), endings
        shorter_keys = keys


def fit_ngram(ids: Ids, size: int, order: int) -> NgramModel:
    """Count the n-grams of ``ids``, for a vocabulary of ``size`` tokens."""
    if not 0 <= order <= len(ids):
        raise InputError(f"the order must be between 0 and the text's length, not {order}")
    return next(islice(ngram_models(ids, size), order, None))
