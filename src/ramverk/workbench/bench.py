"""Everything that the pages draw on."""

import gc
import threading
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property

from ramverk.annotation import Sentence
from ramverk.lexicon.framenet import Frame, FrameNet, Origin
from ramverk.lexicon.saldo import Saldo
from ramverk.memory import without_collection
from ramverk.resources import installed
from ramverk.resources.catalogue import MORPHOLOGY
from ramverk.review.review import Review
from ramverk.workbench.concordance import Concordance
from ramverk.workbench.learner import Learner
from ramverk.workbench.parsing import ParserProcesses
from ramverk.workbench.search import SenseSearch
from ramverk.workbench.wordings import Wordings


class Bench:
    def __init__(
        self,
        review: Review,
        *,
        person: str,
        model: str = "fast",
        concordance: Concordance | None = None,
        berkeley: FrameNet | None = None,
    ) -> None:
        """`person` signs the actions that name nobody. `berkeley` fills in definitions and relations."""
        self.review, self.lexicon = review, review.lexicon
        self.person, self.model, self.concordance = person, model, concordance
        self.learner = Learner(review)
        self.parser = ParserProcesses(review.log.path, model)
        self.saldo: Saldo = review.saldo or self.learner.current().suggester.network.saldo
        """Without SALDO, the suggester's stand-in for it."""
        forms = MORPHOLOGY.path() if review.saldo else None
        self.morphology = installed.read_morphology(forms, review.saldo) if forms else None
        self._berkeley = berkeley
        self._sizes: dict[str, Counter[Origin]] = {}
        self._sized_at = self.lexicon.version
        self._sizing = threading.Lock()

    def warm_up(self) -> None:
        """Build what is otherwise built on first use, in the order that a user is likely to need it."""
        with without_collection():
            try:
                self.sizes()
                self.search.exact("vara")
                self.wordings(self.saldo.ids[-1])
                suggester = self.learner.current().suggester
                suggester.words(suggester.frame_names[0])
                suggester.frames_for(self.learner.common_senses()[:1])
            finally:
                gc.freeze()  # or a later collection would stall requests on the lexicons
        self.parser.parse("", 0)

    def close(self) -> None:
        self.parser.close()
        self.review.log.close()

    @cached_property
    def search(self) -> SenseSearch:
        return SenseSearch(self.saldo, self.morphology)

    def wordings(self, sense: str) -> Wordings:
        return Wordings.of(sense, self.saldo, self.morphology)

    def sizes(self) -> dict[str, Counter[Origin]]:
        """Each frame's units by origin. Only frames that an action has touched are counted anew."""
        lexicon = self.lexicon
        with self._sizing:
            version = lexicon.version
            for _, frame, sense, *_ in (entry.change for entry in self.review.log.entries(self._sized_at)):
                for name in (frame, *(unit.frame for unit in lexicon.base.units(sense=sense))):
                    self._sizes.pop(name, None)
            self._sized_at = version
            self._sizes = {
                name: self._sizes.get(name) or Counter(unit.origin for unit in lexicon.units(name))
                for name in (frame.name for frame in lexicon.frames())
            }
            return dict(self._sizes)

    def described(self, frame: Frame) -> Frame:
        """With Berkeley's definitions where the framenet has none, and its relations."""
        name = frame.berkeley_name or frame.name
        if not self._berkeley or name not in self._berkeley or self.lexicon.is_own(frame.name):
            return frame
        english = self._berkeley.frame(name)
        definitions = {element.name: element.definition for element in english.elements}
        return replace(
            frame,
            definition=frame.definition or english.definition,
            elements=tuple(
                replace(e, definition=e.definition or definitions.get(e.name, "")) for e in frame.elements
            ),
            relations=tuple(dict.fromkeys(frame.relations + english.relations)),
        )

    @cached_property
    def narrower(self) -> dict[str, list[tuple[str, str]]]:
        """For each frame, the framenet's relations to it: their kind, and the frame that they come from."""
        found = defaultdict(list)
        for frame in map(self.described, self.lexicon.base.frames()):
            for relation in frame.relations:
                found[relation.parent].append((relation.kind, frame.name))
        return dict(found)

    @cached_property
    def listed_examples(self) -> dict[str, list[Sentence]]:
        """The framenet's own, by frame."""
        found = defaultdict(list)
        for example in self.lexicon.base.examples():
            found[example.frames[0].frame].append(example)
        return dict(found)
