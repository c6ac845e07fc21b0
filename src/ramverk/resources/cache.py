"""Values derived from files, kept in the user's cache folder until a source changes."""

import hashlib
import mmap
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import mmh3
import msgspec
import numpy as np
import platformdirs

from ramverk.files import StrPath, replacing
from ramverk.memory import without_collection
from ramverk.progress import notices

Value = TypeVar("Value")

# A file is a header, the arrays (so that they can be mapped, and shared between processes), and MessagePack
# for the rest. The header holds a checksum of all after it, the sources' stamp, and where the arrays end.
_HEADER = 64


def folder() -> Path:
    return Path(os.environ.get("RAMVERK_CACHE") or platformdirs.user_cache_dir("ramverk")).expanduser()


def cached(
    name: str, sources: Iterable[StrPath], build: Callable[[], Value], kind: type[Value], *, version: Any = 1
) -> Value:
    """What `build()` gives, from the cache unless one of the source files or `version` has changed.

    `kind` is the value's type: anything that msgspec decodes, such as a dataclass or `dict[str, np.ndarray]`.
    Arrays come back read-only. One value is kept for each name and list of sources; `version` stands for
    everything else that it depends on, and must have a stable `repr`.
    """
    paths = [Path(source).resolve() for source in sources]
    if not all(path.is_file() for path in paths):  # a pipe cannot be recognised again
        return build()
    file = folder() / f"{name}-{_digest(paths).hex()[:16]}.cache"
    states = [(state.st_size, state.st_mtime_ns, state.st_ctime_ns) for state in map(os.stat, paths)]
    stamp = _digest((version, states))
    with without_collection():
        with suppress(OSError, ValueError, msgspec.DecodeError):
            return _read(file, stamp, kind)
        value = build()
    try:
        _write(file, stamp, value)
    except OSError as error:
        notices.warning(
            "Cannot cache in %s (%s), so every run will be slow. Set RAMVERK_CACHE to a writable folder.",
            file.parent,
            error.strerror,
        )
    return value


def _digest(value: Any) -> bytes:
    return hashlib.blake2b(repr(value).encode(), digest_size=16).digest()


def _checksum(content: memoryview) -> bytes:
    hasher = mmh3.mmh3_x64_128()
    hasher.update(content[16:])
    return hasher.digest()


def _read(file: Path, stamp: bytes, kind: type[Value]) -> Value:
    with file.open("rb") as stream:
        content = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    if content[16:32] != stamp or content[:16] != _checksum(content):
        raise ValueError("stale or damaged")

    def array(_: type, place: Any) -> np.ndarray:
        dtype, shape, offset = place
        return np.ndarray(shape, dtype, content, offset)

    return msgspec.msgpack.decode(content[int.from_bytes(content[32:40]) :], type=kind, dec_hook=array)


def _write(file: Path, stamp: bytes, value: Any) -> None:
    content = bytearray(_HEADER)

    def place(array: np.ndarray) -> Any:
        if not isinstance(array, np.ndarray) or array.dtype.hasobject:
            raise TypeError(f"{type(array).__name__} cannot be cached")
        offset = len(content)
        content.extend(array.tobytes())
        content.extend(bytes(-len(content) % _HEADER))
        return array.dtype.str, array.shape, offset

    rest = msgspec.msgpack.encode(value, enc_hook=place)
    content[16:40] = stamp + len(content).to_bytes(8)
    content.extend(rest)
    content[:16] = _checksum(memoryview(content))
    with replacing(file) as temporary:
        temporary.write_bytes(content)
