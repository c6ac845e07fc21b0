"""A pretrained encoder from Hugging Face, cut to its lower layers and adapted with low-rank updates."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from ramverk.errors import MissingDependencyError
from ramverk.parse.device import best_device, has_bfloat16
from ramverk.parse.model import Shape

_PIECES_PER_WORD = 12
_MOST_PIECES = 500


class AdaptedLinear(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(base.in_features, rank) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(rank, base.out_features))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        outputs = self.base(rows).addmm_(rows @ self.down.to(rows.dtype), self.up.to(rows.dtype))
        return outputs.unflatten(0, inputs.shape[:-1])

    def merged(self) -> nn.Linear:
        self.base.weight.data = (
            (self.base.weight + (self.down @ self.up).T).detach().to(self.base.weight.dtype)
        )
        return self.base


class TransformerEncoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.tokenizer, self.pretrained = _load(str(shape.encoder), shape.layers)
        self.pretrained.requires_grad_(False)
        self.pretrained.to(torch.bfloat16 if has_bfloat16(best_device()) else torch.float32)
        for layer in self.pretrained.encoder.layer[shape.frozen_layers :]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, AdaptedLinear(module, shape.adapter_rank))
        hidden = self.pretrained.config.hidden_size
        self.project = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(hidden, shape.width), nn.LayerNorm(shape.width)
        )

    def merge_adapters(self) -> None:
        for name, module in list(self.pretrained.named_modules()):
            if isinstance(module, AdaptedLinear):
                self.pretrained.set_submodule(name, module.merged())

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's subword ids. An overlong word keeps its two ends, so that every word has its place."""
        half = max(1, min(_PIECES_PER_WORD, _MOST_PIECES // len(words)) // 2)
        split = self.tokenizer(list(words), add_special_tokens=False).input_ids
        return [
            ids[:half] + ids[-half:] if len(ids) > 2 * half else ids or [self.tokenizer.unk_token_id]
            for ids in split
        ]

    def forward(self, sentences: Sequence[list[list[int]]], padded: tuple[int, int] | None = None) -> Tensor:
        """A state for each word, the mean of its pieces'. `padded` fixes the batch's rows and length."""
        rows, length = padded or (len(sentences), max(map(piece_count, sentences)))
        ids = torch.full((rows, length), self.tokenizer.pad_token_id)
        owners = torch.full((rows, length), -1)
        for row, words in enumerate(sentences):
            flat = [
                self.tokenizer.cls_token_id,
                *(i for word in words for i in word),
                self.tokenizer.sep_token_id,
            ]
            ids[row, : len(flat)] = torch.tensor(flat)
            owners[row, 1 : len(flat) - 1] = torch.tensor([i for i, word in enumerate(words) for _ in word])
        ids, owners = ids.to(self.pretrained.device), owners.to(self.pretrained.device)
        attended = ids != self.tokenizer.pad_token_id
        attended[:, 0] = True
        with torch.autocast(ids.device.type, enabled=False):
            states = self.pretrained(input_ids=ids, attention_mask=attended).last_hidden_state
        word_count = length if padded else max(map(len, sentences))
        membership = (owners[:, None, :] == torch.arange(word_count, device=ids.device)[:, None]).float()
        return self.project(membership / membership.sum(-1, keepdim=True).clamp(min=1) @ states.float())


def piece_count(words: list[list[int]]) -> int:
    return 2 + sum(map(len, words))


def _load(name: str, layers: int) -> tuple:
    logging.set_verbosity_error()  # it would list the upper layers, which are left out on purpose
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(name, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
        model = AutoModel.from_pretrained(
            name, config=config, add_pooling_layer=False, attn_implementation="eager"
        )
        return AutoTokenizer.from_pretrained(name), model
    except (OSError, ValueError, TypeError) as error:
        raise MissingDependencyError(
            f"The encoder {name!r} could not be loaded: {str(error).splitlines()[0]} "
            "It must be a BERT or RoBERTa model, in a folder or on Hugging Face, which needs the network once."
        ) from error
