"""Loads a download in the real libraries, by running the very lines that the page offers."""

import contextlib


def ids_in_the_real_library(code, folder, text):
    names = {"text": text}
    with contextlib.chdir(folder):
        exec(code, names)
    return names["ids"]
