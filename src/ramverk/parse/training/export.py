"""A network's parts as ONNX graphs without weights."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from ramverk.files import write_bytes
from ramverk.parse.features import HASHES_PER_WORD
from ramverk.parse.model import Shape
from ramverk.parse.training.network import Network


def export_graphs(network: Network, shape: Shape, dimensions: int, folder: Path) -> None:
    network.cpu().eval()
    sentences, words, targets, elements = 2, 9, 3, 4

    def numbers(*size: int) -> Tensor:
        return torch.ones(size, dtype=torch.long)

    states, target_states = torch.rand(sentences, words, shape.width), torch.rand(targets, 2 * shape.width)
    if not shape.encoder:
        features = {
            "vectors": torch.rand(sentences, words, dimensions),
            "hashes": numbers(sentences, words, HASHES_PER_WORD),
        }
        _export(network.encoder, features, 1, folder / "encoder.onnx")
    _export(network.words, {"states": states}, 4, folder / "words.onnx")
    inputs = {"target_states": target_states, "vectors": torch.rand(targets, dimensions)}
    _export(network.frames, inputs, 1, folder / "frames.onnx")
    inputs = {
        "states": states,
        "owners": numbers(targets),
        "pieces": torch.eye(targets, words),
        "target_states": target_states,
        "frames": numbers(targets),
        "elements": numbers(targets, elements),
        "kinds": numbers(targets, elements),
    }
    _export(network.roles, inputs, 3, folder / "roles.onnx")


def _export(module: nn.Module, inputs: dict[str, Tensor], outputs: int, path: Path) -> None:
    """Keep the first `outputs` of the module. Every axis of every input may vary, but for an axis of features."""
    axes = {
        name: {
            axis: f"{name}_{axis}"
            for axis in range(tensor.dim() - (name in ("vectors", "hashes") or "states" in name))
        }
        for name, tensor in inputs.items()
    }
    stream = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter(
            "ignore"
        )  # the tracing exporter is deprecated, but the only one for LSTMs of any length
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            stream,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes=axes,
            do_constant_folding=False,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(stream.getvalue())
    del model.graph.output[outputs:]
    for weight in model.graph.initializer:
        onnx.external_data_helper.set_external_data(weight, location="weights.safetensors")
        weight.ClearField("raw_data")
    write_bytes(path, model.SerializeToString())
