"""Readers turn the files that people have into documents."""

from doggerel.adapters.readers.options import FORMATS, ReadOptions
lazy from doggerel.adapters.readers.downloads import download
lazy from doggerel.adapters.readers.files import find_files
lazy from doggerel.adapters.readers.formats import read_file, read_rows

VERSION = 9
"""Raise it when a reader's output changes, and imported files are read again."""

__all__ = ["FORMATS", "VERSION", "ReadOptions", "download", "find_files", "read_file", "read_rows"]
