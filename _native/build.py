"""The `build_ext` command: each folder here is one cffi extension, declared by its `api.h`."""

import re
from pathlib import Path

from cffi import FFI
from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError


class BuildWithCffi(build_ext):
    def build_extension(self, ext: Extension) -> None:
        folder = Path(ext.sources[0]).parent
        ext.sources = [self._emit_glue(ext.name, folder), *sorted(map(str, folder.glob("*.c")))]
        ext.include_dirs = [str(folder)]
        ext.depends = sorted(map(str, folder.glob("*.h")))
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = ["/std:c11"]
        else:
            ext.extra_compile_args = ["-std=c11", "-O3", "-fvisibility=hidden"]
        try:
            super().build_extension(ext)
        except (CCompilerError, ExecError, PlatformError) as error:
            raise PlatformError(
                "building structominer needs a C compiler and the Python headers "
                "(Debian: apt install gcc python3-dev; macOS: xcode-select --install; "
                f"Windows: the Visual C++ Build Tools). The compiler step said: {error}"
            ) from error

    def _emit_glue(self, module: str, folder: Path) -> str:
        header = (folder / "api.h").read_text(encoding="utf-8")
        ffi = FFI()
        ffi.cdef(re.sub(r"(?m)^#.*$", "", header))
        ffi.set_source(module, '#include "api.h"')
        glue = Path(self.build_temp, f"{folder.name}_glue.c")
        glue.parent.mkdir(parents=True, exist_ok=True)
        ffi.emit_c_code(str(glue))
        return str(glue)
