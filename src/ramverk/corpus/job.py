"""A job: files in, one output in their order, on this machine or a cluster."""

import os
import sys
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import msgspec

from ramverk.corpus import collation
from ramverk.corpus.choices import NOT_WRITTEN, OUTPUT_SUFFIXES, OutputFormat
from ramverk.corpus.inputs import Batch, Inputs
from ramverk.corpus.work import Parsing, Result, Task
from ramverk.corpus.workers import Workers, default_count, local_workers
from ramverk.corpus.writers import Writer
from ramverk.errors import InputError, RamverkError
from ramverk.files import COMPRESSED_SUFFIXES, plain_suffix, write_bytes
from ramverk.parse.model import Given
from ramverk.progress import notices, progress_bar

if TYPE_CHECKING:
    from ramverk.corpus.checkpoint import Checkpoint


def is_stream(path: Path) -> bool:
    """A pipe or a device is written to as it is, and never replaced."""
    return path.as_posix().startswith(("/dev/std", "/dev/fd/")) or path.is_fifo() or path.is_char_device()


@dataclass
class Summary:
    sentences: int = 0
    tokens: int = 0
    parser: str | None = None
    problems: Counter[str] = field(default_factory=Counter)
    """The files that were not read in full, each with its number of faults."""
    losses: Counter[str] = field(default_factory=Counter)


