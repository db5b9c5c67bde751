"""The reference of models, from their registry."""

import inspect

import lnre
from scripts.make_docs.markdown import table


def page() -> str:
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
            table(["Parameter", "Range"], zip(domains, ranges, strict=True)),
        ]
    return "\n\n".join(parts) + "\n"
