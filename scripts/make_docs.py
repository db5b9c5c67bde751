"""Write the pages of the manual that are generated: run `python -m scripts.make_docs`."""

import inspect
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import lnre
from lnre.display import cell
from lnre.files import write_text

ROOT = Path(__file__).parent.parent


def table(columns: Mapping[str, Sequence[Any]]) -> str:
    rows = [list(columns), ["---"] * len(columns), *zip(*columns.values(), strict=True)]
    return "\n".join(
        "| " + " | ".join(cell(value).replace("|", r"\|") for value in row) + " |" for row in rows
    )


def models_page() -> str:
    parts = [
        "# Population models",
        "Generated from `lnre.MODELS`. g(p) is the type density: see [fitting](../fitting.md).",
    ]
    for name, kind in lnre.MODELS.items():
        domains = kind.domains()
        ranges = [
            f"above {d.low:g}" + f", below {d.high:g}" * (d.high < float("inf")) for d in domains.values()
        ]
        parts += [
            f"## {kind.label}",
            f'`lnre.{kind.__name__}({", ".join(domains)})`, or `"{name}"` in `lnre.fit` and `--model`.',
            inspect.getdoc(kind),
            table({"Parameter": list(domains), "Range": ranges}),
        ]
    return "\n\n".join(parts) + "\n"


def amount(value: Any, unit: str) -> str:
    """A figure to three digits, or in full if it is a count."""
    shown = cell(float(f"{value:.3g}")).removesuffix(".0") if isinstance(value, float) else cell(value)
    return f"{shown}{unit if unit in ('x', '%') else ' ' + unit}".strip()


def target(figure: Mapping[str, Any]) -> str:
    ends = {"at least": figure["at_least"], "at most": figure["at_most"]}
    text = ", ".join(f"{side} {cell(end)}" for side, end in ends.items() if end is not None)
    return text + ("" if figure["met"] else ": **missed**")


def benchmarks_page() -> str:
    parts = [
        "# Benchmarks",
        "Generated from `benchmarks/results/`. Times vary, so only ratios within one run count.",
        "To measure again, set `LNRE_DATA` to the folder of reference texts and spectra (not ours to\n"
        "publish), and `RSCRIPT` to an Rscript that has zipfR, quanteda and preseqR. Install `nltk` and\n"
        "`association-measures`, run a section's command, and then `python -m scripts.make_docs`.",
    ]
    for path in sorted((ROOT / "benchmarks" / "results").glob("*.json")):
        report = json.loads(path.read_text("utf-8"))
        figures = report["figures"].values()
        columns = {
            "Figure": [figure["what"] for figure in figures],
            "Measured": [amount(figure["value"], figure["unit"]) for figure in figures],
            "Target": [target(figure) for figure in figures],
            "Detail": [figure["detail"] for figure in figures],
        }
        command = f"`python -m benchmarks.{report['name']}`, on {report['machine']}."
        parts += [f"## {report['title']}", f"{report['method']} {command}", *[table(columns)] * bool(figures)]
        for one in report["tables"].values():
            parts += [one["caption"].rstrip(".") + ":", table(one["columns"])]
    return "\n\n".join(parts) + "\n"


PAGES = {"reference/models.md": models_page, "benchmarks.md": benchmarks_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        write_text(ROOT / "docs" / name, page())
