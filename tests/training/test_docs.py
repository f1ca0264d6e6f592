"""The examples in the training manual give what they show."""

import doctest
from pathlib import Path


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")
    failed, tried = doctest.testfile(
        str(Path(__file__).parents[2] / "docs/training.md"), False, encoding="utf-8"
    )
    assert tried and not failed
