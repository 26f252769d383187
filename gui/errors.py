"""Errors as messages for the editor, and a log that never holds an article's text."""

import logging
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from engine import __version__
from engine.article import InputError
from engine.desk.database import DeskError
from engine.files import user_folder

LOG_NAME = "hedsmith.log"


def explain(error: BaseException) -> str:
    if isinstance(error, InputError | DeskError):
        message = str(error)
        return message[:1].upper() + message[1:] + ("" if message.endswith(".") else ".")
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    _log(error)
    return f"Hedsmith met an internal error ({type(error).__name__}). {LOG_NAME} says where."


def _log(error: BaseException) -> None:
    """Only the type and the place: an exception's message may quote the article."""
    place = "".join(traceback.format_tb(error.__traceback__))
    entry = f"Hedsmith {__version__}: {type(error).__name__}\n{place}"
    with suppress(OSError):
        path = user_folder() / LOG_NAME
        handler = RotatingFileHandler(path, maxBytes=500_000, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handle(logging.makeLogRecord({"msg": entry}))
        handler.close()
