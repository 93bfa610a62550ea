"""All that a check depends on besides its text."""

from typing import NamedTuple

from korrektur.engine.preferences import Preferences
from korrektur.settings import Settings


class Configuration(NamedTuple):
    settings: Settings
    preferences: Preferences
