"""The markup within a paragraph, which Org calls objects."""

import regex

from korrektur.markup.lightweight.scanning import Role, Scanner, alternative

_SCHEME = r"(?:https?|ftp|file|mailto|doi|id|info|help|news|irc|shell|elisp|attachment|(?:eq|auto|c)?ref|label)"
_BEFORE_EMPHASIS = regex.compile(r"""(?<![^\s\-–—('"{])""")
_AFTER_EMPHASIS = r"""(?![^\s\-–—.,:!?;'")}\\\[])"""
_CLOSERS = {sign: regex.compile(rf"(?<=\S){regex.escape(sign)}{_AFTER_EMPHASIS}") for sign in "*/_+=~"}
_ENDS_OF_CODE = {
    opener: regex.compile(regex.escape(closer))
    for opener, closer in {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "{{{": "}}}", "@@": "@@"}.items()
}
_PATH = regex.compile(r"(?:/[^\s/]{1,100}+){2,50}+/")
_END_OF_LINK = regex.compile(r"\]\](?!\])")


class OrgScanner(Scanner):
    MARKUP = regex.compile(
        rf"""
        (?(DEFINE) (?P<braces> \{{ (?: [^{{}}] | \{{ [^{{}}]{{0,200}}+ \}} ){{0,500}}+ \}} )
                   (?P<options> \[ [^\[\]\r\n]{{0,200}}+ \] ) )
          (?P<emphasis> [*/_+=~] (?=\S) (?<! [\p{{L}}\p{{N}}] . ) )
        | (?P<link> \[\[ (?: [^\[\]\\] | \\. )++ \] (?: \] | (?P<description> \[ ) ) )
        | (?P<footnote> \[fn: [\w-]*+ : )
        | (?P<citation> \[cite (?: / [\w/-]*+ )? : [^\[\]]*+ \] | \b (?: auto | paren | text )? cite [a-z]{{0,6}}+ : &?
            \w++ (?: [-:,;] &? \w++ )*+ )
        | (?P<mark> \[fn: [\w-]++ \] | \[ \d*+ (?: % | / \d*+ ) \] | << (?<!<<<) [^\s<>] [^<>\r\n]*+ (?<=\S) >> )
        | (?P<break> \\\\ (?= [\ \t]*+ (?: [\r\n] | \Z ) ) )
        | (?P<soft_hyphen> \\- )
        | (?P<enclosed> \\ [(\[] | \$\$ | \{{\{{\{{ (?=[a-zA-Z]) | @@ (?= [a-zA-Z\d-]++ : ) )
        | (?P<code> <<< [^<>\r\n]++ >>> | < {_SCHEME} : [^<>]*+ >
            | [<\[] \d{{4}}-\d\d-\d\d [^<>\[\]\r\n]*+ [>\]] (?: -- [<\[] \d [^<>\[\]\r\n]*+ [>\]] )?
            | \b {_SCHEME} : [^\s\[\]()<>]* (?: [\w/] | \( \w++ \) )
            | \b src_ [^\s\[{{]{{1,40}}+ (?&options)? (?&braces)
            | \b call_ [^\s\[(]{{1,80}}+ (?&options)? \( [^()\r\n]*+ \) (?&options)?
            | \\ [a-zA-Z]++ \*? (?: (?&options) | (?&braces) )*+
            | (?<=\S) [_^] (?&braces)
            | \$ (?<!\$\$) [^\s.,;$] [^$]*+ (?<! [\s.,] ) \$ (?! [^\s\p{{P}}] ) )
        | (?P<dash> (?<!-) (?: --- | --(?!\p{{L}}) | (?<=\w)-- ) (?!-) )
        """,
        regex.VERBOSE,
    )

    def take(self, match: "regex.Match[str]") -> int | None:
        start, end = match.span()
        match kind := alternative(match):
            case "emphasis":
                return self._emphasis(match[0], start)
            case "link" if match["description"]:
                closer = self.find(_END_OF_LINK, end)
                if closer and closer.end() <= self.limit:
                    return self.enclose(start, (end, closer.start()), closer.end())
            case "footnote":
                if (bracket := self.closing_brackets.get(start, self.limit)) < self.limit:
                    return self.enclose_note(start, (end, bracket), bracket + 1)
            case "enclosed":
                closer = self.find(_ENDS_OF_CODE[match[0]], end)
                role = Role.DISPLAY if match[0] in ("\\[", "$$") else Role.STAND_IN
                return self.add(role, start, closer.end()) if closer else None
            case "dash":
                return self.add(Role.CHARACTER, start, end, "–" if match[0] == "--" else "—")
        return self.add(_ROLES.get(kind, Role.STAND_IN), start, end)

    def _emphasis(self, sign: str, start: int) -> int | None:
        if not (_BEFORE_EMPHASIS.match(self.text, start) or self.follows_opener(start)):
            return None
        closer = self.find(_CLOSERS[sign], start + 2)
        end = min(closer.end(), self.limit) if closer else self.limit
        if end < start + 3 or self.text[end - 1] != sign or self.text[end - 2].isspace():
            return None
        # A path such as /usr/lib/ looks like italics.
        if sign in "=~" or (sign == "/" and _PATH.fullmatch(self.text, start, end)):
            return self.add(Role.STAND_IN, start, end)
        return self.enclose(start, (start + 1, end - 1), end)


_ROLES = {
    "citation": Role.CITATION,
    "mark": Role.NOTE_MARK,
    "break": Role.LINE_BREAK,
    "soft_hyphen": Role.HIDDEN,
}