@dataclass(kw_only=True)
class Job:
    """Without `parsing` it converts. Without `output` it writes to standard output, and cannot resume."""

    inputs: Inputs
    parsing: Parsing | None
    given: Given | None = None
    output: Path | None = None
    format: OutputFormat | None = None
    excel: bool = False
    workers: int | None = None
    scheduler: str | None = None
    summary: Summary = field(default_factory=Summary, init=False)

    def run(self) -> Summary:
        """One bad file among several is reported and passed over. A bad file on its own is an error."""
        self.format, compression = self._format()
        batches = self.inputs.batches()
        first = next(batches, None)
        writer = Writer(
            format=self.format,
            carried=tuple(self.inputs.metadata_names(first)) if self.format == OutputFormat.CSV else (),
            excel=self.excel,
            colour=self._is_on_terminal() and not os.environ.get("NO_COLOR"),
            compression=compression,
        )
        task = Task(parsing=self.parsing, given=self.given, writer=writer, stop_at_problem=self._is_single())
        batches = chain([first] if first else [], batches)
        if self.output is None or is_stream(self.output):
            with self.output.open("ab") if self.output else nullcontext(sys.stdout.buffer) as stream:
                self._to_stream(task, batches, stream)
        else:
            self._to_file(task, batches, self.output.resolve())
        return self.summary

    def _format(self) -> tuple[OutputFormat, str]:
        if self.output is None:
            plain = OutputFormat.PRETTY if self.parsing else OutputFormat.JSONL
            return self.format or (OutputFormat.CSV if self.excel else plain), ""
        suffix, last = plain_suffix(self.output), self.output.suffix.lower()
        if suffix in NOT_WRITTEN:
            problem = f"ramverk does not write {suffix} files. For a spreadsheet, write a .csv with --excel."
            raise InputError.at(self.output, None, problem)
        format = self.format or OUTPUT_SUFFIXES.get(suffix, OutputFormat.JSONL)
        if self.output.is_dir() and format != OutputFormat.BRAT:
            raise InputError.at(self.output, None, "is a folder. Give -o the name of a file.")
        if last in COMPRESSED_SUFFIXES and format in (OutputFormat.BRAT, OutputFormat.SWEFN):
            raise InputError.at(self.output, None, f"{format} is not written compressed. Leave out {last}.")
        return format, last if last in COMPRESSED_SUFFIXES else ""

    def _to_stream(self, task: Task, batches: Iterator[Batch], stream: BinaryIO) -> None:
        with closing(self._outputs(task, batches, None)) as outputs:
            parts: Iterable[bytes]
            if self.format == OutputFormat.BRAT:
                parts = collation.brat_annotations(collation.sentences_of(outputs))
            elif self.format == OutputFormat.SWEFN:
                parts = [collation.swefn_xml(collation.sentences_of(outputs), self.summary.losses)]
            else:
                first = next(outputs, b"")  # if that fails, not even a header is written
                parts = chain([task.writer.start(), first], outputs, [task.writer.end()])
            for part in parts:
                stream.write(part)
                if self.format != OutputFormat.BRAT:
                    stream.flush()

    def _to_file(self, task: Task, batches: Iterator[Batch], path: Path) -> None:
        from importlib.metadata import version

        from ramverk.corpus.checkpoint import folder_for, open_checkpoint

        is_brat = self.format == OutputFormat.BRAT
        brat = (
            collation.BratOutput(path, self.inputs.files, is_parsing=bool(self.parsing)) if is_brat else None
        )
        job = msgspec.msgpack.encode((version("ramverk"), task, self.parsing and self.parsing.fingerprint()))
        try:
            with (
                open_checkpoint(path, job, task.writer.start()) as checkpoint,
                closing(self._outputs(task, batches, checkpoint)) as outputs,
            ):
                if brat:
                    brat.write(collation.sentences_of(outputs), checkpoint.folder / "collated")
                    brat.publish(checkpoint.folder / "collated")
                elif self.format == OutputFormat.SWEFN:
                    write_bytes(
                        path, collation.swefn_xml(collation.sentences_of(outputs), self.summary.losses)
                    )
                else:
                    for _ in outputs:
                        pass
                    checkpoint.complete(task.writer.end()).replace(path)
        except BaseException as error:
            if self.summary.sentences and folder_for(path).is_dir():
                notices.warning(
                    "Stopped. To go on from %s, run the same command again.", folder_for(path).name
                )
            if isinstance(error, OSError) and not error.filename:
                error.filename = str(self.output)
            raise

    def _outputs(
        self, task: Task, batches: Iterator[Batch], checkpoint: "Checkpoint | None"
    ) -> Generator[bytes, None, None]:
        """Each batch's bytes: first those that an earlier run left, then new ones."""
        size, position = self.inputs.size(), 0
        if checkpoint and checkpoint.may_recall:
            with progress_bar("Finding the place", size) as advance:
                for batch in batches:
                    if (result := checkpoint.recall(batch)) is None:
                        batches = chain([batch], batches)
                        break
                    advance(batch.position - position)
                    position = batch.position
                    self._count(result)
                    yield result.output
            if self.summary.sentences:
                notices.info("Resuming after %s sentences.", f"{self.summary.sentences:,}")
        beginning = list(islice(batches, 2))
        count = (
            (self.workers or default_count(self.parsing)) if len(beginning) > 1 and not self.scheduler else 1
        )
        beginning += islice(batches, max(0, count - 2))
        is_quiet = self._is_on_terminal() or len(beginning) < 2
        with (
            self._workers(task, min(count, len(beginning))) as workers,
            nullcontext(lambda amount: None) if is_quiet else progress_bar("Parsing", size) as advance,
        ):
            advance(position)
            for batch, result in workers.run(chain(beginning, batches)):
                self._count(result)
                if checkpoint and self.summary.sentences:
                    checkpoint.record(batch, result)
                advance(batch.position - position)
                position = batch.position
                yield result.output
        if self.summary.problems and not self.summary.sentences:
            raise RamverkError("None of the files could be read.")

    def _workers(self, task: Task, count: int) -> AbstractContextManager[Workers]:
        if self.scheduler is None:
            return local_workers(task, count)
        from ramverk.corpus.cluster import cluster_workers

        return cluster_workers(task, self.scheduler)

    def _count(self, result: Result) -> None:
        tally, summary = result.tally, self.summary
        for file, message in tally.problems:
            if self._is_single():
                raise InputError(message)
            summary.problems[file] += 1
            if summary.problems[file] <= 3:
                notices.error("%s", message)
        summary.sentences += tally.sentences
        summary.tokens += tally.tokens
        summary.parser = tally.parser or summary.parser
        summary.losses.update(tally.losses)

    def _is_single(self) -> bool:
        return len(self.inputs.files) <= 1

    def _is_on_terminal(self) -> bool:
        return self.output is None and sys.stdout.isatty()
