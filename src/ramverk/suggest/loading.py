"""Making a suggester, from files through the cache or from lexicons in memory."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

import mmh3
import msgspec

from ramverk.errors import InputError
from ramverk.files import StrPath
from ramverk.lexicon.framenet import Frame, FrameNet, Origin
from ramverk.lexicon.morphology import Morphology
from ramverk.lexicon.saldo import Form, Saldo, SaldoColumns
from ramverk.progress import notices
from ramverk.resources import bundled, installed
from ramverk.resources.cache import cached
from ramverk.resources.catalogue import SALDO, SWEFN
from ramverk.resources.reviews import read_lexicon
from ramverk.review.log import Log, is_database
from ramverk.suggest.lookup import Lookup
from ramverk.suggest.methods import DEFAULT, published_method
from ramverk.suggest.network import Network, compound_tree
from ramverk.suggest.ranking import Method, Rankings
from ramverk.suggest.reviewed import follow
from ramverk.suggest.stacked import english
from ramverk.suggest.stacked.model import Learnt, StackedModel
from ramverk.suggest.stacked.space import SenseSpace
from ramverk.suggest.state import State
from ramverk.suggest.suggester import Suggester
from ramverk.suggest.units import Units
from ramverk.vectors.dense import Embedder

Value = TypeVar("Value")

WEIGHTS = (bundled.VECTORS, english.PATH)
_FEW_FRAMES = 50
_NAMED = 10
VERSION = 7
"""Raise it when the default method or a cached record changes."""


def load(
    framenet: StrPath | None = None,
    network: StrPath | None = None,
    *,
    method: str = DEFAULT,
    vectors: Embedder | None = None,
) -> Suggester:
    """By default from the installed SweFN, laid over the model-labelled lexicon, and the installed SALDO.

    With `framenet`, no other list of units is learnt from. `vectors` are for a published method.
    """
    published = published_method(method, vectors)
    if framenet and is_database(framenet):
        with Log(framenet) as log:
            lexicon, source = read_lexicon(log), log.framenet
        if published:
            return learner(network, method=method, vectors=vectors)(lexicon.framenet())
        follow(suggester := load(source, network), lexicon)
        return suggester
    network_file = network or SALDO.path()
    lexicon_files = [framenet] if framenet else [*filter(None, [SWEFN.path()]), bundled.LEXICON]
    sources = [*filter(None, [network_file]), *WEIGHTS]
    all_sources = [*sources, *(file for path in lexicon_files for file in _files(Path(path))), bundled.FRAMES]
    _notify(has_saldo=bool(network_file), framenet=framenet)

    @cache
    def read() -> FrameNet:
        return installed.read_framenet(framenet) if framenet else installed.framenet()

    if network_file:
        saldo = installed.read_saldo(network_file)
    else:
        sources = all_sources = [*all_sources, bundled.LEXICON]
        saldo = Saldo(_kept("words", sources, lambda: _stand_in(read()), SaldoColumns))

    def build_units() -> Units:
        units = _units(read(), saldo, () if framenet else _frameless())
        if framenet and network_file and len(units.outside) > len(units.places) / 2:
            notices.warning(
                "%s: most units are not senses of %s. Is --network right?", framenet, network_file
            )
        return units

    units = _kept("units", all_sources, build_units, Units)
    if framenet:
        _name_unknown(framenet, units, has_network=bool(network_file))
    graph = Network(saldo, units.outside)
    scorer: Method
    if published:
        scorer = published(graph, units)
    else:
        space = _space(saldo, sources)
        learnt = _kept("model", all_sources, lambda: Learnt.of(graph, space, units), Learnt)
        scorer = StackedModel.of(graph, space, units, learnt)

    @cache
    def morphology() -> Morphology | None:
        return installed.morphology() if not network or english.is_swedish(saldo) else None

    lookup = Lookup(
        saldo, units.outside, morphology if network_file else lambda: None, complete=bool(network_file)
    )
    return Suggester(
        State(graph, units, scorer),
        lookup,
        _version(method, units),
        lambda make: _kept("shortlists", all_sources, make, Rankings),
    )


def learn(
    framenet: FrameNet,
    saldo: Saldo,
    *,
    method: str = DEFAULT,
    vectors: Embedder | None = None,
    morphology: Morphology | None = None,
) -> Suggester:
    """From these units alone, with no cache."""
    return _learn(
        framenet, saldo, method, vectors, lambda: SenseSpace.of(Network(saldo)), morphology=morphology
    )


def learner(
    network: StrPath | None = None,
    *,
    method: str = DEFAULT,
    vectors: Embedder | None = None,
    model_labelled: bool = False,
) -> Callable[[FrameNet], Suggester]:
    """For learning many lexicons over one network, each alone or laid over the model-labelled lexicon."""
    published_method(method, vectors)
    if (path := network or SALDO.path()) is None:
        raise installed.missing(SALDO)
    saldo = installed.read_saldo(path)
    space = cache(lambda: _space(saldo, [path, *WEIGHTS]))
    if model_labelled:
        return lambda framenet: _learn(
            framenet.over(bundled.framenet()), saldo, method, vectors, space, _frameless()
        )
    return lambda framenet: _learn(framenet, saldo, method, vectors, space)


def _learn(
    framenet: FrameNet,
    saldo: Saldo,
    method: str,
    vectors: Embedder | None,
    space: Callable[[], SenseSpace],
    frameless: Iterable[str] = (),
    morphology: Morphology | None = None,
) -> Suggester:
    published = published_method(method, vectors)
    units = _units(framenet, saldo, frameless)
    graph = Network(saldo, units.outside)
    scorer: Method
    if published:
        scorer = published(graph, units)
    else:
        sense_space = space()
        scorer = StackedModel.of(graph, sense_space, units, Learnt.of(graph, sense_space, units))
    lookup = Lookup(saldo, units.outside, lambda: morphology, complete=True)
    return Suggester(State(graph, units, scorer), lookup, _version(method, units))


def _kept(name: str, sources: list[StrPath], build: Callable[[], Value], kind: type[Value]) -> Value:
    return cached(f"suggest-{name}", sources, build, kind, version=VERSION)


def _space(saldo: Saldo, sources: list[StrPath]) -> SenseSpace:
    return _kept("space", sources, lambda: SenseSpace.of(Network(saldo)), SenseSpace)


def _frameless() -> list[str]:
    return [sense for frame, sense, *_ in bundled.lexicon_rows() if not frame]


def _units(framenet: FrameNet, saldo: Saldo, frameless: Iterable[str] = ()) -> Units:
    frames, units = framenet.frames(), framenet.units()
    if english.is_swedish(saldo):
        units = [unit for unit in units if unit.origin is not Origin.BERKELEY]  # they speak through the prior
        # A table names only the frames that have units. If those are Berkeley's, the others are meant too.
        berkeley = {frame.name for frame in bundled.frames()}
        is_table = not any(frame.elements or frame.berkeley_name for frame in frames)
        if is_table and sum(frame.name in berkeley for frame in frames) > max(len(frames) / 2, _FEW_FRAMES):
            named = {frame.name.casefold() for frame in frames}
            frames += [Frame(name) for name in berkeley if name.casefold() not in named]
    if not frames:
        raise InputError("The framenet has no frames, so there is nothing to suggest.")
    return Units.of(FrameNet(frames, units), saldo, frameless)


def _stand_in(framenet: FrameNet) -> SaldoColumns:
    """Only the words are taken from the bundled lexicon."""
    units = [
        *bundled.labelled_senses(),
        *(unit for unit in framenet.units() if unit.origin is not Origin.BERKELEY),
    ]
    forms: dict[str, tuple[Form, ...]] = {}
    for unit in units:
        forms.setdefault(
            unit.sense, tuple(Form(word, unit.pos or "?", "") for word in unit.spellings or [unit.word])
        )
    return compound_tree(forms)


def _files(path: Path) -> list[Path]:
    return sorted([*path.glob("frame/*.xml"), *path.glob("fndata*/frame/*.xml")]) or [path]


def digest(value: object) -> str:
    return mmh3.hash_bytes(msgspec.msgpack.encode(value)).hex()[:16]


def _version(method: str, units: Units) -> str:
    return f"{method}-{VERSION}-{digest([units.frames, units.places])[:8]}"


def _notify(*, has_saldo: bool, framenet: StrPath | None) -> None:
    gains = [
        *([] if has_saldo else ["SALDO's 131,020 senses with their inflections"]),
        *([] if framenet or SWEFN.path() else ["SweFN's own units"]),
    ]
    if gains:
        using = f"Learning from {framenet}, with a bundled word list" if framenet else "Using bundled data"
        notices.info("%s. `ramverk data fetch` adds %s.", using, ", and ".join(gains))


def _name_unknown(framenet: StrPath, units: Units, *, has_network: bool) -> None:
    """A slip in a user's own table would otherwise pass for a new word."""
    lacking = (
        units.outside.keys()
        if has_network
        else units.places.keys() - {row[1] for row in bundled.lexicon_rows()}
    )
    if unknown := sorted(id for id in lacking if any(by is Origin.USER for _, by in units.places[id])):
        known = "the network" if has_network else "the bundled word list"
        rest = f" and {len(unknown) - _NAMED:,} more" if len(unknown) > _NAMED else ""
        names = ", ".join(unknown[:_NAMED]) + rest
        notices.info("%s: not sense ids in %s, so taken as new words: %s", framenet, known, names)
