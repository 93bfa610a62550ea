import pytest

from korrektur.markup.html import read_html
from korrektur.markup.markdown import read_markdown
from support.prose import fixed, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<!DOCTYPE html><title>Head</title><p>One\n  <b>t</b>wo <!-- c --> three.", ["Head", "One two three."]),
        ("<p>A &amp; b&nbsp;&#229; &copy R&D soft&shy;ware 1 < 2 &#", ["A & b å © R&D software 1 < 2 &#"]),
        ("<p>Run <code>a <b>b</b></code>, <img alt=c> or <math><mi>x</mi></math>.", ["Run X, X or X."]),
        ("One<pre>a</pre><script>if (a<b) '</p>'</script><style>p{}</style>Two", ["One", "Two"]),
        ("<p>A <svg><title>b</title><path/></svg> c \\(x y\\) d", ["A X c X d"]),
        ('<p>A <i translate="no">b</i> c<div class=notranslate>d<p translate=yes>E</div>', ["A X c", "E"]),
        ('<html translate="no"><p>One', ["One"]),
        ("<ul><li>a<li translate=no>b<li>c</ul><dl><dt>d<dd>e</dl>", ["a", "c", "d", "e"]),
        ("<table><tr translate=no><td>a<tr><td>b<td>c</table>", ["b", "c"]),
        ("<p>An open <code>tag<p>Next", ["An open X", "Next"]),
        ("Dear Ann,<br>Thanks for<br/>\nthe gift", ["Dear Ann,", "Thanks for the gift"]),
        ("<div><a>Home</a> <a>About</a></div><p>See <a>this</a> <a>page</a>", ["Home", "About", "See this page"]),
        ('<h2>Head<a class="headerlink">¶</a></h2>Done.<sup><a>1</a></sup> m<sup>2</sup>', ["Head", "Done. mX"]),
        ('{% if a < b %}<a href="{% u "x" %}">Hi</a> {{ n|f:"<b>" }}.{# c #}{% endif %}', ["Hi X."]),
        ("<p>It is <?php echo $a->b ?> or <%= c %>.{% comment %}teh{% endcomment %}", ["It is X or X."]),
        ("<p>Give &lt;nme&gt; or {a | b}.", ["Give X or X."]),
        ("<![if x]>One<![bad <p>Two", ["OneTwo"]),
        ("<p>One <a href='x>two</a>\n<p>Three", ["One Xtwo", "Three"]),
        ("<p>One <!-- open <p>two", ["One"]),
        ("---\nlayout: pge\n---\n<p>One", ["One"]),
    ],
)
def test_prose(source, expected):
    assert texts(read_html, source) == expected


def test_languages_end_with_their_elements():
    source = '<html lang="en-GB"><p lang=no>A<p>B<div lang=de><p>C<p lang="">D</div><p lang="{{ x }}">E'
    assert [block.language for block in read_html(source)] == ["nb", "en", "de", "", ""]


def test_a_foreign_phrase_is_only_context():
    source = "<p lang=en><i lang=fr>Merci</i> is a word that we like."
    (block,) = read_html(source)
    assert (block.text, block.language) == ("Merci is a word that we like.", "en")
    assert [source[start:end] for start, end in block.ignored] == ["Merci"]


def test_fragments():
    source = "<h1>a</h1><li><p>b</li><p>Run<pre>c</pre><p>and wait.<p>e"
    assert [block.is_fragment for block in read_html(source)] == [True, True, False, True, False]


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("<b>un</b>necesary", "unnecesary", "unnecessary", "<b>un</b>necessary"),
        ("n&oslash;dvendigg", "nødvendigg", "nødvendig", "n&oslash;dvendig"),
        ("f&oslash;r og", "og", "å", "f&oslash;r &aring;"),
        ("f&#248;r og", "og", "å", "f&#248;r &#229;"),
        ("før &mdash; og", "og", "å", "før &mdash; å"),
        ("a &lt; b", "< b", "b <", None),
        ("a < b", " b", "b", None),
        ("the<br>the end", " the ", " ", "the<br>end"),
    ],
)
def test_fixes(source, old, new, expected):
    assert fixed(read_html, source, old, new) == expected


@pytest.mark.parametrize("read", [read_html, read_markdown])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('<p>A <img src="a b" alt="Two &amp;\n three"> four', ["A X four", "Two & three"]),
        ("<p>A <a TITLE='One two' data-title='no no' :title='no no'>b</a>", ["A b", "One two"]),
        ('<p><a href="{{ u("a") }}" title="To {{ f("b c") }} now">d</a>', ["To X now", "d"]),
        ('<p>A <img alt="logo"><img alt="Boats"><img alt="a \\le b"><img class="math" alt="a b">', ["A XXXX", "Boats"]),
        ('<p>A <img translate="no" alt="b c"> <code title="d e">f</code><link title="g h">', ["A X X"]),
    ],
)
def test_attributes_of_prose(read, source, expected):
    assert texts(read, source) == expected


def test_an_attribute_has_its_elements_language():
    blocks = read_html('<p lang=en>One <img lang=nb alt="To tre"> four')
    assert [(block.language, block.is_fragment) for block in blocks] == [("en", False), ("nb", True)]


@pytest.mark.parametrize(("quote", "written"), [('"', "don't"), ("'", "don&#39;t")])
def test_a_fix_stays_within_its_attribute(quote, written):
    source = f"<img alt={quote}I dont go{quote}>"
    assert fixed(read_html, source, "dont", "don't") == source.replace("dont", written)


def test_block_quotes():
    assert [it.is_block_quote for it in read_html("a<blockquote>b<p>c</blockquote>d")] == [False, True, True, False]
