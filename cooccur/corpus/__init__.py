"""Corpora: tokens with their annotation and boundaries, from files or from Python."""

from cooccur.corpus.core import Corpus
from cooccur.corpus.workers import cluster

__all__ = ["Corpus", "cluster"]
