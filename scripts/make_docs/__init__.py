"""The pages of the manual that are generated. `python -m scripts.make_docs` writes them."""

from scripts.make_docs import benchmarks, commands, measures, models

PAGES = {
    "reference/models.md": models.page,
    "reference/measures.md": measures.page,
    "commands.md": commands.page,
    "benchmarks.md": benchmarks.page,
}
