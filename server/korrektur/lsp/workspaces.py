"""The settings and preferences that hold for a document: from files, and from the editor."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from korrektur.engine.configuration import Configuration, Configurations
from korrektur.errors import KorrekturError
from korrektur.lsp.uris import path_of, whole_of
from korrektur.patterns import exclusions, is_excluded
from korrektur.settings import SETTINGS_FILE, Settings, project_settings_file
from korrektur.state.places import PROJECT_FOLDER

SECTION = "korrektur"
# A file that is made together with its folder may get no event of its own.
WATCHED = (f"**/{SETTINGS_FILE}", "**/pyproject.toml", f"**/{PROJECT_FOLDER}", f"**/{PROJECT_FOLDER}/*.txt")

_SECONDS_FOR_ANSWER = 5


class Workspaces:
    """Files are looked at each time, so that a change by hand or by another editor needs no watcher."""

    def __init__(self, server: LanguageServer, options: object, report: Callable[[str], None]) -> None:
        self._server = server
        self._report = report
        self._configurations = Configurations(report)
        self._initial = _section(options)
        self._pushed: object = {}
        self._pulled: dict[str | None, object] = {}

    def folder_of(self, uri: str) -> Path | None:
        """Its workspace folder, or else the one that it is in."""
        if scope := self._scope_of(uri):
            return path_of(scope)
        return path.parent if (path := path_of(uri)) else next(iter(self.folders), None)

    @property
    def folders(self) -> list[Path]:
        return [path for scope in self._scopes if (path := path_of(scope))]

    def configuration_for(self, uri: str) -> Configuration:
        own = self._pulled.get(self._scope_of(uri)) or self._pushed
        overrides = {"initializationOptions": self._initial, "the editor's settings": own}
        return self._configurations.for_folder(self.folder_of(uri), overrides)

    def excludes(self, uri: str, settings: Settings) -> bool:
        """As `check --force-exclude` would, if it were run in the document's workspace folder."""
        if not settings.exclude or not (path := path_of(uri)) or not (folder := self.folder_of(uri)):
            return False
        project = project_settings_file(folder, lambda _: None)  # its mistakes are reported with the settings
        try:
            excluded = [exclusions(settings.exclude, project.parent if project else folder, "exclude")]
        except KorrekturError as error:
            self._report(f"{error} (Nothing is excluded until it is mended.)")
            return False
        return any(is_excluded(it, excluded) for it in {str(path), os.path.realpath(path)})

    def take_pushed(self, settings: object) -> None:
        self._pushed = _section(settings) if isinstance(settings, dict) and SECTION in settings else {}

    async def pull(self) -> None:
        abilities = self._server.client_capabilities.workspace
        if abilities and abilities.configuration:
            scopes = [None, *self._scopes]
            params = types.ConfigurationParams([types.ConfigurationItem(scope, SECTION) for scope in scopes])
            with suppress(TimeoutError, JsonRpcException):
                asked = asyncio.shield(self._server.workspace_configuration_async(params))
                answers = await asyncio.wait_for(asked, _SECONDS_FOR_ANSWER)
                self._pulled = dict(zip(scopes, map(_section, answers or ()), strict=False))

    @property
    def _scopes(self) -> list[str]:
        workspace = self._server.workspace
        return [folder.uri for folder in workspace.folders.values()] or list(filter(None, [workspace.root_uri]))

    def _scope_of(self, uri: str) -> str | None:
        whole = unquote(whole_of(uri))
        around = (scope for scope in self._scopes if whole.startswith(unquote(scope).rstrip("/") + "/"))
        return max(around, key=len, default=None)


def _section(options: object) -> object:
    """Null is no value, and Lua cannot tell an empty table from an empty list."""
    section = options.get(SECTION, options) if isinstance(options, dict) else options
    return {key: it for key, it in section.items() if it is not None} if isinstance(section, dict) else section or {}
