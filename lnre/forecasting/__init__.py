"""Vocabulary forecasts, their back-test, and corrections for words that come in bursts."""

from lnre.forecasting.backtesting import Backtest, backtest
from lnre.forecasting.bursts import CORRECTIONS as CORRECTIONS
from lnre.forecasting.bursts import document_spectrum, echo_spectrum
from lnre.forecasting.vocabulary import Forecast, forecast

__all__ = ["Backtest", "Forecast", "backtest", "document_spectrum", "echo_spectrum", "forecast"]
