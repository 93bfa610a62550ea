"""The inline syntax that GitHub, Pandoc, MkDocs and Obsidian add. A match with no named group is a stand-in."""

import regex

OPENER = regex.compile(r"[<{\[\\$@^~%]|:(?=[\w+-])|==|\+\+")
# A search for a closer stops at the next opener or after a bound, so that the time is linear.
EXTENSION = regex.compile(
    r"""
    (?(DEFINE)
        (?P<wrap> \n (?! [\ \t\r]*+ \n ) )
        (?P<bracketed> (?: [^\[\]\n] | (?&wrap) | \[ [^\[\]\n]*+ \] ){0,2000}+ )
        (?P<braces> \{ [\ \t]*+ (?: [.\#:=] | -(?=[\ }]) | [\w-]++= ) (?: [^{}\n] | (?&wrap) )*+ \} ) )
      (?P<note> \^\[ ) (?&bracketed) \]
    | (?P<span> \[ ) (?! [@^] ) (?&bracketed) (?P<closer> \] (?&braces) )
    | (?P<silent> (?&braces) | (?<![\w=]) == (?=\w) | (?<=[^\s=]) == (?![\w=]) | \[\^ [^\s\[\]]++ \]
        | \\ (?: index | label ) \{ (?: [^{}\n] | \{ [^{}\n]*+ \} )*+ \} )
    | (?<!\S) %% (?P<comment> (?: [^%] | %(?!%) )*+ ) %%
    | (?<![\w:]) : [a-z0-9_+-]++ :                                       # an emoji's name
    | \[ (?: [!@] | [^\[\]@\n]{0,40}+ (?<=[\s-]) @ ) [^\[\]]*+ \]        # an alert or a citation
    | (?<=\]) \[ [^\[\]\n]*+ \]                                          # a reference with no definition
    | (?<![\w/]) \\?@ \w++ (?: [:./-] \w++ )*+ (?: \( [^\s()]*+ \) | \ \[ [^\[\]\n]*+ \] (?![(\[]) )?
    | \^ [^\s^\[]++ \^ | ~ [\w+-]++ ~ | (?<!\w) \+\+ [a-z](?:[\w-]|\+(?!\+))*+ \+\+     # raised, lowered, keys
    | \$\$ (?: [^$`\n] | \$(?!\$) | (?&wrap) )++ \$\$ | \$\$ [\ \r]*+ \n [^$`]++ (?<=\n[\ \t>]*) \$\$
    | \\\( (?: (?! \\[()] ) . | (?&wrap) )*+ \\\) | \\\[ (?: (?! \\[\[\]] ) . | (?&wrap) )*+ \\\]
    | \\begin\{ (?P<environment> (?: equation | align | alignat | gather | multline | eqnarray | displaymath | array
        | tabular | longtable | table | figure | tikzpicture | verbatim | lstlisting | algorithm ) \*? \} )
        (?: (?! \\(?:begin|end)\{ (?P=environment) ) (?s:.) )*+ \\end\{ (?P=environment)
    | (?P<macro> \\ [a-zA-Z]++ \*? (?: \[ [^\[\]\n]*+ \] (?=\{) )? )
    """,
    regex.VERBOSE,
)
