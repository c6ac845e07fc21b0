"""Replace the last model's weights with the mean of several stages of one training.

Usage: average.py FOLDER ... LAST_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

from ramverk.files import write_arrays
from ramverk.parse.graphs import read_weights
from ramverk.parse.model import WEIGHTS

folders = list(map(Path, sys.argv[1:]))
stages = list(map(read_weights, folders))
mean = {name: np.mean([stage[name] for stage in stages], axis=0).astype(np.float16) for name in stages[-1]}
write_arrays(folders[-1] / WEIGHTS, mean)
