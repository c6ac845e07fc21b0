"""Tags and dependency trees from a spaCy pipeline, for tokens that are already settled."""

import re
from collections.abc import Sequence
from pathlib import Path

from ramverk.annotation import Sentence, Token
from ramverk.errors import InputError, MissingDependencyError, needs_extra
from ramverk.parse.syntax.choices import DEFAULT_PIPELINE
from ramverk.tokens import normalise
from ramverk.vectors.pretrained import is_spacy_package

_SENTENCES_A_BATCH = 128


class Pipeline:
    """An installed spaCy pipeline, or one in a folder."""

    def __init__(self, name: str = DEFAULT_PIPELINE) -> None:
        with needs_extra("syntax"):
            import spacy
        if not (is_spacy_package(name) or Path(name).is_dir()):
            if not re.fullmatch(r"\w+", name):
                raise InputError.at(name, None, "is neither a folder nor the name of a spaCy pipeline.")
            raise MissingDependencyError(
                f"The spaCy pipeline {name} is not installed. Run: python -m spacy download {name}"
            )
        try:
            self._nlp = spacy.load(name, exclude=["ner", "senter"])
        except (OSError, ValueError, ImportError, AttributeError, TypeError) as error:
            raise InputError.at(name, None, f"cannot be loaded as a spaCy pipeline ({error}).") from error
        self.name = name

    def tag(self, sentences: Sequence[Sentence]) -> list[list[Token]]:
        """A tree for each sentence, over its own tokens."""
        from spacy.tokens import Doc

        def whole(sentence: Sentence) -> Doc:
            words = [normalise(word).strip() or "*" for word in sentence.words]
            return Doc(self._nlp.vocab, words, sent_starts=[place == 0 for place in range(len(words))])

        trees = []
        for doc in self._nlp.pipe(map(whole, sentences), batch_size=_SENTENCES_A_BATCH):
            if len(doc) and not doc.has_annotation("DEP"):
                problem = (
                    f"gives no dependency trees. Take a pipeline with a parser, such as {DEFAULT_PIPELINE}."
                )
                raise InputError.at(self.name, None, problem)
            trees.append(
                [
                    Token(
                        token.text,
                        token.lemma_,
                        token.pos_,
                        str(token.morph),
                        -1 if token.head.i == token.i else token.head.i,
                        token.dep_,
                        attributes={"xpos": token.tag_},
                    )
                    for token in doc
                ]
            )
        return trees
