"""A cipher on arrays of bits, as AutoND takes one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Words, words
from ._cipher import Cipher


class AutoND:
    """It has what AutoND asks of a cipher's module: `plain_bits`, `key_bits`, `word_size` and `encrypt`."""

    def __init__(self, name: str, rotations: Sequence[int] | None = None) -> None:
        self._full = Cipher(name, rotations=rotations)
        self.word_size: int = self._full.word_bits
        self.plain_bits: int = 2 * self._full.word_bits
        self.key_bits: int = self._full.key_words * self._full.key_word_bits

    def encrypt(self, p: ArrayLike, k: ArrayLike, r: int) -> NDArray[np.uint8]:
        """The plaintexts `p` after `r` rounds under the keys `k`. All are rows of bits, with the top bit first."""
        cipher = Cipher(self._full.name, r, self._full.rotations)
        blocks = self._to_words("p", p, 2, cipher.word_bits)
        keys = self._to_words("k", k, cipher.key_words, cipher.key_word_bits)
        output = cipher.encrypt(blocks, keys)
        size = cipher.dtype.itemsize
        digits = output.byteswap() if np.little_endian else output
        used = digits.view(np.uint8).reshape(-1, size)[:, size - cipher.word_bits // 8 :]
        return np.unpackbits(used.ravel()).reshape(*output.shape[:-1], self.plain_bits)

    def _to_words(self, name: str, value: ArrayLike, count: int, bits: int) -> Words:
        array = np.asarray(value)
        array = words(name, array.view(np.uint8) if array.dtype == bool else array, 1, np.uint8, count * bits)
        size = self._full.dtype.itemsize
        # Packing all the bits as one row is many times faster than packing each row.
        digits = np.packbits(array.ravel()).reshape(-1, bits // 8)
        if bits < 8 * size:
            digits = np.pad(digits, ((0, 0), (size - bits // 8, 0)))
        return digits.view(f">u{size}").reshape(*array.shape[:-1], count)
