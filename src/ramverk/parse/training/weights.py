"""A network's learnt weights, to and from a model's folder."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from ramverk.files import write_arrays
from ramverk.parse.model import WEIGHTS, Description
from ramverk.parse.training.network import Network


def save_weights(network: Network, folder: Path) -> None:
    arrays = {name: weight.detach().cpu().half().numpy() for name, weight in network.learnt().items()}
    write_arrays(folder / WEIGHTS, arrays)


def load_weights(network: Network, description: Description, folder: Path) -> None:
    """Start from the model in `folder`. The two may know different frames and elements, so rows go by name."""
    earlier = Description.read(folder)
    stored = load_file(folder / WEIGHTS)
    frames = (list(description.frames), list(earlier.frames))
    named_rows = {
        "frames.frames.weight": frames,
        "roles.frames.weight": frames,
        "roles.elements.weight": (description.elements, earlier.elements),
    }
    with torch.no_grad():
        for name, weight in network.learnt().items():
            if name in named_rows:
                labels, earlier_labels = named_rows[name]
                rows = {label: row for row, label in enumerate(earlier_labels, 1)}
                weight.copy_(stored[name][[0, *(rows.get(label, 0) for label in labels)]])
            else:
                weight.copy_(stored[name])
