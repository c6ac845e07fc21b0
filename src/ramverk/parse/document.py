"""What parsing a text gives."""

from typing import TYPE_CHECKING

from ramverk.annotation import Sentence
from ramverk.errors import needs_extra

if TYPE_CHECKING:
    import pandas

_SHOWN_IN_NOTEBOOK = 50


class Document(list[Sentence]):
    """A text's sentences, in order. A notebook shows them with their frames and roles marked."""

    def to_dataframe(self) -> "pandas.DataFrame":
        """The table of `--format csv`: a row for each role, and one for a frame or sentence that has none."""
        from ramverk.formats import tidy

        with needs_extra("corpus"):
            import pandas
        carried = list({name: None for sentence in self for name in sentence.extra})
        rows = [row for sentence in self for row in tidy.rows(sentence, carried)]
        return pandas.DataFrame(rows, columns=tidy.header(carried)).drop(columns=tidy.OTHER)

    def to_html(self) -> str:
        """A page that needs no other file."""
        from ramverk.formats import html

        return html.PAGE_START + "".join(map(html.render, self)) + html.PAGE_END

    def _repr_html_(self) -> str:
        from ramverk.formats import html

        shown = "".join(map(html.render, self[:_SHOWN_IN_NOTEBOOK]))
        if len(self) > _SHOWN_IN_NOTEBOOK:
            shown += f"<p>The first {_SHOWN_IN_NOTEBOOK} of {len(self):,} sentences.</p>"
        # These classes keep MathJax from taking a text's dollar signs for formulas.
        return f'{html.STYLE}<div class="ramverk tex2jax_ignore mathjax_ignore">{shown}</div>'
