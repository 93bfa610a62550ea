import pytest

from korrektur.markup.markdown import read_markdown
from korrektur.markup.mdx import read_mdx
from support.prose import fixed, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("One *two*\nthree **four**.", ["One two three four."]),
        ("> One\r\n> two\r\n\r\n- three\r\n  four\r\n  - five", ["One two", "three four", "five"]),
        ("Run `x y`, see $a+b$ or <http://a.b> and ![alt](p.png).", ["Run X, see X or X and X."]),
        ("See ![a *red* boat](p.png) here.", ["See X here.", "a red boat"]),
        ("A [link](u) and [key] note[^1].\n\n[key]: u\n[^1]: Foot.", ["A link and X note.", "Foot."]),
        ("| a | b c |\n|---|---|\n| d<br>E | `f` |", ["a", "b c", "d", "E", "X"]),
        ("Fish &amp; chips&nbsp;\\*now\\* soft\u00adware", ["Fish & chips *now* software"]),
        ("Press <kbd>Ctrl q</kbd> :tada: {{ page.titel }} 👩🏽‍🔬 pa\u030a", ["Press X X X X på"]),
        ("Pay $5 for one or 8$ each", ["Pay $5 for one or 8$ each"]),
        ("Dear Ann,  \nThanks for  \nthe gift", ["Dear Ann,", "Thanks for the gift"]),
        ("So\n$$\na\n=\nb\n+ c\n$$\nholds.", ["So X holds."]),
        ("$$\na\n\nb\n$$\n\nNext.", ["X", "Next."]),
    ],
)
def test_commonmark_and_github(source, expected):
    assert texts(read_markdown, source) == expected


@pytest.mark.parametrize(
    ("source", "expected", "language"),
    [
        ("\ufeff---\nslug: teh\nlang: nb-NO\n---\n# Head\n```\ncode\n```", ["Head"], "nb"),
        ("+++\r\n\r\nlanguage = 'English'\r\n+++\r\nText", ["Text"], "en"),
        ("---\rlang: de\r...\rText", ["Text"], "de"),
        ("---\nlanguage: python\nother:\n  lang: de\n---\nText", ["Text"], ""),
        ("---\ntitle: unclosed\ntags:\n  - a\n\nText", ["unclosed", "Text"], ""),
        ("One.\n\n---\nTwo.\n\nThree.\n\n---\n", ["One.", "Two.", "Three."], ""),
        ("---\n\nOne.\n\n---\n", ["One."], ""),
        ("% tool(1)\n% A. Writer\n\nText", ["Text"], ""),
    ],
)
def test_front_matter(source, expected, language):
    assert texts(read_markdown, source) == expected
    assert read_markdown(source)[0].language == language


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<details>\n<summary>More</summary>\nRun `a` *now*.\n</details>", ["More", "Run X now."]),
        ('<p align="center">\n  <a href="u">One</a> two\n  three.\n</p>', ["One two three."]),
        ("<div><pre>\ncode\n\n    more</pre></div>\n\nText", ["Text"]),
        ("<script>\na = '<script>'\n\nb()\n</script>\n<style>p {}</style>\n\nText", ["Text"]),
        ("An open <code> tag and <name> here.\n\nA stray </code>.", ["An open X tag and X here.", "A stray ."]),
        ("<!-- a\n\nb -->\nOne <!-- c --> two.\n\n<!-- d --> Three *four*.", ["One two.", "Three four."]),
        ("Type `<!--` or \\<b> here -->", ["Type X or <b> here -->"]),
        ('A <span translate="no">grnt</span> note.<sup>1</sup> H<sub>2</sub>O', ["A X note. HXO"]),
        ("One and\n<!-- c -->\ntwo.", ["One and two."]),
        ('> A <a id="x"\n> title="y">b</a> c', ["A b c"]),
        ("Text\n\n<!-- never closed\n\nmore", ["Text"]),
    ],
)
def test_html(source, expected):
    assert texts(read_markdown, source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("::: {.callout-note title='a b'}\nOne.\n:::\nTwo.", ["One.", "Two."]),
        (":::tip Good to know\nOne.\n:::\n\n::: pkg.modl", ["Good to know", "One."]),
        ("## Head {#sec-hd .unnumbered}\n\nA [small *word*]{.smallcaps} `c`{.py}.", ["Head", "A small word X."]),
        ("As @lee-20 [p. 3] and [see @a; -@b] say in \\@ref(fig:x).", ["As X and X say in X."]),
        ("One^[A *short* note.] two.", ["One two.", "A short note."]),
        ("Use \\LaTeX{} or \\cite[p]{a_b}{c d}, \\(x y\\) and x^2^.", ["Use X or X, X and xX."]),
        ("\\begin{align*}\na &= b\n\nc\n\\end{align*}\n\nText", ["X", "Text"]),
        ("It takes {Buffr | strng}.", ["It takes X."]),
        ("a. one\nb. two\n\n(@ex) three\n\n: The caption", ["one", "two", "three", "The caption"]),
        ("> [!info]- A title\n> Text\n\n---\nkey: v\n---\nMore", ["A title", "Text", "More"]),
        ("Boats\\index{boat} sail.", ["Boats sail."]),
        ("!!!a", ["!!!a"]),
        ("Term\n:   Its meaning.", ["Term", "Its meaning."]),
        ("+---+---+\n| a | b |\n+---+---+\n\nText", ["Text"]),
        ("{{< note >}}\nSee {{< ref a_b_ >}} here.\n{{< /note >}}", ["See X here."]),
        ("{% highlight c %}\nint a;\n\nint b;\n{% endhighlight %}\n\nText", ["Text"]),
        ('!!! note "Take care"\n    One\n    two.\n\n        code\n\nThree.', ["Take care", "One two.", "Three."]),
        ('=== "C"\n\n    ??? tip\n\n        One.', ["One."]),
        ("```\n!!! note\n:::\n<div>\n```\n\n    !!! note\n        code\n\nText", ["Text"]),
        ("[TOC]\n\nPress ++ctrl+c++ ==now==.\n{: .wide }\n\n*[HTML]: Hyper Txt", ["Press X now."]),
        ("import A from './a'\n\nimport duties are high", ["import duties are high"]),
    ],
)
def test_other_dialects(source, expected):
    assert texts(read_markdown, source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import {A} from 'a'\nexport const b = {\n\n  c: 1,\n}\n\nText", ["Text"]),
        (
            '<T v={[{a: 1 > 2},\n\n]}>\n  <Tab l="a">\n\n    One *two*.\n\n    ```\n    c\n    ```\n  </Tab>\n</T>',
            ["One two."],
        ),
        ("It is {year + 1} {/* teh */}in <Em c={1}>this</Em> <Icon /> place.", ["It is X in this X place."]),
        ("<Card>one</Card>\n<Card>two</Card>", ["one", "two"]),
        ("A <Code>teh</Code>{' '}b { open", ["A X b { open"]),
    ],
)
def test_mdx(source, expected):
    assert texts(read_mdx, source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# a\n\n- b.\n\nC.\n\nd", [True, True, False, False]),
        ("Run\n\n    code\n\nand wait.\n\n    code\n\nthen", [False, True, False]),
        ("!!! note\n    a", [False]),
    ],
)
def test_fragments(source, expected):
    assert [block.is_fragment for block in read_markdown(source)] == expected


