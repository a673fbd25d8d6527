import struct
import zipfile

import pytest

from kinfold.core.errors import InputError
from kinfold.sources.files import entries, list_files
from tests.sources.makers import zipped


def names(tmp_path, data):
    (path := tmp_path / "a.zip").write_bytes(data)
    return [entry.name for entry in entries(list_files(path)[0], alone=True)]


@pytest.mark.parametrize("written", ["Köln".encode(), "Ko\u0308ln".encode(), "Köln".encode("cp437")])
def test_names_in_an_archive_are_read_though_it_does_not_say_how(tmp_path, written):
    stand_in = "#" * len(written)
    assert names(tmp_path, zipped({f"{stand_in}.txt": "x"}).replace(stand_in.encode(), written)) == [
        "Köln.txt"
    ]


def test_a_name_may_be_in_a_field_of_its_own(tmp_path):
    member, name = zipfile.ZipInfo("____.txt"), "Łódź.txt".encode()
    member.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zipfile.crc32(b"____.txt")) + name
    assert names(tmp_path, zipped({member: "x"})) == ["Łódź.txt"]


def test_a_link_to_itself_gives_its_reason(tmp_path):
    (tmp_path / "a.txt").write_text("It holds.")
    (tmp_path / "loop.txt").symlink_to("loop.txt")
    good, loop = (next(entries(file)) for file in list_files(tmp_path))
    assert good.load() == b"It holds."
    with pytest.raises(InputError, match="symbolic links"):
        loop.load()
