import subprocess
import sys

import pytest

from korrektur import KorrekturError
from korrektur.state.places import Place
from korrektur.state.rejections import Rejection

WRITER = """
import sys
from pathlib import Path
from korrektur.state.places import Place

for number in range(int(sys.argv[3])):
    Place(Path(sys.argv[1])).words.add(f"{sys.argv[2]}{number}")
    print(number, flush=True)
"""


def writer(folder, prefix, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, folder, prefix, str(count)], stdout=subprocess.PIPE)


def test_two_writers_lose_nothing(tmp_path):
    for process in [writer(tmp_path, prefix, 60) for prefix in "ab"]:
        process.communicate()
    assert Place(tmp_path).words.read(pytest.fail) == sorted(f"{it}{number}" for it in "ab" for number in range(60))


def test_a_writer_that_is_killed_loses_nothing(tmp_path):
    for prefix, count in zip("abcd", (1, 4, 9, 20), strict=True):
        with writer(tmp_path, prefix, 10**6) as process:
            written = {f"{prefix}{int(process.stdout.readline())}" for _ in range(count)}
            process.kill()
        assert {"a0", *written} <= set(Place(tmp_path).words.read(pytest.fail))


def test_format_1_opens_as_people_save_it(tmp_path):
    (tmp_path / "dictionary.txt").write_text("\ufeff# korrektur dictionary, format 1\r\n\r\nbla\u030abær\r\nit’s")
    (tmp_path / "rejections.txt").write_text('# korrektur rejections, format 1\n["en", "She", "have", "has", "a red"]')
    assert Place(tmp_path).words.read(pytest.fail) == ["blåbær", "it's"]
    assert Place(tmp_path).rejections.read(pytest.fail) == [Rejection("en", "She", "have", "has", "a red")]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"# korrektur dictionary, format 2\nword\n", "upgrade"), (b"bl\xe5\n", "UTF-8")]
)
def test_a_file_that_cannot_be_read_is_not_overwritten(tmp_path, content, cause):
    (tmp_path / "dictionary.txt").write_bytes(content)
    with pytest.raises(KorrekturError, match=cause):
        Place(tmp_path).words.add("new")
    assert (tmp_path / "dictionary.txt").read_bytes() == content
