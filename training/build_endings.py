"""Learn the bundled inflection model: a decision tree over word endings, from SALDO's morphology.

Usage: build_endings.py saldom.tsv CORPUS_FILE ...
The corpus tells which exceptions are worth a branch, and which lemma of an ambiguous form is the usual one.
"""

import math
import re
import sys
from collections import Counter, defaultdict
from os.path import commonprefix
from zlib import crc32

import msgspec

from ramverk.files import read_text, write_bytes
from ramverk.lexicon.endings import LONGEST_ENDING, WORD_START, Endings
from ramverk.resources.bundled import ENDINGS, labelled_senses

LEAST_SHARE = 0.01
LEAST_GAIN = 0.8
UNSEEN_SAMPLE = 8
PARTS_OF_SPEECH = ("nn", "vb", "av", "ab", "nl")

counts = Counter()
for path in sys.argv[2:]:
    with read_text(path) as text:
        counts.update(re.findall(r"\w+", text.read().lower()))

forms = defaultdict(set)
with read_text(sys.argv[1]) as lines:
    for line in lines:
        form, lemgram, msd, *_ = line.lower().split("\t")
        lemma, _, rest = lemgram.rpartition("..")
        pos = rest.split(".")[0]
        if (
            pos in PARTS_OF_SPEECH
            and msd not in ("c", "ci", "cm", "sms")
            and "konj" not in msd
            and form.isalpha()
        ):
            forms[re.sub(r"_\d+$", "", lemma), pos].add(form)
owners = Counter(form for group in forms.values() for form in group)

readings = defaultdict(dict)
for (lemma, pos), group in forms.items():
    usual = math.sqrt(1 + sum(counts[form] / owners[form] ** 4 for form in group))
    for form in group:
        if counts[form] or crc32(form.encode()) % UNSEEN_SAMPLE == 0:
            kept = len(commonprefix([form, lemma]))  # noqa: RUF071 (of words, not paths)
            readings[form][len(form) - kept, lemma[kept:], pos] = min(usual, math.sqrt(1 + counts[form]))
cases = [(WORD_START + form, right) for form, right in sorted(readings.items())]
listed = {*forms, *((word.lower(), unit.pos[:2]) for unit in labelled_senses() for word in unit.spellings)}
tree = {}


def is_listed(word, rule):
    cut, added, pos = rule
    return (word[1 : len(word) - cut] + added, pos) in listed


def misses(rules, cases):
    """The weight of the lemmas that the rules miss, of the false ones that a lexicon would let by, and of misorder."""
    total = 0
    for word, right in cases:
        found = [rule for rule in rules if rule in right or is_listed(word, rule)]
        best = max(right, key=right.get)
        first = next((rule for rule in found if rule[2] == best[2]), None)
        total += sum(weight for rule, weight in right.items() if rule not in found)
        total += right[best] * (0.3 * sum(rule not in right for rule in found) + 0.5 * (first != best))
        total += 0.2 * (
            next((rule for rule in rules if rule[2] == best[2]), None) != best
        )  # with no lexicon to help
    return total


def grow(ending, cases, inherited):
    weights = Counter()
    for _, right in cases:
        weights.update({rule: weight for rule, weight in right.items() if rule[0] <= len(ending)})
    total = sum(max(right.values()) for _, right in cases)
    rules = [
        rule
        for rule, weight in sorted(weights.items(), key=lambda x: (-x[1], x[0]))
        if weight >= LEAST_SHARE * total
    ]
    missed = misses(inherited, cases)
    if not ending or missed - misses(rules, cases) >= LEAST_GAIN:
        # What the parent allowed stays allowed if it does no harm: new words need not behave as the listed ones do.
        harmless = [
            r for r in inherited if r not in rules and not any(is_listed(word, r) for word, _ in cases)
        ]
        tree[ending] = inherited = rules + harmless[: max(0, 6 - len(rules))]
    if missed >= LEAST_GAIN and not ending.startswith(WORD_START) and len(ending) < LONGEST_ENDING:
        branches = defaultdict(list)
        for case in cases:
            branches[case[0][-len(ending) - 1 :]].append(case)
        for longer, group in sorted(branches.items()):
            grow(longer, group, inherited)


grow("", cases, [])
numbers = {rule: i for i, rule in enumerate(sorted({rule for rules in tree.values() for rule in rules}))}
model = Endings(list(numbers), {ending: [numbers[rule] for rule in rules] for ending, rules in tree.items()})
write_bytes(ENDINGS, msgspec.json.encode(model))
print(f"{len(tree)} endings and {len(numbers)} rules from {len(cases)} forms")
