from functools import partial

import pytest

from korrektur.markup.comments import read_comments
from support.prose import texts

read = partial(read_comments, language="shell")


@pytest.mark.parametrize(
    "code",
    [
        "#!/usr/bin/env bash",
        "# shellcheck disable=SC2086,SC2034\n#SBATCH --time=1\n#compdef tool",
        'echo $# ${#list[@]} ${a#no} "${b##*/} # no" a#no \\# no $((16#ff << 2)) ${c:- # no}',
        "echo ' # no' $'\\' # no' \"\n# no\n\" `a ' '`",
        'a="$(b " # no" \')\')" c="${d:-"e # no"}" f="${g:-it\'s}"',
        "cat <<EOF\n# no, it's not\n EOF\n# no\nEOF",
        "cat <<-'A B' <<\\C | d\n\t# no\n\tA B\n# no\nC",
        'a="$(cat <<EOF\n# no "\nEOF\n)"',
        "a <<< b; (( c <<= 1 )); ls (#i)no",
        'a="$(case $b in c) echo " # no";; esac)"',
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_comments_are_read(code, line_end):
    assert texts(read, f"{code}\n\nls # It is here.\n".replace("\n", line_end)) == ["It is here."]


def test_a_comment_in_a_substitution_and_before_a_document():
    assert texts(read, 'a="$(\n  # It\'s one.\n  b\n)"\ncat <<E # Two\n# no\nE') == ["It's one.", "Two"]


@pytest.mark.parametrize(
    "line",
    [
        *("rm -rf $dir", "apt install teh thing", 'echo "She have it"', "echo she have the cat", "export A=b", "fi"),
        *("cd build && make", "if [ -f a ]; then", "./tool --all files", "tool run $name | less", "for a in $b; do"),
    ],
)
def test_a_command_in_a_comment_is_skipped(line):
    assert not any(map(str.isalpha, "".join(texts(read, f"# {line}")).replace("X", "")))


@pytest.mark.parametrize(
    "line", ["make sure that it runs", "git does not know it", "fetch sources", "Remove old files", "exit if we fail"]
)
def test_a_note_is_read(line):
    assert texts(read, f"# {line}") == [line]
