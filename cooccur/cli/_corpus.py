"""How commands take a corpus in, and the options that say what to count in it."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from cooccur.corpus import Corpus, cluster
from cooccur.corpus.block import UNITS
from cooccur.corpus.formats import FORMATS
from cooccur.count import count_bigrams, count_dependencies, count_patterns, count_segments, count_windows
from cooccur.dataset import Dataset
from lnre.cli._options import count
from lnre.cli._output import note
from lnre.errors import InputError
from lnre.files import read_text

SPAN = 4

_SAMPLE = ("sample_size", "parts", "part_size")
_CLASSES = ("first", "second")
# For each counter: what a message calls it, and the options that it takes.
_KINDS: dict[Callable[..., Dataset], tuple[str, tuple[str, ...]]] = {
    count_bigrams: ("bigrams", ("within", *_SAMPLE)),
    count_patterns: ("--tags", ("tags", *_SAMPLE)),
    count_dependencies: ("--relation", ("relation", "head_first", *_CLASSES, *_SAMPLE)),
    count_segments: ("--segments", ("segments", "one_order", *_CLASSES, *_SAMPLE)),
    count_windows: ("spans", ("span", "left", "right", "node", "within", *_CLASSES, "parts", "part_size")),
}


def add_corpus(parser: ArgumentParser) -> None:
    """Add the files of a corpus, as `args.files`, and the options for reading them."""
    parser.add_argument("files", metavar="FILE", nargs="+", help="files or folders; - is standard input")
    add = parser.add_argument_group("reading the corpus").add_argument
    add("--format", choices=FORMATS, help="the first four are recognised without this option")
    add("--encoding", help="the encoding of the input (default: utf-8)")
    add("--lemma", action="store_true", help="count lemmas in place of word forms")
    add("--keep-case", action="store_const", const=True, help="keep capitals in running text")
    add(
        "--fold-case",
        action="store_const",
        const=False,
        dest="keep_case",
        help="lower-case other formats too",
    )
    add("--pattern", help="a regular expression for one token of running text")
    add("--no-punctuation", action="store_true", help="drop punctuation from tokenised formats")
    add("--columns", metavar="NAMES", help="those of a vertical file (default: word,pos,lemma)")
    add("--xpos", action="store_true", help="use CoNLL-U's language-specific tags")
    add("--exclude", metavar="FILE", help="words to take out of the sample; each leaves a gap")
    add("--scheduler", metavar="ADDRESS", help="read and count on this Dask cluster")


@contextmanager
def open_corpus(args: Namespace) -> Iterator[Corpus]:
    """The corpus, with a note on how it was read. Inside the block, counts run on the cluster, if any."""
    excluded = word_list(args.exclude, args.encoding)
    with cluster(args.scheduler) if args.scheduler else nullcontext():
        corpus = Corpus.read(
            args.files,
            args.format,
            keep_case=args.keep_case,
            pattern=args.pattern,
            punctuation=not args.no_punctuation,
            columns=args.columns and args.columns.replace(",", " ").split(),
            xpos=args.xpos,
            encoding=args.encoding,
        )
        corpus = corpus.lemmas() if args.lemma else corpus
        corpus = corpus.without(excluded) if excluded else corpus
        note(str(corpus))
        yield corpus


def word_list(path: str | None, encoding: str | None) -> list[str]:
    """The words in a file, with white space, commas or semicolons between them."""
    items = read_text(path, encoding).split() if path else []
    return [word for item in items for word in re.findall("[^,;]+", item) or [item]]


def add_spans(parser: ArgumentParser) -> None:
    """Add the size and the bounds of a span, and the word classes."""
    add = parser.add_argument_group("spans and word classes").add_argument
    add("--span", type=count, metavar="N", help="words on each side of the node")
    add("--left", type=count, metavar="N", help="words to the left; alone, it means none to the right")
    add("--right", type=count, metavar="N", help="words to the right; alone, it means none to the left")
    add("--within", choices=UNITS, help="the unit that no pair crosses (default: sentence)")
    add("--first", metavar="TAGS", help="tags of the node or first word, such as 'NOUN|PROPN' or 'NN*'")
    add("--second", metavar="TAGS", help="tags of the collocate or second word")


def span_options(args: Namespace) -> dict[str, Any]:
    """The options of `add_spans`, as the library takes them."""
    sides = {"left": args.left, "right": args.right}
    default = args.span if args.span is not None else SPAN * (args.left is None and args.right is None)
    options = {side: default if size is None else size for side, size in sides.items()}
    return options | _given(args, ("within", *_CLASSES))


def add_kinds(parser: ArgumentParser) -> None:
    """Add the options that choose among the kinds of cooccurrence."""
    add_spans(parser)
    add = parser.add_argument_group("other kinds of cooccurrence").add_argument
    add("--segments", type=_unit_or_count, metavar="BY", help=f"words in one {', '.join(UNITS)}, or N words")
    add("--tags", metavar="PATTERN", help="such as 'ADJ NOUN' or '[VERB] (DET)? (ADJ)* [NOUN]'")
    add("--relation", metavar="NAME", help="a dependency relation, such as amod or obj")
    add("--head-first", action="store_true", help="make the head l1, and the dependent l2")


def add_sample(parser: ArgumentParser) -> None:
    """Add the size of the sample, and its parts."""
    add = parser.add_argument_group("the sample").add_argument
    add(
        "-N", "--size", type=count, dest="sample_size", metavar="N", help="only the first N pairs or segments"
    )
    add(
        "--parts", type=_unit_or_count, help=f"for dispersion: a number of equal parts, or {', '.join(UNITS)}"
    )
    add("--part-size", type=count, metavar="N", help="for dispersion: the size of equal parts")


def add_row_filters(parser: ArgumentParser, top: int | None) -> None:
    """Add the options that hide pairs, and leave all frequencies and scores as they are."""
    add = parser.add_argument_group("which pairs to show").add_argument
    add("--min-f", type=count, default=1, metavar="F", help="those seen at least F times")
    add("--top", type=count, default=top, metavar="N", help=f"the N best (default: {top or 'all'})")
    add("--stop-words", metavar="FILE", help="none with a word from this list")


def counter(args: Namespace) -> Callable[..., Dataset]:
    """The function that counts a corpus as the options say: bigrams, unless they name another kind."""
    given = _given(args, {name for _, names in _KINDS.values() for name in names})
    chosen: Callable[..., Dataset] = count_bigrams
    if "segments" in given or args.format == "segments":
        chosen = count_segments
    elif "tags" in given or "relation" in given:
        chosen = count_patterns if "tags" in given else count_dependencies
    elif given.keys() & {"span", "left", "right", "node"}:
        chosen = count_windows
    kind, allowed = _KINDS[chosen]
    if stray := sorted(given.keys() - set(allowed)):
        option = stray[0].removeprefix("sample_").replace("_", "-")
        raise InputError(f"--{option} does not go with {kind}.")
    if chosen is count_windows:
        given.pop("span", None)
        given |= span_options(args)
    if chosen is count_segments:
        given |= {"by": given.pop("segments", "sentence"), "both_orders": not given.pop("one_order", False)}
    return partial(chosen, **given)


def _given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(args, name, None) for name in names}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def _unit_or_count(text: str) -> str | int:
    if text[:1].isdigit():
        return count(text)
    if (unit := text.lower().removesuffix("s")) not in UNITS:
        raise ArgumentTypeError(f"{text!r} is neither a number nor one of {', '.join(UNITS)}")
    return unit
