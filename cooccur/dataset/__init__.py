"""Tables of word pairs and their files."""

from cooccur.dataset.core import Dataset, as_dataset
from cooccur.dataset.reading import read_batches, read_dataset
from cooccur.dataset.writing import write_batches

__all__ = ["Dataset", "as_dataset", "read_batches", "read_dataset", "write_batches"]
