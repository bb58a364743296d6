"""Downloading a corpus file, and checking that a copy is the right one."""

import hashlib
import http.client
import shutil
import urllib.request
from pathlib import Path

from oraclemt.errors import InputError
from oraclemt.files import atomic_path, open_bytes


def checksum_of(path: Path, kind: str) -> str:
    """`sha256` and `git-blob` cover the bytes; `text-sha256` covers them after decompression."""
    if kind == "sha256":
        value = hashlib.sha256(path.read_bytes())
    elif kind == "git-blob":
        value = hashlib.sha1(b"blob %d\0" % path.stat().st_size + path.read_bytes())
    elif kind == "text-sha256":
        with open_bytes(path) as file:
            value = hashlib.sha256(file.read())
    else:
        raise InputError(f"Unknown checksum {kind!r}. Use sha256, text-sha256 or git-blob.")
    return f"{kind}:{value.hexdigest()}"


def verify(path: Path, expected: str) -> None:
    found = checksum_of(path, expected.partition(":")[0])
    if found != expected:
        raise InputError(
            f"{path} has the checksum {found}, not {expected}. Get the file again or, if you "
            "mean to use another one, change its checksum in the config."
        )


def download(url: str, target: Path, checksum: str | None) -> None:
    with atomic_path(target) as scratch:
        # The checksum looks at the suffix, so the unfinished copy keeps it.
        copy = scratch.with_suffix(target.suffix)
        try:
            with urllib.request.urlopen(url, timeout=60) as response, copy.open("wb") as file:
                shutil.copyfileobj(response, file)
                if getattr(response, "length", None):
                    raise OSError("the transfer broke off")
                if response.headers.get_content_type() == "text/html":
                    raise OSError("the server sent a web page")
            if checksum:
                verify(copy, checksum)
        except (OSError, http.client.HTTPException, InputError) as error:
            cause = "what arrived has another checksum" if isinstance(error, InputError) else error
            raise InputError(
                f"Could not download {url}: {cause}. Fetch it by hand, and put it at {target}."
            ) from error
        copy.rename(scratch)
