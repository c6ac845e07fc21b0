"""Tokens and sentences against the UD treebanks, beside spaCy's.

    python benchmarks/splitting.py TREEBANK.conllu[.xz] ... [--spacy sv_core_news_lg]

A paragraph's sentences are joined by spaces. A token or sentence is right if both its ends are.
"""

import argparse
import re
import time

from ramverk.files import read_text
from ramverk.formats import conllu
from ramverk.sentences import split_text

SENTENCES_A_PARAGRAPH = 10
"""For a treebank that marks no paragraphs."""


def paragraphs(path):
    """Each paragraph's text, its tokens and its sentences."""
    with read_text(path) as lines:
        blocks = list(conllu.blocks(lines, path))
    opens = [any(line.startswith(("# newpar", "# newdoc")) for line in lines) for _, lines, _ in blocks]
    if sum(opens) < 2:
        opens = [number % SENTENCES_A_PARAGRAPH == 0 for number in range(len(blocks))]
    text, tokens, sentences = "", set(), set()
    for is_first, (_, lines, _) in zip(opens, blocks, strict=True):
        if is_first and text:
            yield text.rstrip(), tokens, sentences
            text, tokens, sentences = "", set(), set()
        (sentence,) = conllu.parse_lines(lines, path)
        tokens |= {(len(text) + start, len(text) + end) for start, end in sentence.spans}
        sentences.add((len(text), len(text) + len(sentence.text)))
        text += sentence.text + " "
    yield text.rstrip(), tokens, sentences


def ours(texts):
    for text in texts:
        found = list(split_text(text))
        tokens = {(s.start + start, s.start + end) for s in found for start, end in s.tokens}
        yield tokens, {(s.start, s.start + len(s.text)) for s in found}


def ours_wrapped(width):
    """The same text, with line breaks in place of some spaces."""
    return lambda texts: ours(re.sub(rf"(.{{1,{width}}})(?: |$)", "\\1\n", text) for text in texts)


def of_spacy(nlp):
    def split(texts):
        for doc in nlp.pipe(texts):
            tokens = {(token.idx, token.idx + len(token)) for token in doc if not token.is_space}
            yield tokens, {(sentence.start_char, sentence.end_char) for sentence in doc.sents}

    return split


def f1(gold, found):
    right = sum(len(one & other) for one, other in zip(gold, found, strict=True))
    return 200 * right / (sum(map(len, gold)) + sum(map(len, found)))


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebanks", nargs="+")
    options.add_argument(
        "--spacy", metavar="MODEL", help="compare with this pipeline, and with spaCy's rules"
    )
    arguments = options.parse_args()
    splitters = {"ramverk": ours} | {
        f"ramverk, wrapped at {width}": ours_wrapped(width) for width in (72, 40)
    }
    if arguments.spacy:
        import spacy

        rules = spacy.blank("sv")
        rules.add_pipe("sentencizer")
        splitters["spaCy, sentencizer"] = of_spacy(rules)
        splitters[f"spaCy, {arguments.spacy}"] = of_spacy(
            spacy.load(arguments.spacy, enable=["tok2vec", "parser"])
        )
    print("| treebank | splitter | token F1 | sentence F1 | tokens a CPU second |\n|---|---|---|---|---|")
    for path in arguments.treebanks:
        texts, tokens, sentences = zip(*paragraphs(path), strict=True)
        for name, split in splitters.items():
            began = time.process_time()
            found_tokens, found_sentences = zip(*split(texts), strict=True)
            rate = sum(map(len, tokens)) / (time.process_time() - began)
            scores = f"{f1(tokens, found_tokens):.2f} | {f1(sentences, found_sentences):.2f}"
            print(f"| {path.rpartition('/')[2]} | {name} | {scores} | {rate:,.0f} |")


if __name__ == "__main__":
    main()
