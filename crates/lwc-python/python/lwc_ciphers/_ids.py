"""IDs of any range."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Words, whole_number, words


class Ids:
    """A keyed permutation of 0 to n - 1, for any n from 256 up. Each tweak gives an unrelated one.

    It takes a number, or an array of them if n is at most 2**64. The values are those of `Ids` in Rust.
    """

    def __init__(
        self,
        key: bytes,
        n: int,
        tweak: bytes = b"",
        *,
        cipher: str = "speck128/128",
        order: str | None = None,
    ) -> None:
        self._n = whole_number("n", n, most=2**128 - 1)
        self._ids = _native.Ids(cipher, order, key, self._n, tweak)

    @overload
    def encrypt(self, values: int) -> int: ...
    @overload
    def encrypt(self, values: NDArray[Any] | list[int]) -> Words: ...
    def encrypt(self, values: ArrayLike) -> int | Words:
        """The image of each value."""
        return self._permute(False, values)

    @overload
    def decrypt(self, values: int) -> int: ...
    @overload
    def decrypt(self, values: NDArray[Any] | list[int]) -> Words: ...
    def decrypt(self, values: ArrayLike) -> int | Words:
        """The values that have these images."""
        return self._permute(True, values)

    def _permute(self, decrypts: bool, values: ArrayLike) -> int | Words:
        if isinstance(values, int | np.integer):
            return self._ids.one(decrypts, whole_number("the value", values, most=self._n - 1))
        if self._n > 2**64:
            raise ValueError("an array cannot hold this range: pass one number at a time")
        array = words("values", values, 64, np.uint64, None).copy()
        self._ids.many(decrypts, array)
        return array
