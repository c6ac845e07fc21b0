"""Which features each of the three models uses. `table.py` explains how they are written."""

from collections.abc import Iterable

import msgspec

from ramverk.parse.syntax.choices import Preset
from ramverk.parse.syntax.table import AND

BIAS = "bias"
CLUSTER = "argument.content.cluster"


class Features(msgspec.Struct, frozen=True):
    nodes: tuple[str, ...]
    edges: tuple[str, ...]
    labels: tuple[str, ...]
    vectors: bool = False
    """Whether the labeller also weighs the word vector of a role's head."""
    shared_labels: bool = True
    """Whether elements of the same name in different frames are one label."""

    def without_clusters(self) -> "Features":
        stages = (self.nodes, self.edges, self.labels)
        nodes, edges, labels = (tuple(f for f in stage if "cluster" not in f) for stage in stages)
        return msgspec.structs.replace(self, nodes=nodes, edges=edges, labels=labels)


def with_label(features: Iterable[str], trait: str = "name") -> tuple[str, ...]:
    return tuple(f"label.{trait}{AND}{feature}" for feature in features)


def _features(text: str) -> tuple[str, ...]:
    return tuple(feature.strip() for feature in text.split(","))


_LISTED = _features("""
    bias, frame, frame_elements, predicate.word, predicate.tag, predicate.fine_tag, predicate.lemma,
    predicate.sense, predicate.relation, predicate.parent.word, predicate.parent.tag,
    predicate.parent.fine_tag, predicate.voice, position, predicate.subcategorisation,
    predicate.chain_has_subject, predicate.controller_has_object, argument.word, argument.tag,
    argument.fine_tag, argument.lemma, argument.sense, argument.relation, argument.left_child.word,
    argument.left_child.tag, argument.left_child.fine_tag, argument.right_child.word,
    argument.right_child.tag, argument.right_child.fine_tag, argument.left_sibling.word,
    argument.left_sibling.tag, argument.left_sibling.fine_tag, argument.right_sibling.word,
    argument.right_sibling.tag, argument.right_sibling.fine_tag, argument.child_relations,
    argument.child_tags, argument.child_fine_tags, argument.child_words, path, tag_path,
    argument.content.cluster
""")
_PAPER_NODES = _features("""
    bias, tag_path, argument.relation, path, frame_elements, argument.fine_tag, predicate.chain_has_subject,
    argument.left_child.tag, argument.left_sibling.tag, predicate.controller_has_object,
    predicate.parent.tag, argument.tag
""")
_PAPER_LABELS = _features("""
    bias, frame, frame_elements, argument.sense, argument.fine_tag, argument.tag, argument.word, path,
    position, argument.lemma, predicate.fine_tag, argument.right_child.tag
""")

