"""The five SALDO neighbourhoods of a sense, as binary features: a column for each sense of the network."""

from enum import StrEnum

import numpy as np
from scipy.sparse import csr_array

from ramverk.suggest.network import Network, Senses


class Neighbourhood(StrEnum):
    DESCRIPTORS = "descriptors"
    """The primary and the secondaries: springa and motion for *jogga*."""
    LOCAL_CONTEXT = "local-context"
    """The sense and all within one edge, up or down."""
    SECOND_ORDER = "second-order"
    """All within two edges."""
    PDC = "pdc"
    """The sense and its chain of primary descriptors: jogga, springa, röra sig, röra."""
    PDC_SECONDARIES = "pdc-secondaries"
    """That chain, and the secondaries of everything on it."""

    def of(self, senses: Senses, network: Network) -> csr_array:
        found = self._reached(senses, network).tocsr()
        found.sum_duplicates()
        return csr_array((np.ones(found.nnz, np.float32), found.indices, found.indptr), shape=found.shape)

    def _reached(self, senses: Senses, network: Network) -> csr_array:
        if self in (Neighbourhood.PDC, Neighbourhood.PDC_SECONDARIES):
            chain = network.weighted(network.chains(senses), np.ones(1, np.float32))
            return (
                chain if self is Neighbourhood.PDC else chain + chain @ network.secondary + senses.secondaries
            )
        descriptors = network.one_hot(senses.primaries) + senses.secondaries
        if self is Neighbourhood.DESCRIPTORS:
            return descriptors
        local = network.one_hot(senses.numbers) + descriptors + network.described[senses.numbers]
        if self is Neighbourhood.LOCAL_CONTEXT:
            return local
        return local + local @ network.primary + local @ network.secondary + local @ network.described
