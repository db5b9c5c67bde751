"""Population models. Each is one file here, and registers itself."""

import importlib
import pkgutil

from lnre.models.base import MODELS, Model, model, model_class
from lnre.models.chart import between, positive

# The order in which results list them.
# isort: off
from lnre.models.zm import ZM
from lnre.models.fzm import FZM
from lnre.models.gigp import GIGP
from lnre.models.dpl import DPL
# isort: on

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["DPL", "FZM", "GIGP", "MODELS", "ZM", "Model", "between", "model", "model_class", "positive"]
