"""Tells each user once that the default models are not for commercial use."""

from codecs import BOM_UTF8
from contextlib import suppress

from korrektur.errors import KorrekturError
from korrektur.files import data_folder, rewrite
from korrektur.settings import Settings, user_settings_file

_MARKER = "licence-notice-given"


def due_notice(settings: Settings) -> str | None:
    """What to say before these settings' models are used, unless it has been said. Then call `remember_notice`."""
    with suppress(OSError):
        if settings.commercial or (data_folder() / _MARKER).exists():
            return None
    return (
        "The default models are not for commercial use. At work, switch to models that are: "
        f"put commercial = true in {user_settings_file()}"
    )


def remember_notice() -> None:
    """Where nothing can be written, the next run gives the notice again."""
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / _MARKER).touch()


def choose_commercial() -> None:
    """Sets `commercial = true` for the user. All else in the file stays, its comments too."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    path = user_settings_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch()
        old = path.read_bytes()
        text = old.decode("utf-8-sig")
        document = tomlkit.parse(text.replace("\r\n", "\n"))
    except (OSError, ValueError, TOMLKitError) as error:
        raise KorrekturError(f"{path} cannot be changed, so put commercial = true in it by hand") from error
    document["commercial"] = True
    new = document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")
    rewrite(path, old, new.encode("utf-8-sig" if old.startswith(BOM_UTF8) else "utf-8"))
