"""The training loop, with checkpoints that resume where they left off."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save
from torch import Tensor

from ramverk.errors import InputError
from ramverk.files import write_bytes
from ramverk.parse.device import best_device, has_bfloat16
from ramverk.parse.features import FeatureStore
from ramverk.parse.inventory import Inventory
from ramverk.parse.training import losses
from ramverk.parse.training.examples import Example
from ramverk.parse.training.network import Network, RecurrentEncoder
from ramverk.progress import notices, progress_bar
from ramverk.vectors.subword import SubwordVectors

_CHECKPOINT_SECONDS = 120
_LEXICON_BATCH = 192
_LOWER_CASED = 0.05
"""The share of sentences that are also shown without capitals."""


@dataclass(frozen=True, kw_only=True)
class Schedule:
    epochs: int
    learning_rate: float
    batch_words: int
    seed: int = 1


class Trainer:
    def __init__(
        self,
        network: Network,
        inventory: Inventory,
        vectors: SubwordVectors,
        examples: list[Example],
        units: Sequence[tuple[str, int]],
        schedule: Schedule,
    ) -> None:
        """`units` are words with a frame number each, learnt out of context beside the examples."""
        self.device = best_device()
        self.network, self.inventory, self.schedule = network.to(self.device), inventory, schedule
        self.examples = examples
        self.features = FeatureStore(vectors)
        self.features.prepare(
            form for example in examples for word in example.words for form in (word, word.lower())
        )
        self.unit_vectors = torch.as_tensor(
            vectors.embed([word.lower() for word, _ in units]), device=self.device
        )
        self.unit_frames = torch.tensor([frame for _, frame in units], device=self.device)
        self.optimiser = _optimiser(network)

    def run(self, checkpoint: Path, fingerprint: str) -> None:
        """Train to the end, from `checkpoint` if it is there. `fingerprint` names the data and settings."""
        batches = [batch for epoch in range(self.schedule.epochs) for batch in self._batches(epoch)]
        done = self._resume(checkpoint, fingerprint) if checkpoint.exists() else 0
        saved, recent, sentences = time.monotonic(), Counter[str](), 0
        with progress_bar("Training", len(batches)) as advance:
            advance(done)
            for step in range(done, len(batches)):
                recent.update(self._step(batches[step], step, len(batches)))
                sentences += len(batches[step])
                advance(1)
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self._save(checkpoint, fingerprint, step + 1)
                    summary = ", ".join(
                        f"{name} {loss / sentences:.2f}" for name, loss in recent.items() if loss
                    )
                    notices.info("Step %d of %d. Loss a sentence: %s.", step + 1, len(batches), summary)
                    saved, recent, sentences = time.monotonic(), Counter(), 0

    def _batches(self, epoch: int) -> list[list[Example]]:
        """Sentences of one length go together, so nothing is padded. Alike spelling lengths spare a transformer too."""
        chance = random.Random(f"{self.schedule.seed} {epoch}")
        by_length = defaultdict(list)
        for example in self.examples:
            by_length[len(example.words)].append(example)
        batches = []
        for length, group in by_length.items():
            group.sort(key=lambda example: sum(map(len, example.words)) * chance.uniform(0.8, 1.2))
            count = -(-len(group) * length // self.schedule.batch_words)
            batches += [group[len(group) * i // count : len(group) * (i + 1) // count] for i in range(count)]
        chance.shuffle(batches)
        return [batch for batch in batches if batch]

    def _step(self, batch: list[Example], step: int, steps: int) -> dict[str, float]:
        torch.manual_seed(self.schedule.seed * 1_000_003 + step)
        rate = self.schedule.learning_rate * min(
            (step + 1) / min(150, steps / 10), 1, 1.6 * (1 - step / steps)
        )
        for group in self.optimiser.param_groups:
            group["lr"] = rate * group["pace"]
        self.network.train()
        with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16(self.device)):
            parts = self._losses(batch)
        (torch.stack(list(parts.values())).sum() / self.schedule.batch_words * 20).backward()
        torch.nn.utils.clip_grad_norm_(self.network.learnt().values(), 10.0, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return {name: loss.item() for name, loss in parts.items()}

    def _losses(self, batch: list[Example]) -> dict[str, Tensor]:
        lowered = (torch.rand(len(batch)) < _LOWER_CASED).tolist()
        texts = [
            [w.lower() for w in e.words] if lower else e.words
            for e, lower in zip(batch, lowered, strict=True)
        ]
        vectors, hashes = self.features.of(texts)
        encoder = self.network.encoder
        if isinstance(encoder, RecurrentEncoder):
            states = encoder(*(torch.as_tensor(x, device=self.device) for x in (vectors, hashes)))
        else:
            states = encoder([encoder.pieces(words) for words in texts])
        vectors[[not example.swedish for example in batch]] = 0
        parts = (
            losses.word_losses(self.network, states, batch)
            | losses.frame_losses(self.network, states, vectors, batch)
            | losses.role_losses(self.network, states, batch, self.inventory)
        )
        if len(self.unit_frames):
            drawn = torch.randint(len(self.unit_frames), (_LEXICON_BATCH,))
            scores = self.network.frames.out_of_context(self.unit_vectors[drawn]).float()[:, 1:]
            parts["units"] = 0.05 * torch.nn.functional.cross_entropy(
                scores, self.unit_frames[drawn], reduction="sum"
            )
        return parts

    def _save(self, checkpoint: Path, fingerprint: str, step: int) -> None:
        tensors = {}
        for name, weight in self.network.learnt().items():
            tensors[f"{name}/weight"] = weight.detach()
            tensors |= {f"{name}/{key}": value for key, value in self.optimiser.state[weight].items()}
        write_bytes(checkpoint, save(tensors, {"step": str(step), "fingerprint": fingerprint}))

    def _resume(self, checkpoint: Path, fingerprint: str) -> int:
        weights = self.network.learnt()
        with safe_open(checkpoint, "pt", str(self.device)) as stored:
            if stored.metadata()["fingerprint"] != fingerprint:
                raise InputError.at(
                    checkpoint,
                    None,
                    "is from a run with other data or settings. Delete it, or choose another folder.",
                )
            for label in stored.keys():  # noqa: SIM118 (not a dict)
                name, key = label.split("/")
                if key == "weight":
                    weights[name].data.copy_(stored.get_tensor(label))
                else:
                    self.optimiser.state[weights[name]][key] = stored.get_tensor(label).clone()
            step = int(stored.metadata()["step"])
        notices.info("Resuming after step %d.", step)
        return step


def _optimiser(network: Network) -> torch.optim.AdamW:
    """A name's own vector is seldom updated, so it takes longer steps; an adapter takes shorter ones."""
    tables = {id(module.weight) for module in network.modules() if isinstance(module, torch.nn.Embedding)}
    groups = defaultdict(list)
    for name, weight in network.learnt().items():
        groups[0.35 if ".pretrained." in name else 3.0 if id(weight) in tables else 1.0].append(weight)
    return torch.optim.AdamW(
        [{"params": weights, "pace": pace} for pace, weights in groups.items()],
        betas=(0.9, 0.99),
        weight_decay=0.02,
        fused=True,
    )
