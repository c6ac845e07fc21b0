"""What `ramverk train parser --method syntax` does with annotated sentences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from ramverk.annotation import Sentence
from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.lexicon.framenet import FrameNet
from ramverk.parse.elements import declared, frames_of, with_examples
from ramverk.parse.syntax.choices import DEFAULT_PIPELINE
from ramverk.parse.syntax.features import FULL, Features
from ramverk.parse.syntax.folder import BUNDLED_CLUSTERS, Description, Stored, write_model
from ramverk.parse.syntax.forest import name_of
from ramverk.parse.syntax.pipeline import Pipeline
from ramverk.parse.syntax.schemes import Scheme
from ramverk.parse.syntax.training.lessons import Lessons
from ramverk.parse.syntax.training.selection import select_features
from ramverk.parse.syntax.trees import attach_trees, own_scheme, with_trees
from ramverk.parse.syntax.words import Lexicon
from ramverk.progress import notices
from ramverk.resources import bundled
from ramverk.vectors.storage import load_clusters

MOST_TARGETS = 50_000


def train_labeller(
    sentences: Sequence[Sentence],
    folder: StrPath,
    *,
    framenet: FrameNet | None = None,
    pipeline: str = DEFAULT_PIPELINE,
    trees: Sequence[StrPath] = (),
    clusters: StrPath | None = None,
    features: Features = FULL,
    select: bool = False,
    seed: int = 1,
) -> None:
    """Train a model into `folder`. Trees come from the files in `trees`, or else from `pipeline`.

    With `select`, the model keeps only those of the `features` that greedy forward selection picks.
    """
    sentences = annotated(sentences)
    lexicon = Lexicon(load_clusters(clusters or BUNDLED_CLUSTERS))
    if trees:
        sentences = attach_trees(sentences, trees)
    scheme = _scheme(sentences)
    sentences = with_trees(sentences, scheme, lambda lacking: Pipeline(pipeline).tag(lacking))
    inventory = with_examples(declared(framenet), sentences)
    lessons = Lessons(sentences, frames_of(inventory), lexicon)
    if not lessons.phrases:
        raise InputError("There is nothing to learn from: no target has a role.")
    notices.info(
        f"Learning from {len(lessons.candidates.targets):,} targets. The candidates hold the heads of "
        f"{len(lessons.phrases) / len(lessons.gold):.1%} of their {len(lessons.gold):,} roles."
    )
    if select:
        features = select_features(lessons, features, seed).features
        notices.info("For segmentation: %s.", ", ".join(features.nodes))
        notices.info("For labelling: %s.", ", ".join(features.labels))
    pipeline = str(Path(pipeline).resolve()) if Path(pipeline).is_dir() else pipeline
    description = Description(
        scheme=scheme,
        pipeline=pipeline if scheme == Scheme.UNIVERSAL else None,
        features=features,
        frames=inventory,
        new_units=_new_units(lessons, lexicon),
    )
    labeller = lessons.fit(features, lessons.everything, seed % 2**32)
    write_model(Stored(description, labeller, lexicon.clusters), Path(folder))


def annotated(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Those that have frames to learn from."""
    kept = [sentence for sentence in sentences if sentence.frames and sentence.tokens]
    if not kept:
        raise InputError("There is nothing to learn from: no sentence has a frame.")
    if (count := sum(len(sentence.frames) for sentence in kept)) > MOST_TARGETS:
        raise InputError(
            f"The syntax method takes {MOST_TARGETS:,} targets, not {count:,}. Train on a sample."
        )
    for sentence in kept:
        if not all(instance.frame for instance in sentence.frames):
            raise InputError(f'A target of {name_of(sentence)} has no "frame" to learn.')
    return kept


def _scheme(sentences: Sequence[Sentence]) -> Scheme:
    schemes = set(map(own_scheme, sentences))
    if Scheme.MAMBA in schemes and len(schemes) > 1:
        raise InputError(f"Only some of the sentences have {Scheme.MAMBA} trees. Give all one kind of tree.")
    return Scheme.MAMBA if Scheme.MAMBA in schemes else Scheme.UNIVERSAL


def _new_units(lessons: Lessons, lexicon: Lexicon) -> dict[str, list[str]]:
    """A tagger's lemma is trusted only if the lexicon, which must find the word again, has no other."""
    known, forest = {frame.name for frame in bundled.frames()}, lessons.candidates.forest
    units = defaultdict(set)
    for target in lessons.candidates.targets:
        if target.instance.frame not in known:
            first, *rest = target.words
            word, lemma = forest.words[first], forest.tokens[first].lemma.lower() or forest.words[first]
            listed = [reading.lemma for reading in lexicon.reader.readings(word)] if word else []
            lemma = listed[0] if listed and lemma not in listed else lemma
            units[target.instance.frame].add(" ".join([lemma, *(forest.words[word] for word in rest)]))
    return {frame: sorted(lemmas) for frame, lemmas in units.items()}
