"""From what a user types to senses."""

import unicodedata
from collections.abc import Callable, Container

from ramverk.errors import InputError
from ramverk.lexicon.morphology import Morphology
from ramverk.lexicon.saldo import ROOT, Saldo, is_sense_id
from ramverk.resources import bundled
from ramverk.suggest.network import LONGEST_WORD
from ramverk.suggest.stacked.english import is_swedish


class Lookup:
    def __init__(
        self,
        saldo: Saldo,
        outside: Container[str],
        morphology: Callable[[], Morphology | None],
        *,
        complete: bool,
    ) -> None:
        """`outside` has the units that the network lacks. If `complete`, other sense ids are mistakes."""
        self._saldo, self._outside, self._morphology, self._complete = saldo, outside, morphology, complete

    def senses(self, query: str) -> list[str]:
        """For a sense id, or a word in any form or case. A word that SALDO lacks stands for itself."""
        saldo, text = self._saldo, " ".join(unicodedata.normalize("NFC", query.replace("\xad", "")).split())
        if text != ROOT and (text in saldo or text in self._outside):
            return [text]
        if len(text) > LONGEST_WORD or not any(map(str.isalnum, text)) or text == ROOT:
            shown = text if len(text) < 40 else text[:40] + "…"
            raise InputError(f"{shown!r} is not a word or a sense id (of at most {LONGEST_WORD} characters).")
        if is_sense_id(text):
            word, _, number = text.replace(" ", "_").rpartition("..")
            alike = [
                sense.id for sense in saldo.senses(word) if sense.id.lower() == f"{word}..{number}".lower()
            ]
            return alike[:1] or [saldo.sense(text).id if self._complete else text]
        found = saldo.senses(text)
        if text.islower():  # "björn" does not ask for the name, though "Björn" may ask for the animal
            found = [sense for sense in found if any(form.word == text for form in sense.forms)] or found
        ids = [sense.id for sense in found if sense.pos != "synset"]
        if (morphology := self._morphology()) is None:
            return ids or self._by_ending(text) or [_uncapitalised(text)]
        # A base form may be an inflected form too: "såg" is a saw, and the past of "se".
        inflected = [
            id
            for id in morphology.sense_ids(text)
            if id in saldo and not (text.islower() and id[0].isupper())
        ]
        if ids or inflected:
            return list(dict.fromkeys(ids + inflected))
        compounds = morphology.compounds(text)
        return [compounds[0].lemma if compounds else _uncapitalised(text)]

    def _by_ending(self, text: str) -> list[str]:
        """The senses of the lemmas that a form may have, guessed without the morphology."""
        first, space, rest = text.lower().partition(" ")
        lemmas = bundled.endings().lemmas(first) if is_swedish(self._saldo) else []
        found = (
            sense.id
            for lemma, pos in lemmas
            for sense in self._saldo.senses(lemma + space + rest)
            if sense.pos[:2] == pos[:2]
        )
        return list(dict.fromkeys(found))


def _uncapitalised(word: str) -> str:
    return word.lower() if word.istitle() or word.isupper() else word
