"""Word pairs: count them, score their association, draw the measures and evaluate them."""

from cooccur.corpus import *
from cooccur.correction import *
from cooccur.count import *
from cooccur.dataset import *
from cooccur.evaluation import *
from cooccur.examples import *
from cooccur.geometry import *
from cooccur.measures import *
from cooccur.scoring import *
from lnre.errors import InputError as InputError
