"""Tells each user once that the default models are not for commercial use."""

from contextlib import suppress

from korrektur.files import data_folder
from korrektur.settings import Settings, user_settings_file

_MARKER = "licence-notice-given"


def due_notice(settings: Settings) -> str | None:
    """What to say before these settings' models are used, unless it has been said. Then call `remember_notice`."""
    with suppress(OSError):
        if settings.commercial or (data_folder() / _MARKER).exists():
            return None
    return (
        "The default models are not for commercial use. At work, switch to models that are, and that find fewer "
        f"errors: put commercial = true in {user_settings_file()}"
    )


def remember_notice() -> None:
    """Where nothing can be written, the next run gives the notice again."""
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / _MARKER).touch()
