#heading(numbering: none)[References]
#set text(size: 9pt)
#set par(first-line-indent: 0pt, hanging-indent: 1.2em)

Baroni, M. and Evert, S. (2007). Words and echoes: assessing and mitigating the non-randomness problem in word
frequency distribution modeling. In _Proceedings of the 45th Annual Meeting of the Association for
Computational Linguistics_, 904–911. Prague. Abstract and introduction consulted.

Evert, S. (2005). _The Statistics of Word Cooccurrences: Word Pairs and Collocations._ Dissertation, Institut
für maschinelle Sprachverarbeitung, University of Stuttgart. It also documents the UCS toolkit.

Evert, S. (2007). _Corpora and collocations._ Extended manuscript, Institute of Cognitive Science, University
of Osnabrück.

Evert, S. and Baroni, M. (2020). _zipfR_, R package, version 0.6-70, and its documentation.

#v(0.5em)
_Cited at second hand._ From Evert (2005): Baayen, R. H. (2001), _Word Frequency Distributions_, Kluwer;
Good, I. J. (1953), The population frequencies of species and the estimation of population parameters, _Biometrika_
40, 237–264; Krenn, B. (2000), _The Usual Suspects: Data-Oriented Models for the Identification and Representation
of Lexical Collocations_, Saarbrücken. From the documentation of R's `dbinom`: Loader, C. (2000), _Fast and Accurate
Computation of Binomial Probabilities_. From that of preseqR: Deng, C., Daley, T., Calabrese, P., Ren, J. and
Smith, A. D. (2018), Estimating the number of species to attain sufficient representation in a random sample,
arXiv:1607.02804.
