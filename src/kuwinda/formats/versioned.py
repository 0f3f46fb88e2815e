"""Opens our JSON files, which all begin by naming their format and version."""

import json
from typing import Any

from ..errors import KuwindaError
from ..messages import quoted
from ..system.files import decode


def read_versioned(name: str, data: bytes, format: str, newest: int) -> dict[str, Any]:
    try:
        file = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise KuwindaError(
            "{file} is damaged or is not JSON: {reason}", file=name, reason=str(error)
        ) from None
    if not isinstance(file, dict) or file.get("format") != format:
        raise KuwindaError(
            '{file} is damaged or is not ours: it lacks "format": "{format}"',
            file=name,
            format=format,
        )
    version = file.get("version")
    if type(version) is not int or version < 1:
        raise KuwindaError(
            "{file} is damaged: its version is {version}", file=name, version=quoted(version)
        )
    if version > newest:
        raise KuwindaError(
            "{file} is from a newer version of Kuwinda (format {version}, and this one reads "
            "up to {newest}); upgrade to open it",
            file=name,
            version=version,
            newest=newest,
        )
    return file
