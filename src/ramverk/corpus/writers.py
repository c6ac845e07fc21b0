"""Sentences to bytes, a batch at a time. No batch needs another, so that workers can write them."""

import bz2
import gzip
import io
import lzma
from collections.abc import Iterator, Sequence

import msgspec

from ramverk.annotation import Sentence
from ramverk.corpus.choices import OutputFormat
from ramverk.formats import brat, conllu_frames, html, jsonl, tidy


class Writer(msgspec.Struct, frozen=True, kw_only=True):
    """brat and swefn.xml do need the whole, and are collated from JSON Lines."""

    format: OutputFormat
    carried: tuple[str, ...] = ()
    """The metadata that gets columns in CSV."""
    excel: bool = False
    colour: bool = False
    compression: str = ""

    def start(self) -> bytes:
        if self.format == OutputFormat.CSV:
            return self._packed(tidy.csv_header(tidy.header(self.carried), excel=self.excel))
        return self._packed(html.PAGE_START.encode() if self.format == OutputFormat.HTML else b"")

    def body(self, sentences: Sequence[Sentence]) -> bytes:
        match self.format:
            case OutputFormat.CSV:
                rows = (row for sentence in sentences for row in tidy.rows(sentence, self.carried))
                content = tidy.to_csv(rows, excel=self.excel)
            case OutputFormat.CONLLU:
                content = "".join(map(conllu_frames.render, sentences)).encode()
            case OutputFormat.HTML:
                content = "".join(map(html.render, sentences)).encode()
            case OutputFormat.PRETTY:
                content = self._pretty(sentences).encode()
            case _:
                content = b"".join(map(jsonl.to_line, sentences))
        return self._packed(content)

    def end(self) -> bytes:
        return self._packed(html.PAGE_END.encode()) if self.format == OutputFormat.HTML else b""

    def losses(self, sentence: Sentence) -> Iterator[str]:
        """What of a sentence the format cannot hold."""
        if sentence.tagged and self.format != OutputFormat.CONLLU:
            yield "tags and dependency trees"
        match self.format:
            case OutputFormat.CSV:
                yield from tidy.losses(sentence)
            case OutputFormat.CONLLU:
                yield from conllu_frames.losses(sentence)
            case OutputFormat.BRAT:
                yield from brat.losses(sentence)
            case OutputFormat.HTML | OutputFormat.PRETTY:
                yield "offsets, so it is for reading and cannot be converted back"

    def _pretty(self, sentences: Sequence[Sentence]) -> str:
        from ramverk.formats import pretty

        if not self.colour:
            return "".join([pretty.render(sentence).plain + "\n" for sentence in sentences])
        from rich.console import Console

        page = io.StringIO()
        console = Console(file=page, force_terminal=True, color_system="standard", soft_wrap=True)
        for sentence in sentences:
            console.print(pretty.render(sentence))
        return page.getvalue()

    def _packed(self, content: bytes) -> bytes:
        """In all three formats, compressed parts in a row are one valid file."""
        match self.compression:
            case ".gz":
                return gzip.compress(content, 4, mtime=0)
            case ".xz":
                return lzma.compress(content, preset=0)
            case ".bz2":
                return bz2.compress(content)
        return content
