"""Semantic frames and their roles, from the ramverk parser."""

from typing import Any

from sparv.api import Annotation, Config, Output, SparvErrorMessage, annotator

__language__ = ["swe"]
__config__ = [
    Config("ramverk_sparv.model", "fast", "fast, accurate, or the folder of a trained model", datatype=str),
    Config("ramverk_sparv.min_score", 0.0, "Leave out frames and roles that score less", datatype=float),
]


def load_parser(model: str, min_score: float) -> Any:
    from ramverk.corpus.work import Parsing, parser_for
    from ramverk.errors import RamverkError

    try:
        return parser_for(Parsing(model=model, min_score=float(min_score) or None))
    except RamverkError as error:
        raise SparvErrorMessage(str(error)) from error


@annotator(
    "Semantic frames and their roles",
    preloader=load_parser,
    preloader_params=["model", "min_score"],
    preloader_target="parser",
    preloader_shared=False,
)
def annotate(
    out_frames: Output = Output("<token>:ramverk_sparv.frames", description="Frames evoked, as Frame:ref"),
    out_roles: Output = Output("<token>:ramverk_sparv.roles", description="Roles filled, as Frame.Role:ref"),
    out_parser: Output = Output("<text>:ramverk_sparv.parser", description="The model and its version"),
    word: Annotation = Annotation("<token:word>"),
    ref: Annotation = Annotation("<token:ref>"),
    sentence: Annotation = Annotation("<sentence>"),
    text: Annotation = Annotation("<text>"),
    model: str = Config("ramverk_sparv.model"),
    min_score: float = Config("ramverk_sparv.min_score"),
    parser: Any = None,
) -> None:
    """Parse Sparv's own sentences and tokens."""
    from ramverk.annotation import Sentence
    from ramverk.formats.corpus import lay_out
    from ramverk.integrations.token_sets import token_sets

    parser = parser or load_parser(model, min_score)
    words, refs = list(word.read()), list(ref.read())
    sentences, _ = sentence.get_children(word)
    laid_out = (Sentence(*lay_out([words[i] for i in tokens], " " * len(tokens))) for tokens in sentences)
    frames, roles = ["|"] * len(words), ["|"] * len(words)
    for tokens, parsed in zip(sentences, parser.stream(laid_out), strict=True):
        for token, *sets in zip(tokens, *token_sets(parsed, [refs[i] for i in tokens]), strict=True):
            frames[token], roles[token] = sets
    out_frames.write(frames)
    out_roles.write(roles)
    out_parser.write([parser.model.version] * len(text))
