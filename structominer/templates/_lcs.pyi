from typing import Any

ffi: Any

class lib:
    @staticmethod
    def lcs_align(
        a: Any, a_length: int, b: Any, b_length: int, shortest: int, kept: Any, /
    ) -> int: ...
