"""Count cooccur's bundled examples in public-domain books: python scripts/make_pair_examples.py TEXTS

TEXTS is the folder that make_examples.py describes.
"""

import sys
from dataclasses import replace
from pathlib import Path

import cooccur
from cooccur.examples import example_path

SOURCE = "Texts from Project Gutenberg, by way of the CLiC corpora (github.com/mahlberg-lab/corpora)."


def write(name: str, texts: Path, title: str, min_f: int = 1) -> None:
    """Count the bigrams of some texts and store them as an example."""
    pairs = cooccur.count_bigrams(cooccur.Corpus.read(texts)).frequent(min_f).sort("l1", "l2")
    replace(pairs, comments=(title, SOURCE, *pairs.comments)).write(example_path(name))


if __name__ == "__main__":
    novels = Path(sys.argv[1], "dickens")
    write("dickens", novels, "The bigrams seen at least three times in Charles Dickens's 15 novels.", min_f=3)
    write("oliver-twist", novels / "oliver_twist.txt", "All bigrams of Charles Dickens's Oliver Twist.")
