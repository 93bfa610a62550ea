"""The one exception whose message is written for users."""


class KorrekturError(Exception):
    """A failure that the user can mend; the message is one line and says how."""
