#import "results.typ": *
#import "style.typ": article

#let opening = rows-of("forecasts.peers").find(row => row.sample == "opening quarter")
#let best-peer = calc.min(..opening.pairs().filter(((name, _)) => name not in ("sample", "lnre")).map(array.last))
#let halves = columns-of("correction.random")

#show: article.with(
  title: [Rare words and rare pairs: \ population models, forecasts and corrected association scores],
  author: "The lnre project",
  abstract: [
    Most words of a text, and most pairs of words, are too rare for their observed frequencies to be taken at
    face value. We describe the methods of `lnre`, a Python package that implements the statistics of Evert's
    thesis on word cooccurrences and adds forecasts and a correction to them. Its expectations and association scores
    are checked against multiple-precision arithmetic, zipfR and the UCS toolkit. A Bayesian average over
    shapes of population forecasts the vocabulary of a held-out novel from its opening quarter with a mean error
    of #percent(opening.lnre), against #percent(best-peer) for the best of the methods in zipfR and preseqR that
    we ran. An empirical Bayes correction estimates the true frequency of rare pairs. For the pairs that mutual
    information ranks highest, observed counts are #span(halves.at("best by MI, raw"), number) times the counts
    in a held-out random half of the tokens, and corrected ones #span(halves.at("best by MI"), ratio) times. On new books
    the correction is less exact. We report such limits, and the targets that the package misses.
  ],
)

#include "sections/introduction.typ"
#include "sections/models.typ"
#include "sections/numerics.typ"
#include "sections/agreement.typ"
#include "sections/forecasts.typ"
#include "sections/correction.typ"
#include "sections/limits.typ"
#include "sections/references.typ"
