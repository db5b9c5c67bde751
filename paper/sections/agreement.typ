#import "../results.typ": *
#import "../style.typ": ruled

= Agreement with zipfR and UCS <agreement>

Agreement with another program shows that conventions match, but not that either is right. We therefore check
twice (@differences): against the definitions, evaluated in multiple precision by mpmath, and against the
peers. The first check includes slopes close to the ends of their range, and tables with empty cells, near
independence and far from it. The second uses ordinary parameters, and scores that UCS itself has written to
files. Our measures carry the names and logarithmic bases of UCS.

#let checks = ("models", "measures", "zipfr_zm", "zipfr_fzm", "zipfr_gigp", "zipfr_x2", "ucs_gold", "ucs_krenn")
#figure(
  ruled(
    ([Comparison], [Cases], [Difference]),
    checks.map(key => stored("agreement." + key)).map(one => (described(one.what), described(one.detail), amount(one))),
    words: 2,
  ),
  caption: [Largest relative differences. For a score between $-1$ and $1$ the difference is absolute.],
) <differences>

Fitted parameters can differ from zipfR's, because the two searches do not always end at the same point. Each
program fitted ZM, fZM and GIGP to every spectrum; #measured("fitting.fits") of our fits succeeded, and
#measured("fitting.peer_fits") of zipfR's with its defaults. On the same classes, our $X^2$ is at most
#fixed(value("fitting.worst_x2"), 3) times zipfR's, and in #measured("fitting.better_x2") fits it is lower by
more than #level("fitting.better_x2"). That is not an effect of a different statistic: given our parameters,
zipfR's own test returns our $X^2$ (@differences).

The evaluation methods reproduce the $n$-best precisions in Table~5.1 of the thesis from the PP–verb pairs
that Brigitte Krenn annotated (Krenn 2000, as cited in Evert 2005). For its four association measures the
largest gap is #fixed(value("evaluation.table_5_1"), 3) percentage points,
#claim(stored("evaluation.table_5_1").met)[which is the rounding of the printed table]. For plain frequency,
whose many ties are broken at random, it is #measured("evaluation.frequency").

@speed compares running times. In fitting, the methods differ as well as the code: zipfR's default is a simplex
search that is run several times, where we normally take one descent.

#let timed = (
  ("fitting.fzm", [One fZM fit, median of the spectra], [zipfR]),
  ("fitting.bootstrap", [Bootstrap of a fZM fit, with sampling], [zipfR, extrapolated]),
  ("counting.bigrams_nltk", [Dickens's novels to scored bigrams], [NLTK]),
  ("measures.g2_dickens", [$G^2$ for their bigram types], [association-measures]),
  ("measures.fisher_r_dickens", [Fisher's test for their bigram types], [R's `phyper`]),
)
#figure(
  ruled(
    ([Task], [Peer], [Times], [Speed-up]),
    timed.map(((name, task, peer)) => (task, peer, stored(name).detail, measured(name))),
    words: 2,
  ),
  caption: [
    Our times against the peers', side by side on one machine (#results.fitting.machine). Our counting and scoring
    use several cores.
  ],
) <speed>
