"""Write docs/gallery.md and its pictures: python -m examples.gallery._page [NAME ...]

Names limit which pictures are drawn again. The page always lists all.
"""

import inspect
import io
import sys
from pathlib import Path

from matplotlib import pyplot
from PIL import Image

from examples.gallery._figures import draw, inputs_of, scripts
from examples.gallery._inputs import INPUTS

DOCS = Path(__file__).parents[2] / "docs"
DPI, COLOURS = 100, 32  # a small palette keeps each picture to a few tens of kB

INTRODUCTION = """\
<!-- Written by `python -m examples.gallery._page`. Change the scripts, not this page. -->

# Gallery

The data figures of Stefan Evert's *The Statistics of Word Cooccurrences* (2005, "thesis") and *Corpora and
Collocations* (2007, "article"), redrawn. His corpora are not public, so each picture names the data that it
shows. From a checkout:

```sh
python -m examples.gallery -o figures                               # all, as PDF
python -m examples.gallery thesis_3 --format png -o figures         # one chapter; also svg
python -m examples.gallery thesis_3_05 --pairs mine.ds -o figures   # your own data
python -m examples.gallery --gold krenn_pp_verb.ds -o figures       # the thesis's own gold standard
```

| Option | Your file | Default |
|---|---|---|
{options}

Each script stands alone: copy it, call `draw` with your data, and pass the result to `lnre.plot.save`.
To add a figure, put a script into `examples/gallery/`. Name the parameters of its `draw` after these options.
"""


def page():
    """The text of the page."""
    options = "\n".join(f"| `--{name}` | {kind.about} | {kind.source} |" for name, kind in INPUTS.items())
    sections = [INTRODUCTION.format(options=options)]
    for name, script in scripts().items():
        title, _, point = inspect.getdoc(script).partition("\n\n")
        code = inspect.getsource(script).split('"""', 2)[2].strip()
        link = f"[{name}.py](../examples/gallery/{name}.py)"
        link += "".join(f", with `--{option}`" for option in inputs_of(script))
        picture = f"![{title}](gallery/{name}.png)"
        sections.append(f"## {title.rstrip('.')}\n\n{point}\n\n{picture}\n\n{link}:\n\n```py\n{code}\n```\n")
    return "\n".join(sections)


def main(prefixes):
    (DOCS / "gallery").mkdir(exist_ok=True)
    for name, script in scripts(prefixes).items():
        figure, picture = draw(script, {}), io.BytesIO()
        figure.savefig(picture, dpi=DPI)
        pyplot.close(figure)
        small = Image.open(picture).convert("RGB").quantize(COLOURS, Image.Quantize.MAXCOVERAGE)
        small.save(DOCS / "gallery" / f"{name}.png", optimize=True)
    (DOCS / "gallery.md").write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
