"""The lexicons in the data folder, and in files that the user names, read through the cache."""

from ramverk.files import StrPath
from ramverk.lexicon.saldo import Saldo, SaldoColumns
from ramverk.resources.cache import cached
from ramverk.resources.catalogue import SALDO


def saldo() -> Saldo | None:
    path = SALDO.path()
    return read_saldo(path) if path else None


def read_saldo(path: StrPath) -> Saldo:
    from ramverk.formats.saldo import read_columns

    return Saldo(cached("saldo", [path], lambda: read_columns(path), SaldoColumns))
