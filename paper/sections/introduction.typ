= Introduction

A corpus shows only part of its vocabulary, and much of that part only once. Two practical questions follow.
How many types will a larger sample hold? And how far can one trust the association score of a pair that has
been seen once or twice? Both are questions about the population of type probabilities behind the sample,
which is the subject of models for large numbers of rare events (LNRE).

Our framework is that of Stefan Evert. His thesis (Evert 2005) gives the sampling model for cooccurrences, an
inventory and a geometric theory of association measures, the Zipf–Mandelbrot population models, and methods
of evaluation; Evert (2007) is a shorter account. His software, the UCS toolkit and, with Marco Baroni, the R
package zipfR, is our standard of comparison. The thesis also poses the problem that we take up. It shows that
the scores of the rarest pairs are governed by the shape of the population, finds that the available models
disagree about that shape, and therefore recommends a frequency threshold until better models exist (Evert
2005, §4.3.3).

The package is an independent implementation in Python, with one module for word frequencies (`lnre`) and one
for cooccurrences (`cooccur`). What it adds to Evert's methods is a double power law (@models), numerical
methods that hold at extreme counts and parameters (@numerics), forecasts with intervals (@forecasts), and a
correction for rare pairs (@correction). Every measurement below is read from the stored output of the
project's benchmarks when the paper is typeset.
