"""Running a model's ONNX graphs. They hold no weights: those are stored once, for them and for further training."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ramverk.errors import InputError
from ramverk.parse.model import WEIGHTS


def read_weights(folder: Path) -> dict[str, NDArray[np.float32]]:
    try:
        return {name: array.astype(np.float32) for name, array in load_file(folder / WEIGHTS).items()}
    except (SafetensorError, OSError) as error:
        raise InputError.at(folder / WEIGHTS, None, f"cannot be read ({error}).") from error


class Graph:
    """One part of a network, on one thread: several cores are better spent on several sentences."""

    def __init__(self, folder: Path, part: str, weights: dict[str, NDArray[np.float32]]) -> None:
        own = {
            name.partition(".")[2]: array for name, array in weights.items() if name.startswith(f"{part}.")
        }
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        options.log_severity_level = 4
        self._weights = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, own.values()))
        options.add_external_initializers(list(own), self._weights)
        path = folder / f"{part}.onnx"
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no narrower base
            raise InputError.at(path, None, f"cannot be run ({error}).") from error
        self._inputs = [argument.name for argument in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray) -> list[NDArray]:
        return self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
