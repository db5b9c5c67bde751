"""Measures as functions of real coordinates: their iso-surfaces, acceptance regions and properties."""

from cooccur.geometry.checks import Properties, equivalent, properties
from cooccur.geometry.coordinates import coordinates, dummy_dataset, jitter, valid_range
from cooccur.geometry.explorer import explore
from cooccur.geometry.generalisation import centralised, generalised
from cooccur.geometry.regions import Difference, Region, acceptance_region, acceptance_regions, iso_surface

__all__ = [
    "Difference",
    "Properties",
    "Region",
    "acceptance_region",
    "acceptance_regions",
    "centralised",
    "coordinates",
    "dummy_dataset",
    "equivalent",
    "explore",
    "generalised",
    "iso_surface",
    "jitter",
    "properties",
    "valid_range",
]
