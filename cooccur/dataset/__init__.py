"""Tables of word pairs and their files."""

from cooccur.dataset.core import Dataset, as_dataset

__all__ = ["Dataset", "as_dataset"]
