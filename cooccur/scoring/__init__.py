"""Measures applied to tables of pairs: scores, rankings, significance and keywords."""

from cooccur.scoring.explanation import Explanation, explain
from cooccur.scoring.keywords import keyness
from cooccur.scoring.ranking import n_best, ranks
from cooccur.scoring.ranking import order as order
from cooccur.scoring.ranking import tie_breaks as tie_breaks
from cooccur.scoring.scores import FITTED as FITTED
from cooccur.scoring.scores import needs_all_rows as needs_all_rows
from cooccur.scoring.scores import score, scores_of, significance
from cooccur.scoring.variables import DERIVED as DERIVED

__all__ = ["Explanation", "explain", "keyness", "n_best", "ranks", "score", "scores_of", "significance"]
