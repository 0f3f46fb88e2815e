"""Compiles the engine. Without a C compiler the same files are installed and run interpreted."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

ENGINE = Path("src/kuwinda/engine")
CORES = os.cpu_count() or 1


def extensions() -> list[Extension]:
    # A module is compiled if a .pxd file declares its C types. `primitives` is only ever inlined.
    modules = sorted(path for path in ENGINE.rglob("*.pxd") if path.stem != "primitives")
    translated = cythonize(
        [
            Extension(
                ".".join(module.with_suffix("").parts[1:]),
                [module.with_suffix(".py").as_posix()],
                extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0"],
            )
            for module in modules
        ],
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
        nthreads=CORES,
    )
    for extension in translated:
        extension.optional = True  # cythonize does not carry this flag over
    return translated


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=extensions(), options={"build_ext": {"parallel": CORES}})
