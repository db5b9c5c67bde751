#import "../results.typ": *

= Population models <models>

A sample of $N$ tokens has $V$ types, of which $V_m$ occur exactly $m$ times; the $V_m$ are its frequency
spectrum. Under Poisson sampling the frequencies of the types are independent, and a type of probability $p$
has the mean $N p$. A model is a type density $g$ with $integral p g(p) dif p = 1$, and gives (Evert 2005,
§4.1.2)
$ E[V_m] = integral_0^oo (N p)^m / m! e^(-N p) g(p) dif p, quad
  E[V] = integral_0^oo (1 - e^(-N p)) g(p) dif p. $ <mixture>
Second moments need no further integrals. With $E'$ for an expectation at the size $2N$,
$"Var"[V] = E'[V] - E[V]$ and
$ "Cov"[V, V_m] = (E'[V_m]) / 2^m, quad
  "Cov"[V_m, V_k] = delta_(m k) E[V_m] - binom(m + k, m) (E'[V_(m+k)]) / 2^(m+k). $ <covariance>

The finite Zipf–Mandelbrot model (fZM) has $g(p) = c p^(-alpha-1)$ for $A <= p <= B$, with $0 < alpha < 1$ and
a normalising constant $c$. With $A = 0$ it is the Zipf–Mandelbrot model (ZM), whose vocabulary is infinite.
The closed forms in the thesis assume $N B >> m$. Like zipfR, we keep both limits:
$ E[V_m] = (c N^alpha) / m! integral_(N A)^(N B) t^(m-alpha-1) e^(-t) dif t. $ <zm>
Sichel's generalised inverse Gauss–Poisson model (GIGP), which we parametrise as zipfR does, softens both
cutoffs: $g(p) prop p^(gamma-1) exp(-p\/C - B^2 C\/(4 p))$ with $-1 < gamma < 0$. Its spectrum is a product of
powers and the Bessel function $K_(m+gamma)(B sqrt(1 + N C))$.

All three have a single slope between their cutoffs, and large spectra of words call for two. Our double power
law (DPL) turns from the exponent $a_1$ among rare types to $a_2$ among common ones at a knee $kappa$:
$ g(p) = c p^(-a_1-1) (1 + x)^((a_1-a_2) \/ (1-a_1)) quad "for" p <= B, quad
  "where" x = (p \/ kappa)^(1-a_1). $ <dpl>
This form of the turn is chosen because the share of tokens below $p$ is then proportional to
$(1+x)^((1-a_2) \/ (1-a_1)) - 1$, so that $c$ needs no quadrature. DPL is ZM when $a_1 = a_2$, and its
vocabulary is finite when $a_1 < 0$.

As in zipfR, models are fitted to the vector $bold(v) = (V, V_1, ..., V_M)$ by minimising
$ X^2 = (bold(v) - E[bold(v)])^top bold(Sigma)^(-1) (bold(v) - E[bold(v)]), $ <x2>
where $bold(Sigma)$ comes from @covariance and varies with the parameters. This is also the statistic of the
multivariate test of fit (Baayen 2001, §3.3, as cited in Evert 2005), with $M + 1$ degrees of freedom less the
number of parameters. $M$ is #constants.m_max, or lower where the classes are nearly empty. It is chosen from
the data before fitting, so that all models are judged on the same classes.

@fits shows the result for the #columns-of("agreement.fits").V.len() spectra from zipfR's data sets. Small samples hardly tell the models apart, but the misfit of the one-slope models grows with the sample. On spectra of
#number(constants.large_spectrum) types or more, the median $X^2$ of DPL is #stored("forecasts.dpl_fit").detail
for fZM, at the price of one more parameter.

#figure(
  drawing("fits"),
  caption: [Misfit of the four models to each spectrum. A true model would scatter about the line.],
) <fits>
