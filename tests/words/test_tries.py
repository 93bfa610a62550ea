import gc

import marisa_trie

from korrektur.words.tries import open_trie


def test_a_trie_in_any_folder_outlives_its_open_file(tmp_path):
    (folder := tmp_path / "Bjørn").mkdir()
    (folder / "keys").write_bytes(marisa_trie.Trie(["blå", "blåbær"]).tobytes())
    (folder / "values").write_bytes(marisa_trie.BytesTrie([("blå", b"1")]).tobytes())
    keys, values = open_trie(folder / "keys"), open_trie(folder / "values", has_values=True)
    gc.collect()
    assert (keys.keys("blå"), values["blå"]) == (["blå", "blåbær"], [b"1"])
