"""Zip files whose bytes are the same everywhere."""

from zipfile import ZipInfo

UNIX = 3


def zip_member(name: str) -> ZipInfo:
    """Return a zip entry with no date, and no sign of the system that wrote it."""
    member = ZipInfo(name)
    member.create_system = UNIX
    return member
