"""What a writer can do about a suggestion, as code actions that need no plug-in."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from korrektur.languages.lessons import label
from korrektur.lsp import commands
from korrektur.lsp.documents import Document
from korrektur.lsp.suggestions import SOURCE, Fix, Suggestion, touching
from korrektur.lsp.type_names import type_in_words
from korrektur.state.rejections import Rejection

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.korrektur"
FIX_ALL_WHEN_CHECKED = "korrektur.fixAllWhenChecked"


def is_asked(kind: str, params: types.CodeActionParams) -> bool:
    asked = [getattr(it, "value", it) for it in params.context.only or [""]]
    return any(not it or f"{kind}.".startswith(f"{it}.") for it in asked)


class Actions:
    def __init__(self, document: Document, *, takes_versions: bool, takes_edits: bool, has_workspace: bool) -> None:
        self._document = document
        self._takes_versions = takes_versions
        self._takes_edits = takes_edits
        self._has_workspace = has_workspace
        self._fixable = [suggestion for suggestion in document.suggestions if suggestion.fix]

    @property
    def fixing_all(self) -> types.WorkspaceEdit | None:
        return self._fixing(self._fixable) if self._fixable else None

    def for_request(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        """For the diagnostics that the client names and its range touches. Neovim names all those of the line."""
        suggestions = self._document.suggestions
        named = [(item.range, item.message) for item in params.context.diagnostics if item.source == SOURCE]
        chosen = [it for it in suggestions if (it.diagnostic.range, it.diagnostic.message) in named]
        # A named diagnostic may be out of date, and another finding in its place is not what the writer saw.
        messages = {message for _, message in named}
        alike = [it for it in touching(suggestions, params.range) if not named or it.diagnostic.message in messages]
        chosen = touching(chosen, params.range) or alike or chosen
        actions: list[types.CodeAction] = []
        if is_asked(QUICK_FIX, params) and chosen:
            stamp = commands.stamp_of(self._document)
            actions += (action for it in chosen for action in self._accepting(it))
            actions += self._for_sentences(chosen)
            actions += (action for it in chosen for action in self._refusing(it, stamp, is_alone=len(chosen) == 1))
        if is_asked(FIX_ALL, params) and self._fixable and (params.context.only or chosen):
            actions += self._for_document()
        return actions

    def _accepting(self, suggestion: Suggestion) -> Iterator[types.CodeAction]:
        for fix in filter(None, (suggestion.fix, *suggestion.alternatives)):
            is_preferred = fix is suggestion.fix
            yield types.CodeAction(fix.title, QUICK_FIX, [suggestion.diagnostic], is_preferred, edit=self._edit([fix]))

    def _for_document(self) -> Iterator[types.CodeAction]:
        """The fixes that are known while the check goes on would be only a part."""
        title = label("fix_all", self._fixable[0].context.explanation.explained_in)
        if self._document.is_checked.is_set():
            yield types.CodeAction(title, FIX_ALL, is_preferred=False, edit=self.fixing_all)
        elif self._takes_edits:
            command = types.Command(title, FIX_ALL_WHEN_CHECKED, arguments=[self._document.uri])
            yield types.CodeAction(title, FIX_ALL, is_preferred=False, command=command)

    def _for_sentences(self, chosen: Sequence[Suggestion]) -> Iterator[types.CodeAction]:
        for start, explained_in in {
            it.context.sentence_start: it.context.explanation.explained_in for it in chosen
        }.items():
            own = [it for it in self._fixable if it.context.sentence_start == start]
            if len(own) > 1:
                title = label("fix_sentence", explained_in).format(count=len(own))
                yield types.CodeAction(title, QUICK_FIX, [it.diagnostic for it in own], False, edit=self._fixing(own))

    def _refusing(self, suggestion: Suggestion, stamp: dict[str, str], *, is_alone: bool) -> Iterator[types.CodeAction]:
        finding, context = suggestion.finding, suggestion.context
        explained_in = context.explanation.explained_in
        shown = {"word": context.unknown_word, "type": type_in_words(finding.type, finding.language, explained_in)}
        about = stamp | {"language": finding.language, "explained_in": explained_in}

        def action(name: str, command: str, **argument: object) -> types.CodeAction:
            title = label(name, explained_in).format(**shown)
            title += f" ({context.explanation.fix})" if command == commands.REJECT and not is_alone else ""
            executed = types.Command(title, command, arguments=[about | argument])
            return types.CodeAction(title, QUICK_FIX, [suggestion.diagnostic], False, command=executed)

        rejection = Rejection.of(finding.language, context.sentence, context.edit, context.offered)
        yield action("reject", commands.REJECT, rejection=list(rejection))
        if word := context.unknown_word:
            yield action("add_for_user", commands.ADD_WORD, word=word, scope="user")
            if self._has_workspace:
                yield action("add_for_workspace", commands.ADD_WORD, word=word, scope="workspace")
        yield action("disable", commands.DISABLE_TYPE, type=finding.type)

    def _fixing(self, suggestions: Sequence[Suggestion]) -> types.WorkspaceEdit:
        return self._edit([suggestion.fix for suggestion in suggestions if suggestion.fix])

    def _edit(self, fixes: Sequence[Fix]) -> types.WorkspaceEdit:
        """With a version, the client refuses the edit once the document has changed."""
        uri, version = self._document.uri, self._document.version
        edits = [fix.edit for fix in fixes]
        if not self._takes_versions:
            return types.WorkspaceEdit(changes={uri: edits})
        document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])