def test_divs_spans_and_elements_declare_their_language():
    source = "A.\n\n::: {lang=nb}\nB.\n\n::: x\nC.\n:::\n:::\n\n[D.]{lang=de} E.\n\n<div lang='sv'>\n\nF.\n</div>\n\nG."
    assert [block.language for block in read_markdown(source)] == ["", "nb", "nb", "de", "", "sv", ""]


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("a\\* b", "a*", "a,*", "a,\\* b"),
        ("a \\* b", "a *", "* a", None),
        ("a b", "b", "*b*", None),
        ("a `c` b", "a \ufffc", "\ufffc a", None),
        ("Yes [see](u)", "Yes ", "Yes!", None),
        ("one  \ntwo three", " two", "", "one  \nthree"),
        ("p&aring; og", "og", "å", "p&aring; &aring;"),
    ],
)
def test_fixes(source, old, new, expected):
    assert fixed(read_markdown, source, old, new) == expected


def test_a_wiki_links_alias_is_prose_and_its_target_is_not():
    source = "See [[Pets|the *long* list]], [[Pets]], ![[a.png|100]] and [[the list|Pet-List]]."
    assert texts(read_markdown, source) == ["See the long list, X, X and X."]
    assert fixed(read_markdown, "A [[teh|teh list]]", "teh", "the") == "A [[teh|the list]]"
    assert fixed(read_markdown, "A [[b|list]] c", "list", "") is None


def test_block_quotes():
    source = "a\n\n> b\n> - c\n\n> [!NOTE]\n> d\n\ne"
    assert [block.is_block_quote for block in read_markdown(source)] == [False, True, True, False, False]


@pytest.mark.parametrize(
    ("heading", "link", "is_fixed"),
    [
        ("# Helo you", "[a](#helo-you)", False),
        ("Helo *you*\n---", "[a]: <#helo-you-1>", False),
        ("## 2. Helo [you](b.md) ##", '<a href="#helo-you">a</a>', False),
        ("# Helo `x` på", "[a](this.md#helo-x-p%C3%A5 'b')", False),
        ("# Helo pa\u030a øy", "[a](#helo-pa-y)", False),
        ("# Helo you", "[[#Helo you|a]]", False),
        ("# Helo you", "[a](#helo)", True),
        ("# Helo you {#mine}", "[a](#mine)", True),
        ("# Other\n\nHelo you", "[a](#other) [b](#helo-you)", True),
    ],
)
def test_a_fix_breaks_no_link_to_a_heading(heading, link, is_fixed):
    source = f"{heading}\n\n{link}\n"
    assert fixed(read_markdown, source, "Helo", "Hello") == (source.replace("Helo", "Hello") if is_fixed else None)
