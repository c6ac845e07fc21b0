"""The formats by name. The command line imports these at every start, so nothing heavy belongs here."""

from enum import StrEnum


class InputFormat(StrEnum):
    TEXT = "text"
    TABLE = "table"
    XLSX = "xlsx"
    JSONL = "jsonl"
    CONLLU = "conllu"
    XML = "xml"
    BRAT = "brat"
    BRACKETED = "bracketed"


class OutputFormat(StrEnum):
    PRETTY = "pretty"
    JSONL = "jsonl"
    CSV = "csv"
    CONLLU = "conllu"
    BRAT = "brat"
    HTML = "html"
    SWEFN = "swefn"


INPUT_SUFFIXES = {
    ".csv": InputFormat.TABLE,
    ".tsv": InputFormat.TABLE,
    ".tab": InputFormat.TABLE,
    ".xlsx": InputFormat.XLSX,
    ".xlsm": InputFormat.XLSX,
    ".jsonl": InputFormat.JSONL,
    ".ndjson": InputFormat.JSONL,
    ".json": InputFormat.JSONL,
    ".conllu": InputFormat.CONLLU,
    ".conll": InputFormat.CONLLU,
    ".xml": InputFormat.XML,
    ".ann": InputFormat.BRAT,
    ".frames": InputFormat.BRACKETED,
}
OUTPUT_SUFFIXES = {
    ".txt": OutputFormat.PRETTY,
    ".csv": OutputFormat.CSV,
    ".conllu": OutputFormat.CONLLU,
    ".ann": OutputFormat.BRAT,
    ".html": OutputFormat.HTML,
    ".htm": OutputFormat.HTML,
    ".xml": OutputFormat.SWEFN,
}
NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".tsv", ".zip", ".zst", ".docx", ".pdf", ".parquet")
