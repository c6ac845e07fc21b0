"""Questions about the lexicon as a whole."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

import numpy as np

from ramverk.errors import InputError
from ramverk.suggest.batches import in_batches
from ramverk.suggest.commonness import commonest_first
from ramverk.suggest.network import CONTENT_WORDS
from ramverk.suggest.records import Gap, Misfit, Reading, Suggestion
from ramverk.suggest.stacked.space import blended
from ramverk.suggest.state import LEAST_FIT
from ramverk.suggest.suggester import Suggester

_SEED_FRAME = "New_frame"
_LEAST_DOUBT = 0.5
_MOST_GROUPED = 3000
_GROUP_DISTANCE = 0.6
_SMALLEST_GROUP = 3


def grow(
    suggester: Suggester,
    seeds: Iterable[str],
    *,
    name: str = _SEED_FRAME,
    top: int = 20,
    pos: Collection[str] = (),
    min_score: float | None = None,
    among: Iterable[str] | None = None,
    new: bool = False,
) -> list[Suggestion]:
    """More words for a new frame that has these seeds. The suggester is left as it was."""
    if name.casefold() in map(str.casefold, suggester.frame_names):
        raise InputError(f"There is a frame {name} already. Give the new one another name.")
    trial = suggester.copy()
    if not trial.add_frame(name, seeds):
        raise InputError("A new frame needs seed words; three to five work well.")
    return trial.words(name, top=top, pos=pos, min_score=min_score, among=among, new=new)


def common_senses(
    suggester: Suggester,
    *,
    top: int,
    pos: Collection[str] = CONTENT_WORDS,
    counts: Mapping[str, int] | None = None,
    new: bool = False,
    leave_out: Collection[str] = (),
) -> list[str]:
    """The commonest senses that no person has put in a frame; with `new`, that have no model label either.

    `counts` gives the frequency of lemmas, in place of the bundled ones.
    """
    network, units, has_class = (
        suggester.network,
        suggester.units,
        suggester.class_filter(pos or CONTENT_WORDS),
    )
    ids = commonest_first(network, counts)
    is_placed = units.places_of if new else units.listed_in
    return list(
        islice((id for id in ids if not is_placed(id) and id not in leave_out and has_class(id)), top)
    )


def unframed(
    suggester: Suggester,
    *,
    top: int = 20,
    frames: int = 3,
    pos: Collection[str] = CONTENT_WORDS,
    counts: Mapping[str, int] | None = None,
    new: bool = False,
    leave_out: Collection[str] = (),
) -> list[Reading]:
    """`common_senses`, each with its likeliest frames."""
    ids = common_senses(suggester, top=top, pos=pos, counts=counts, new=new, leave_out=leave_out)
    return suggester.frames_for(ids, top=frames)


def misfiled(suggester: Suggester, *, top: int = 20, model_labelled: bool = False) -> list[Misfit]:
    """The units that the others most clearly put in another frame: people's, or the model-labelled."""
    model, state, units = suggester.model, suggester.state, suggester.units
    ids = [
        id
        for id in dict.fromkeys([*units.places, *units.decisions])
        if units.places_of(id) and bool(units.listed_in(id)) != model_labelled
    ]

    def doubts(batch: Sequence[str]) -> list[tuple[float, str, int, float, int, float]]:
        found = []
        for id, scores in zip(batch, model.unlabelled_scores(batch), strict=True):
            own, best = (
                max((frame for frame, _ in units.places_of(id)), key=scores.__getitem__),
                int(scores.argmax()),
            )
            # A unit that is alone in its frame has no one to speak for it.
            if scores[best] - scores[own] >= _LEAST_DOUBT and model.panel.voters.sizes[own] > 1:
                found.append(
                    (scores[own] - scores[best], id, own, float(scores[own]), best, float(scores[best]))
                )
        return found

    worst = sorted(doubt for found in in_batches(doubts, ids, "Auditing") for doubt in found)[:top]

    def explained(id: str, frame: int, score: float, rank: int) -> Suggestion:
        return state.suggestions(frame, [(id, score, rank)], explained_from=0)[0]

    return [
        Misfit(explained(id, own, own_score, rank), explained(id, best, best_score, rank))
        for rank, (_, id, own, own_score, best, best_score) in enumerate(worst, 1)
    ]


def gaps(
    suggester: Suggester, *, top: int = 20, common: int = 25_000, counts: Mapping[str, int] | None = None
) -> list[Gap]:
    """Groups of similar senses that no frame is likely to fit, among the `common` commonest."""
    from scipy.cluster.hierarchy import fcluster, linkage

    model, network = suggester.model, suggester.network
    is_content = suggester.class_filter(CONTENT_WORDS)
    ids = [
        id for id in commonest_first(network, counts)[:common] if is_content(id) and not suggester.placed(id)
    ]
    fits = [
        fit
        for batch in in_batches(lambda batch: model.scores(batch).max(axis=1), ids, "Auditing")
        for fit in batch
    ]
    senses = network.senses(
        [id for id, fit in zip(ids, fits, strict=True) if fit < LEAST_FIT][:_MOST_GROUPED]
    )
    if len(senses) < _SMALLEST_GROUP:
        return []
    vectors = blended(*model.panel.space.vectors(senses))
    distances = np.maximum(1 - vectors @ vectors.T, 0)[np.triu_indices(len(senses), 1)]
    groups = defaultdict(list)
    for row, group in enumerate(fcluster(linkage(distances, "average"), _GROUP_DISTANCE, "distance")):
        groups[group].append(row)
    chains, found = network.chains(senses, 4), []
    for rows in sorted(groups.values(), key=len, reverse=True)[:top]:
        if len(rows) >= _SMALLEST_GROUP:
            shared = Counter(filter(None, chains[rows].T.ravel().tolist()))  # the lowest come first
            ancestor = next(
                (network.saldo.ids[node] for node, count in shared.items() if count > len(rows) / 2), None
            )
            found.append(Gap(tuple(senses.ids[row] for row in rows), ancestor))
    return found
