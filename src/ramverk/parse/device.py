"""Where PyTorch runs, for training and for a pretrained encoder."""

import os

import torch

# By default the kernels for only 1,024 shapes are kept, and sentences of every length need more.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "30000")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies 16-bit floats itself, which is several times faster than 32-bit."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
