"""The network: an encoder that reads a sentence once, and three scorers that work on its states."""

import torch
from torch import Tensor, nn

from ramverk.parse.features import HASH_ROWS, HASHES_PER_WORD, LINK_REACH, TAGS
from ramverk.parse.inventory import CORE, PADDING
from ramverk.parse.model import Description, Shape

IMPOSSIBLE = -1e4
_HASH_WIDTH = 32
_PAIR_WIDTH = 64
_NAME_WIDTH = 64
_FARTHEST = 12


class RecurrentEncoder(nn.Module):
    def __init__(self, shape: Shape, dimensions: int, dropout: float) -> None:
        super().__init__()
        self.hashed = nn.Embedding(HASH_ROWS, _HASH_WIDTH)
        nn.init.normal_(self.hashed.weight, std=0.1)
        self.project = nn.Linear(dimensions + HASHES_PER_WORD * _HASH_WIDTH, shape.width)
        self.layers = nn.ModuleList(
            nn.LSTM(shape.width, shape.width // 2, bidirectional=True) for _ in range(shape.layers)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(shape.width) for _ in range(shape.layers + 1))
        self.dropout = _SharedDropout(dropout)
        self.scale = dimensions**0.5

    def forward(self, vectors: Tensor, hashes: Tensor) -> Tensor:
        inputs = torch.cat([vectors * self.scale, self.hashed(hashes).flatten(2)], -1).transpose(0, 1)
        states = self.project(self.dropout(inputs)) * 0.5
        for layer, norm in zip(self.layers, self.norms, strict=False):
            states = states + layer(self.dropout(norm(states)))[0]
        return self.dropout(self.norms[-1](states)).transpose(0, 1)


class _SharedDropout(nn.Module):
    """One mask for all the words of a sentence: it suits an LSTM, and drawing masks is slow on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        return states * nn.functional.dropout(torch.ones_like(states[:1]), self.rate)


class WordScorer(nn.Module):
    """Each word's tag, its syntactic parent, whether it starts a target, and which later words belong to it."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.hidden = nn.Linear(shape.width, 2 * _PAIR_WIDTH)
        self.labels = nn.Linear(2 * _PAIR_WIDTH, len(TAGS) + 1)
        self.pairs = nn.Linear(shape.width, 3 * _PAIR_WIDTH)
        self.distance = nn.Embedding(2 * _FARTHEST + 1, 2)
        nn.init.zeros_(self.distance.weight)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        labels = self.labels(self.hidden(states).relu())
        child, parent, first, piece = self.pairs(states).split([_PAIR_WIDTH] * 2 + [_PAIR_WIDTH // 2] * 2, -1)
        positions = torch.arange(states.shape[1], device=states.device)
        distance = self.distance(
            (positions[None] - positions[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        )
        parents = child @ parent.transpose(1, 2) / 8 + distance[..., 0]  # the root is its own parent
        links = first @ piece.transpose(1, 2) / 6 + distance[..., 1] - 3
        offsets = positions[None] - positions[:, None]
        links = links.masked_fill((offsets < 1) | (offsets > LINK_REACH), IMPOSSIBLE)
        return labels[..., 1:], parents, labels[..., 0], links


class FrameScorer(nn.Module):
    """Frames for a target, from its words in context and from their vectors alone."""

    def __init__(self, shape: Shape, dimensions: int, frame_count: int) -> None:
        super().__init__()
        width = shape.frame_width
        self.context = nn.Sequential(
            nn.Linear(2 * shape.width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.lexical = nn.Sequential(nn.Linear(dimensions, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
        self.frames = nn.Embedding(frame_count + 1, width)
        nn.init.normal_(self.frames.weight, std=0.05)
        self.dropout = nn.Dropout(0.15)
        self.scale = dimensions**0.5

    def forward(self, target_states: Tensor, vectors: Tensor) -> Tensor:
        return self._scores(self.context(target_states) + self.lexical(self.dropout(vectors * self.scale)))

    def out_of_context(self, vectors: Tensor) -> Tensor:
        return self._scores(self.lexical(self.dropout(vectors * self.scale)))

    def _scores(self, queries: Tensor) -> Tensor:
        return self.dropout(queries) @ self.frames.weight.T


class RoleScorer(nn.Module):
    """For each target, element and word: how well the filler starts there, ends there, and covers it."""

    def __init__(self, shape: Shape, frame_count: int, element_count: int) -> None:
        super().__init__()
        width = self.width = shape.role_width
        self.words = nn.Linear(shape.width, 3 * width)
        self.target = nn.Linear(2 * shape.width, 2 * width)
        self.frames = nn.Embedding(frame_count + 1, _NAME_WIDTH)
        self.elements = nn.Embedding(element_count + 1, _NAME_WIDTH)
        self.kinds = nn.Embedding(CORE + 1, _NAME_WIDTH)
        self.positions = nn.Embedding(2 * _FARTHEST + 2, width)
        for table in (self.frames, self.elements, self.kinds, self.positions):
            nn.init.normal_(table.weight, std=0.3)
        self.frame_input = nn.Linear(2 * _NAME_WIDTH, 2 * width)
        self.memory = nn.LSTM(width, shape.role_memory, bidirectional=True)
        self.output = nn.Linear(2 * shape.role_memory, width)
        self.queries = nn.Linear(_NAME_WIDTH, 3 * width)
        self.cover_weight = nn.Parameter(torch.tensor(0.25))
        self.dropout = _SharedDropout(0.1)

    def forward(
        self, states: Tensor, owners: Tensor, pieces: Tensor, target_states: Tensor,
        frames: Tensor, elements: Tensor, kinds: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:  # fmt: skip
        """`owners` is each target's sentence, and `pieces` is 1 at its words. Scores are (target, element, word)."""
        names = self.elements(elements) + self.kinds(kinds)
        core = (kinds == CORE).to(names.dtype)[..., None]
        frame = torch.cat([self.frames(frames), (names * core).sum(1) / core.sum(1).clamp(min=1)], -1)
        shift, gate = (self.target(target_states) + self.frame_input(frame)).split(self.width, -1)

        plain, gated, direct = (
            part.index_select(1, owners) for part in self.words(states).transpose(0, 1).split(self.width, -1)
        )
        offsets = torch.arange(states.shape[1], device=states.device)[:, None] - pieces.argmax(1)
        places = (offsets.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST + 1) * (pieces.T < 0.5)
        inputs = (plain + gated * gate + shift + self.positions(places).to(plain.dtype)).relu()
        read = (self.output(self.memory(self.dropout(inputs))[0]) + direct + inputs).relu()

        read = self.dropout(read).permute(1, 2, 0)
        # Worked out for every name and kind, which in an exported graph is done once, as it loads.
        queries = self.queries(self.elements.weight[:, None] + self.kinds.weight).flatten(0, 1) / 4
        rows = elements * (CORE + 1) + kinds
        starts, ends, labels = (
            (nn.functional.embedding(rows, table) @ read).float() for table in queries.split(self.width, -1)
        )
        absent = (kinds == PADDING)[..., None] * IMPOSSIBLE
        # The elements compete for each word, with "no role" at zero.
        labels = torch.cat([torch.zeros_like(labels[:, :1]), labels + (absent - 3)], 1).log_softmax(1)
        shares = labels[:, 1:].clamp(-9, -1e-3)
        covers = self.cover_weight * (shares - (1 - shares.exp()).log())
        return starts + (absent - 3), ends, covers, labels


class Network(nn.Module):
    def __init__(self, description: Description, dimensions: int, dropout: float = 0.2) -> None:
        super().__init__()
        shape = description.shape
        if shape.encoder:
            from ramverk.parse.transformer import TransformerEncoder

            self.encoder: TransformerEncoder | RecurrentEncoder = TransformerEncoder(shape)
        else:
            self.encoder = RecurrentEncoder(shape, dimensions, dropout)
        self.words = WordScorer(shape)
        self.frames = FrameScorer(shape, dimensions, len(description.frames))
        self.roles = RoleScorer(shape, len(description.frames), len(description.elements))

    def learnt(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}
