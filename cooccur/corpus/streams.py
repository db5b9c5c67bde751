"""The input streams of ucs-make-tables. A pair or a segment becomes a sentence, and a part a document."""

import polars as pl

from cooccur.corpus.block import DOCUMENT, SENTENCE, Block, Options, Passage, token_rows
from cooccur.corpus.lines import LINE, line_table, refuse, with_boundaries

FIRST, SECOND = "first", "second"  # the tags of a segment's two lists of words

_ROLE = r"(l[12]|w[12]|word ?[12]|first|second|node|collocate|head|dep|dependent|adj|adjective|n|noun|v|verb)"
_HEADINGS = rf"(?i)^ *{_ROLE} *\t *{_ROLE} *(\t|$)"
_COUNTED = r"(?i)\t.*\t *(f|n|freq|frequency|count) *$"
_QUOTED = r'^"[^\t]+"\t"[^\t]+"(\t|$)'
_FIELDS = LINE.str.extract_all(r"[^\t ]([^\t]*[^\t ])?")


def read_pairs(passages: list[Passage], options: Options) -> Block:
    """Lines of `word TAB word`, with `TAB part` if wanted. A line of headings is skipped."""
    # R and spreadsheets can quote each field. A token that is a quotation mark does not look like that.
    unquoted = LINE.str.replace_all(r'(^|\t)"([^\t]+)"', "${1}${2}").str.replace_all('""', '"')
    rows = line_table(passages).with_columns(
        line=pl.when(LINE.str.contains(_QUOTED)).then(unquoted).otherwise(LINE)
    )
    rows = rows.with_columns(fields=_FIELDS)
    fields = pl.col("fields")
    width = fields.list.len()
    is_pair = (width > 0) & ~(pl.col("opens") & LINE.str.contains(_HEADINGS))
    wrong = (width > 3) | ~LINE.str.contains(r"^ *[^\t ][^\t]*\t *[^\t ]")
    refuse(rows, is_pair & wrong, "two words with a tab between them, and at most a part after another")
    refuse(rows, is_pair & (width != width.filter(width > 0).first().over("file")), "as many fields as above")
    refuse(rows, pl.col("opens") & LINE.str.contains(_COUNTED), "a line for each pair token, not frequencies")
    rows = rows.filter(is_pair | pl.col("opens")).with_columns(
        word=pl.when(is_pair).then(fields.list.head(2)),
        part=pl.when(is_pair).then(fields.list.get(2, null_on_oob=True)),
    )
    return Block.from_rows(token_rows(_with_parts(rows)), options)


def read_segments(passages: list[Passage], options: Options) -> Block:
    """Records of four lines: `segment [TAB part]`, first words, second words, and a blank line."""
    rows = line_table(passages).with_columns(fields=_FIELDS, place=(pl.col("number") - 1) % 4)
    fields, place = pl.col("fields"), pl.col("place")
    blank = fields.list.len() == 0
    refuse(rows, (place == 3) & ~blank, "the blank line that ends a record of four lines")
    firsts, seconds = (fields.shift(-lines).over("file").fill_null([]) for lines in (1, 2))
    rows = rows.with_columns(firsts=firsts, seconds=seconds).filter(place == 0)
    size = pl.col("firsts").list.len() + pl.col("seconds").list.len()
    refuse(rows, blank & (size > 0), "the identifier of a segment")
    rows = rows.filter(~blank).with_columns(
        word=pl.concat_list("firsts", "seconds"),
        pos=pl.concat_list(
            pl.lit(FIRST).repeat_by(pl.col("firsts").list.len()),
            pl.lit(SECOND).repeat_by(pl.col("seconds").list.len()),
        ),
        part=fields.list.get(1, null_on_oob=True),
    )
    # A segment without words is part of the sample all the same, and holds a gap.
    return Block.from_rows(token_rows(_with_parts(rows)).with_columns(token=True), options)


def _with_parts(rows: pl.DataFrame) -> pl.DataFrame:
    part = pl.col("part")
    changes = part.is_not_null() & part.ne_missing(part.shift())
    return with_boundaries(rows, pl.when(changes).then(DOCUMENT).otherwise(SENTENCE), part)
