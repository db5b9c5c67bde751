"""Pairs as the edges of a network."""

from typing import Any

import polars as pl

from cooccur.dataset import as_dataset
from cooccur.scoring import n_best, scores_of


def edge_list(pairs: Any, weight: str = "f", top: int | None = None) -> pl.DataFrame:
    """The columns Source, Target, Type and Weight, heaviest first, for Gephi, Cytoscape or networkx.

    `weight` is a column or a measure. Edges whose weight is not positive and finite are left out, as
    network tools cannot use them. Words that share a segment give one undirected edge.
    """
    table = as_dataset(pairs)
    undirected = "orders" in table.variables
    if undirected:
        words = [pl.min_horizontal("l1", "l2"), pl.max_horizontal("l1", "l2")]
        table = table.filter(pl.struct(l1=words[0], l2=words[1]).is_first_distinct())
    table = table.with_columns(Weight=scores_of(table, weight))
    table = table.filter(pl.col("Weight").is_finite(), pl.col("Weight") > 0)
    return n_best(table, "Weight", top).frame.select(
        Source="l1", Target="l2", Type=pl.lit("Undirected" if undirected else "Directed"), Weight="Weight"
    )
