"""Making a model's scores mean what they say."""

from collections.abc import Sequence

import msgspec
import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logit

from ramverk.annotation import Sentence
from ramverk.parse.model import Decoding, Given
from ramverk.parse.neural import NeuralModel
from ramverk.parse.parser import Parser
from ramverk.parse.scoring import Judged, evaluate_aligned

_AS_IT_IS = (1.0, 0.0)
_FEWEST = 150


def calibrate(model: NeuralModel, held_out: Sequence[Sentence], *, frames: bool = True) -> Decoding:
    """The model's decoding with its calibration fitted to sentences that it has not learnt from."""
    earlier = model.decoding
    raw = dict.fromkeys(("frame_calibration", "text_calibration", "role_calibration"), _AS_IT_IS)
    model.decode_with(msgspec.structs.replace(earlier, **raw))
    parser = Parser(model, min_score=0)
    complete = [sentence for sentence in held_out if sentence.extra.get("complete")]
    examples = [sentence for sentence in held_out if not sentence.extra.get("complete")]
    judged = {
        "role_calibration": evaluate_aligned(
            held_out, parser.stream(held_out, given=Given.FRAMES)
        ).role_scores
    }
    if frames:
        judged["frame_calibration"] = evaluate_aligned(
            examples, parser.stream(examples, given=Given.TARGETS)
        ).frame_scores
        judged["text_calibration"] = evaluate_aligned(complete, parser.stream(complete)).printed_scores
    fitted = {name: _platt(scores) for name, scores in judged.items() if len(scores) >= _FEWEST}
    model.decode_with(msgspec.structs.replace(earlier, **fitted))
    return model.decoding


def _platt(judged: Judged) -> tuple[float, float]:
    """The slope and intercept on the log-odds that make the outcomes likeliest."""
    scores, right = np.array(judged, float).T
    odds, signs = logit(scores.clip(5e-4, 1 - 5e-4)), 2 * right - 1

    def cost(line: np.ndarray) -> float:
        return -log_expit(signs * (line[0] * odds + line[1])).sum()

    slope, intercept = minimize(cost, _AS_IT_IS, bounds=[(0.1, 3), (-3, 3)]).x
    return round(float(slope), 3), round(float(intercept), 3)
