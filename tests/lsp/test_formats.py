from support.editor import Editor


def test_data_that_an_editor_calls_plain_text_gets_no_fixes():
    with Editor() as editor:
        editor.open(uri := "file:///people.csv", "name,note\nAnn,We recieve it.\n", "plaintext")
        assert editor.finished(uri) == ("failed", [])
