"""All that a check depends on besides its text, for a front end that runs long and asks at every keystroke."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cachetools import LRUCache

from korrektur.decision.preferences import Preferences
from korrektur.settings import MODEL_SETTINGS, Settings, load_settings, possible_settings_files
from korrektur.state.places import Places

_MOST_FOLDERS = 1024
_MOST_PREFERENCES = 32


class Configuration(NamedTuple):
    settings: Settings
    preferences: Preferences


class Configurations:
    """Files are read again only when they have changed. Until then the preferences are the very same object."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._read: LRUCache[Hashable, tuple[Settings, list[str]]] = LRUCache(_MOST_FOLDERS)
        self._last_right: LRUCache[Path | None, Settings] = LRUCache(_MOST_FOLDERS)
        self._preferences: LRUCache[Hashable, Preferences] = LRUCache(_MOST_PREFERENCES)

    def for_folder(self, folder: Path | None, overrides: Mapping[str, object]) -> Configuration:
        """`overrides` has tables of settings by their origins, weakest first."""
        settings, places = self._settings(folder, overrides), Places(folder)
        key = _versions(path for place in places.all for path in place.paths), tuple(settings.disabled_types)
        if key not in self._preferences:
            self._preferences[key] = Preferences.load(places, settings, self._report)
        return Configuration(settings, self._preferences[key])

    def _settings(self, folder: Path | None, overrides: Mapping[str, object]) -> Settings:
        key = _versions(possible_settings_files(folder))
        if key not in self._read:
            in_files: list[str] = []
            self._read[key] = load_settings(folder, in_files.append), in_files
        settings, in_files = self._read[key]
        problems = list(in_files)
        for origin, values in overrides.items():
            settings = settings.updated(values, origin, problems.append)
        for problem in problems:
            self._report(f"{problem} (It is skipped until it is mended.)")
        if not problems:
            self._last_right[folder] = settings
        elif last := self._last_right.get(folder):
            # A slip in the midst of editing a file must not load other models.
            settings = settings.updated(last.model_dump(include=set(MODEL_SETTINGS)), "the last settings")
        return settings


def _versions(paths: Iterable[Path]) -> Hashable:
    """Of those that exist, so that folders with no files of their own share what was read."""
    versions = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            versions.append((path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return tuple(versions)
