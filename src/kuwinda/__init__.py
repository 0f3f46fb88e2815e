"""Hunt-and-Kill mazes for print, games and research."""

import lazy_loader

__version__ = "1.5.0"

# `__init__.pyi` lists the public names. Each is loaded on first use, so that the command starts
# quickly and can catch an early Ctrl-C.
__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)
# `import *` and `help` must not load `env`, which needs an extra.
__all__ = [name for name in __all__ if name not in ("datasets", "env")]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
