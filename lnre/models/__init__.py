"""Population models. Each is one file here, and registers itself."""

from lnre.models.base import MODELS, Model, model, model_class
from lnre.models.chart import between, positive
from lnre.models.dpl import DPL
from lnre.models.fzm import FZM
from lnre.models.gigp import GIGP
from lnre.models.zm import ZM

__all__ = ["DPL", "FZM", "GIGP", "MODELS", "ZM", "Model", "between", "model", "model_class", "positive"]
