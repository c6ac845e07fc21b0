"""The labeller behind the parser's interface. The `fast` model finds the targets and frames not given."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ramverk.annotation import FrameInstance, Role, Sentence, Token
from ramverk.errors import InputError
from ramverk.lexicon.framenet import FrameNet, LexicalUnit, Origin
from ramverk.parse.elements import extended, frames_of
from ramverk.parse.model import Given
from ramverk.parse.neural import NeuralModel
from ramverk.parse.syntax.candidates import Candidates
from ramverk.parse.syntax.explanation import Explanation, explain
from ramverk.parse.syntax.folder import read_model
from ramverk.parse.syntax.forest import name_of
from ramverk.parse.syntax.labeller import Found
from ramverk.parse.syntax.labels import label_names
from ramverk.parse.syntax.pipeline import Pipeline
from ramverk.parse.syntax.trees import with_trees
from ramverk.parse.syntax.words import Lexicon
from ramverk.resources import bundled, installed
from ramverk.tokens import normalise


class SyntaxModel:
    def __init__(self, folder: Path, framenet: FrameNet | None = None) -> None:
        self.description, self._labeller, clusters = read_model(folder)
        self.version = self.description.version
        self._lexicon = Lexicon(clusters)
        framenet = framenet or FrameNet(())
        self._frames = frames_of(extended(self.description.frames, framenet.frames()))
        units = [
            LexicalUnit(frame, lemma, Origin.USER, (lemma,), suggested=True)
            for frame, lemmas in self.description.new_units.items()
            for lemma in lemmas
        ]
        known = FrameNet([*self._frames.values(), *framenet.frames()], [*framenet.units(), *units])
        self._fast = NeuralModel(bundled.FOLDER / "fast", known, installed.morphology())

    def annotate(
        self, sentences: Sequence[Sentence], given: Given | None, min_score: float
    ) -> list[list[FrameInstance]]:
        return self._annotate(sentences, given, min_score)[0]

    def explain(self, sentences: Sequence[Sentence], given: Given | None = None) -> list[Explanation]:
        """Every role of some tokenised sentences, with the features that decided it."""
        _, candidates, found = self._annotate(sentences, given, 0.0)
        return [
            explain(self._labeller, candidates, one, role)
            for target, own in zip(candidates.targets, found, strict=True)
            for one, role in zip(own, target.instance.roles, strict=True)
        ]

    def _annotate(
        self, sentences: Sequence[Sentence], given: Given | None, min_score: float
    ) -> tuple[list[list[FrameInstance]], Candidates, list[list[Found]]]:
        # Even with frames given, it is the fast model that knows a target's lemma, sense and negation.
        frames = self._fast.annotate(sentences, given, min_score)
        for instance in (instance for own in frames for instance in own):
            instance.roles = []
        framed = [replace(s, frames=own) for s, own in zip(sentences, frames, strict=True) if own]
        framed = with_trees(framed, self.description.scheme, self._tag)
        candidates = Candidates(framed, self._frames, self._lexicon)
        segments = self._labeller.segment(candidates, range(len(candidates.targets)))
        segments = [
            own if frame.name in self._frames else {}
            for own, frame in zip(segments, candidates.frames, strict=True)
        ]
        found = self._labeller.roles(candidates, segments)
        for target, own in zip(candidates.targets, found, strict=True):
            target.instance.roles = [self._role(candidates, one) for one in own]
        return frames, candidates, found

    def _role(self, candidates: Candidates, found: Found) -> Role:
        forest, node = candidates.forest, found.phrase.node
        target, frame = candidates.target_of(node), candidates.frames[candidates.owners[node]]
        if candidates.modifier(found.phrase):
            head = self._lexicon.reader.modifier_lemma(candidates.head_text(found.phrase))
        else:
            word = candidates.head(found.phrase)
            head = normalise(forest.tokens[word].lemma) or forest.words[word]
            head = head if forest.tags[word] == "PROPN" else head.lower()
        span = candidates.span(found.phrase)
        return Role(
            name=label_names(frame)[found.label],
            spans=(span,),
            score=round((target.instance.score or 0) * found.probability, 3),
            core=found.label < len(frame.elements) and frame.elements[found.label].core,
            head=head,
            text=forest.sentences[target.sentence].covered([span]),
        )

    def _tag(self, sentences: Sequence[Sentence]) -> list[list[Token]]:
        if self.description.pipeline is None:
            raise InputError(
                f"This model learnt from {self.description.scheme} trees, and {name_of(sentences[0])} "
                "has none. Give it Språkbanken XML with dependencies, or train a model without --trees."
            )
        return self._pipeline.tag(sentences)

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(str(self.description.pipeline))
