"""The correction of rare pairs' frequencies, by a population of pair rates fitted to the table itself."""

from cooccur.correction.corrected import correct, corrected_mi
from cooccur.correction.halves import SplitHalf, split_half
from cooccur.correction.threshold import ThresholdReport, threshold_report

__all__ = ["SplitHalf", "ThresholdReport", "correct", "corrected_mi", "split_half", "threshold_report"]