_NODES = _features("""
    bias, path, tag_path, short_path, steps & position, argument.relation, argument.tag, argument.fine_tag,
    argument.word, argument.lemma, argument.cluster, argument.evokes, argument.marker.word, path & position,
    short_path & position & predicate.tag, path & predicate.voice & position,
    short_path & predicate.chain_has_subject & rivals & position, path & predicate.controller_has_object,
    steps & argument.relation & rivals & predicate.chain_has_subject,
    steps & argument.tag & position & predicate.tag, steps & position & argument.form & predicate.form,
    steps & position & predicate.relation & distance,
    steps & argument.marker.word & position & predicate.tag, steps & argument.word, steps & argument.evokes,
    steps & argument.cluster, steps & first.word & position, steps & descent & order & position,
    frame & steps & position, frame & argument.marker.word, frame & descent & position,
    frame & argument.tag & position, frame & argument.word, frame & argument.evokes,
    frame_elements & argument.marker.word & position, core_elements & descent & position,
    core_elements & argument.evokes, core_elements & steps & position & argument.tag,
    predicate.lemma & first.word, predicate.lemma & descent & position,
    predicate.evokes & descent & position, predicate.cluster & descent & position,
    predicate.cluster & argument.marker.word, predicate.ending & predicate.tag & steps & position,
    gap & position, gap & position & predicate.tag & argument.tag,
    gap & position & first.word & predicate.tag, gap & position & predicate.form & argument.relation,
    distance & position & steps, distance & position & barriers & predicate.tag & argument.relation,
    barriers & position & steps, length & steps & position, length & argument.relation & argument.tag,
    first.tag & first.previous.tag & position & distance, last.tag & last.next.tag & position & distance,
    first.previous.word & position & steps, last.next.word & position & steps,
    first.word & distance & position, argument.child_relations & steps, argument.child_tags & steps,
    argument.child_words & position, argument.subcategorisation & steps,
    argument.left_sibling.relation & argument.relation & steps,
    argument.right_sibling.relation & argument.relation & steps, predicate.subcategorisation & path,
    predicate.child_relations & path & position, top.lemma & path & predicate.tag,
    top.tag & top.voice & path, top.cluster & steps & descent, top.child_relations & path,
    argument.parent.lemma & steps & descent, argument.parent.tag & argument.marker.word & steps,
    target_tags & path & position, target_tags & distance & position & first.tag,
    target_last.word & distance & position & first.tag,
    target_first.previous.word & position & distance & predicate.tag,
    target_last.next.word & position & distance & predicate.tag, predicate.listed_as & predicate.tag & path,
    argument.listed_as & argument.tag & steps, core_count & path,
    core_count & predicate.tag & position & distance, argument.sense, argument.broad_cluster & steps,
    first.word & path, first.word & predicate.tag & position & order,
    argument.marker.word & argument.evokes & steps, argument.marker.word & argument.parent.evokes & steps,
    argument.marker.word & predicate.evokes
""")
_EDGES = _features("""
    side & fit, side & fit & miss, side & reach, side & fit & limit, side & fit & beyond_hangs,
    side & fit & broken, side & fit & crossed, side & fit & steps & position,
    side & fit & limit & position & steps, side & fit & beyond_hangs & beyond.relation,
    side & fit & beyond_hangs & beyond.relation & argument.relation,
    side & fit & beyond_hangs & outside.word, side & beyond_hangs & beyond.relation & steps & position,
    side & inside.word, side & outside.word, side & inside.tag & outside.tag,
    side & inside.form & outside.form, side & inside.fine_tag, side & outside.fine_tag,
    side & inside.relation & outside.relation, side & outside.word & further.word,
    side & outside.word & further.tag, side & outside.word & beyond.tag, side & inside.tag & outside.word,
    side & inside.word & outside.tag, side & outside.tag & further.tag & inside.tag,
    side & fit & added.relation, side & fit & added.relation & argument.relation,
    side & added.marker.word & argument.tag, side & fit & crossed & argument.tag,
    side & reach & argument.form & inside.tag, side & reach & argument.tag & outside.tag,
    side & outside.word & inside.cluster, side & outside.word & inside.lemma, side & outside.word & frame,
    side & outside.word & predicate.lemma, side & outside.word & beyond.evokes,
    side & outside.word & beyond.cluster, side & outside.word & core_elements,
    side & outside.word & argument.relation & position, side & outside.word & argument.marker.word,
    side & inside.shape & outside.shape, side & inside.cluster, side & outside.cluster, side & fit & frame,
    side & fit & argument.tag & predicate.tag & steps, side & limit & inside.tag & target_tags,
    side & limit & inside.word & predicate.tag, side & fit & limit & crossed & position,
    side & beyond.relation & beyond.tag & argument.tag & crossed, side & reach & inside.word & path
""")
_LABELS = _features("""
    bias, frame, argument.content.sense, argument.fine_tag, argument.tag, argument.word, path, position,
    argument.content.lemma, predicate.fine_tag, argument.right_child.tag, argument.content.cluster,
    argument.content.broad_cluster, argument.content.evokes, first.word, argument.marker.word,
    first.word & argument.content.evokes, argument.relation & position & predicate.voice,
    first.word & frame, argument.relation & position & frame, core_elements, first.word & core_elements,
    words, length & argument.tag, argument.content.shape & argument.tag,
    argument.content.ending & argument.tag, last.word, predicate.lemma & position,
    first.word & first.next.word, first.tag & position & predicate.tag
""")
# These go with what elements of different names have in common, which serves rare names and new frames.
_LABEL_SORTS = _features("""
    bias, path & predicate.voice, short_path & position & predicate.voice,
    argument.relation & position & predicate.voice & steps, first.word,
    argument.marker.word & predicate.tag, argument.content.evokes, argument.content.cluster, argument.word,
    argument.fine_tag & position, predicate.subcategorisation & argument.relation & position,
    position & predicate.tag & argument.tag & distance, order & position & predicate.voice,
    frame & position, top.lemma & steps, argument.marker.word & order
""")

WHOLE_SUBTREES = ("fit",)
"""With no other feature for its edges, a role is its head's subtree, as in the paper."""
LABELS_BY_HAND = with_label((BIAS, "frame", "frame_elements"))
"""Where the paper's selection of labelling features starts."""
PAPER = Features(_PAPER_NODES, _EDGES, with_label(_PAPER_LABELS)).without_clusters()
LISTED = Features(_LISTED, _EDGES, with_label(_LISTED))
FULL = Features(
    _NODES,
    _EDGES,
    with_label(_LABELS) + with_label(_LABEL_SORTS, "rank") + with_label(_LABEL_SORTS, "ending"),
    vectors=True,
)
PRESETS = {Preset.FULL: FULL, Preset.LISTED: LISTED, Preset.PAPER: PAPER}
