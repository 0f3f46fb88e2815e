"""Fetches the packages in pins.toml with pip and npm, as those are set up, and keeps them."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

Files = dict[str, bytes]  # by their paths, with forward slashes

TOOLS = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("KUWINDA_SITE_CACHE", TOOLS.parent / ".site_cache"))
PINS = tomllib.loads((TOOLS / "pins.toml").read_text("utf-8"))


def run(program: str, *arguments: object, folder: Path | str) -> None:
    if not (found := shutil.which(program)):
        sys.exit(f"the build needs {program} on the PATH; install Node.js 20 or later")
    done = subprocess.run([found, *map(str, arguments)], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{program} failed:\n{done.stderr[-4000:]}")


def keep(name: str, data: bytes) -> None:
    """Put a file in the cache, whole or not at all."""
    CACHE.mkdir(parents=True, exist_ok=True)
    draft = CACHE / f"{name}.{os.getpid()}"
    draft.write_bytes(data)
    draft.replace(CACHE / name)


def _fetched(name: str, sha256: str, *command: str) -> bytes:
    cached = CACHE / sha256
    if cached.exists() and hashlib.sha256(data := cached.read_bytes()).hexdigest() == sha256:
        return data
    with tempfile.TemporaryDirectory() as folder:
        run(*command, folder=folder)
        (file,) = Path(folder).iterdir()
        data = file.read_bytes()
    if (found := hashlib.sha256(data).hexdigest()) != sha256:
        sys.exit(f"{name} has the SHA-256 {found}, and not the one in pins.toml")
    keep(sha256, data)
    return data


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def wheel(name: str) -> Files:
    pin = PINS["pip"][name]
    download = sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"
    target = f"--platform={PINS['platform']}", f"--python-version={PINS['python']}"
    return unzipped(_fetched(name, pin["sha256"], *download, *target, f"{name}=={pin['version']}"))


def npm_package(name: str) -> Files:
    pin = PINS["npm"][name]
    data = _fetched(name, pin["sha256"], "npm", "pack", f"{name}@{pin['version']}")
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
