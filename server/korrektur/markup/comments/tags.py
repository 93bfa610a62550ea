"""What may open a line of a comment and is no part of its sentence: tags, fields, bullets and labels."""

import regex

_BRACES = r"\{ (?!@) (?: [^{}] | \{ (?: [^{}] | \{ [^{}]*+ \} )*+ \} )*+ (?: \} | .* )"
_NAME = r"(?: \[ (?: [^\[\]] | \[ [^\]]*+ \] )*+ \] | (?: [^\s,]++ ,\s? )*+ \S++ )"
_EXCEPTION = r"(?= \S*? (?: [.:_] | \w\p{Lu} | Error | Exception | Throwable ) | \p{Lu} \b ) \S++"
_GROUP = r"(?: <[^>]*+> | \([^)]*+\) | \{[^}]*+\} | \[[^\]]*+\] )"
_LUA_TYPE = rf"(?: {_GROUP} (?: :\s )? | \s?\|\s? | \S )++"
_DESCRIBED = """
    brief | short | details | summary | description | desc | classdesc | fileoverview | overview | remarks? | note
  | warning | attention | todo | bug | deprecated | pre | post | invariant | apiNote | implNote | implSpec | li | par
  | returns? | result | yields? | privateRemarks | internal | experimental | serial(?:Data)? | raise
"""
_NAMED = "param | arg | argument | tparam | typeParam | template | prop | property | field | retval | serialField"
_END = r"(?: \s*+ (?: [-–—:\#]{1,2} (?!\S) )? )"
_TAG = regex.compile(
    rf"""
    [@\\] (?: (?: {_NAMED} ) (?: \s? \[ (?:in|out|[,\ ])++ \] )? (?: \s++ {_BRACES} )? \s++ {_NAME}
            | (?: throws? | exception ) \b (?: \s++ (?: {_BRACES} | {_EXCEPTION} ) )? | type \s++ {_BRACES}
            | (?: {_DESCRIBED} ) \b (?: \s++ {_BRACES} )? | [\w.]++ (?=:\s) ) {_END}
    """,
    regex.VERBOSE,
)
# LuaLS puts a type after the name, and LDoc before it. Neovim's old comments have it in brackets.
_LUA_TAG = regex.compile(
    rf"""
    @ (?: (?: param | field (?: \s++ (?:public|private|protected|package) )? ) \s++ \S++ (?<!:) \s++ (?&type)
        | (?: tparam | tfield ) \S*+ \s++ \S++ \s++ \S++
        | (?: string | number | int | bool | tab | func | array | treturn | param | field ) (?: \[[^\]]*+\] )? \s++ \S++
        | return \s++ (?&type) (?: \s++ [a-z_]\w*+ (?= \s++[\#A-Z] | $ ) )?
      ) {_END}
    (?(DEFINE) (?P<type>
        (?= (?: string | number | integer | boolean | table | function | any | nil | userdata | thread ) \b
          | [^\s]*? [|<(\[{{?] | \w++\.\w | [A-Z]\w*+ (?! \s++[a-z]++\s[a-z] ) )
        {_LUA_TYPE} ) )
    """,
    regex.VERBOSE,
)
_FIELD = regex.compile(r":(?!(?:[rv]|var)?type\b|meta\b)[A-Za-z][^:`]{0,100}+:(?!\S)")
_OTHER_TAG = regex.compile(
    r"@(?![abcep]\s|ref\s|\{\w|link\s)[a-zA-Z{}]|\\(?![abcep]\s|ref\s|em\s)[a-z]{2}|:(?:[rv]|var)?type\b|:meta\b|\.\. "
)
_ADMONITION = regex.compile(
    r"""
    \.\.\ (?: (?: note | warning | tip | hint | important | caution | attention | danger | error | todo ) ::
            | (?: deprecated | version(?:added|changed|removed) ) :: \s*+ \S*+ | \[ [^\]]++ \] )
    """,
    regex.VERBOSE,
)
_BULLET = regex.compile(
    r"(?:[-*+•]|#{1,6}|#\.|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.|\[\d{1,2}\])(?=\s)(?:\s\[[ x]\])?|<(?:li|dd)>"
)
_LABEL = regex.compile(
    r"""
    (?: (?: TODO | FIXME | XXX | HACK | BUG | NOTE | SAFETY | WARNING | NB ) \b (?: \( [^)]*+ \) )? (?: \s?[:-] )?
      | (?i: todo | fixme | deprecated ) (?: \( [^)]*+ \) )? : )
    """,
    regex.VERBOSE,
)
_TERM = r"[*`]{0,2}+ [\w.$\[\]-]++ `{0,2}+"
_ENTRY = regex.compile(
    rf"{_TERM} (?: ,\s {_TERM} )*+ (?: \s? \( (?: [^()] | \([^()]*+\) )*+ \) )? (?: : | \s++ --? ) (?!\S)",
    regex.VERBOSE,
)
_TYPED_ENTRY = regex.compile(r"[\w.]++\[[^:]*\]:(?!\S)")


def tag_length(text: str, language: str) -> int:
    """Of a tag, with its types and names, that a description follows. It is 0 if there is none."""
    patterns = (_LUA_TAG,) * (language == "lua") + (_TAG, _FIELD, _ADMONITION)
    return next((match.end() for pattern in patterns if (match := pattern.match(text))), 0)


def is_tag(text: str) -> bool:
    return bool(_OTHER_TAG.match(text))


def bullet_length(text: str) -> int:
    return _length(_BULLET.match(text))


def label_length(text: str) -> int:
    return _length(_LABEL.match(text))


def entry_length(text: str) -> int:
    """Of a term that is then defined, as in "size (int): The number of rows"."""
    return _length(_ENTRY.match(text) or _TYPED_ENTRY.match(text))


def _length(match: "regex.Match[str] | None") -> int:
    return match.end() if match else 0
