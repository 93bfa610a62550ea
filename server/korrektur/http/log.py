"""A log that cannot hold a writer's text."""

import logging
import traceback


class WordlessFormatter(logging.Formatter):
    """A message's arguments and an exception's message may quote the text, so only the fixed wording is kept."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{record.levelname} {record.name}: {str(record.msg).replace('%s', '…').replace('%d', '…')}\n"]
        if record.exc_info and (error := record.exc_info[1]):
            lines += [*traceback.format_tb(error.__traceback__), type(error).__name__]
        return "".join(lines).rstrip()


def keep_text_out_of(name: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(WordlessFormatter())
    logger = logging.getLogger(name)
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.WARNING)
