"""Vocabulary forecasts, their back-test, and corrections for words that come in bursts."""

from lnre.bursts import document_spectrum, echo_spectrum
from lnre.forecasting.backtesting import Backtest, backtest
from lnre.forecasting.vocabulary import Forecast, forecast

__all__ = ["Backtest", "Forecast", "backtest", "document_spectrum", "echo_spectrum", "forecast"]
