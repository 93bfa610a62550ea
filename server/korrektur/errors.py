"""The one exception whose message is written for users."""


class KorrekturError(Exception):
    """A failure that the user can mend; the message is one line and says how."""


def first_line(error: BaseException) -> str:
    """Of a library's message, which may run to pages."""
    return str(error).partition("\n")[0]
