"""Tables of word pairs and their files."""

from cooccur.dataset.core import Dataset, as_dataset
from cooccur.dataset.joining import join, overlap
from cooccur.dataset.reading import read_batches, read_dataset
from cooccur.dataset.statistics import summarize
from cooccur.dataset.writing import write_batches

__all__ = [
    "Dataset",
    "as_dataset",
    "join",
    "overlap",
    "read_batches",
    "read_dataset",
    "summarize",
    "write_batches",
]
