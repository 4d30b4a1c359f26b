"""The four ciphers in plain NumPy, as their papers state them. Every word is a uint64."""

import numpy as np
from numpy.typing import NDArray

from lwc_ciphers import Cipher

Array = NDArray[np.uint64]

SIMON_Z = [
    "11111010001001010110000111001101111101000100101011000011100110",
    "10001110111110010011000010110101000111011111001001100001011010",
    "10101111011100000011010010011000101000010001111110010110110011",
    "11011011101011000110010111100000010010001010011100110100001111",
    "11010001111001101011011000100000010111000011001010010011101111",
]
SIMON_SEQUENCES = {(16, 4): 0, (24, 3): 0, (24, 4): 1, (32, 3): 2, (32, 4): 3, (48, 2): 2, (48, 3): 3}
SIMON_SEQUENCES |= {(64, 2): 2, (64, 3): 3, (64, 4): 4}

SBOX = np.array([12, 0, 15, 10, 2, 11, 9, 5, 8, 3, 13, 7, 1, 14, 6, 4], np.uint64)
SHUFFLE = [5, 0, 1, 4, 7, 12, 3, 8, 13, 6, 9, 2, 15, 10, 11, 14]


def nibbles(words: list[Array], bits: int) -> list[Array]:
    return [word >> np.uint64(shift) & np.uint64(15) for word in words for shift in range(bits - 4, -1, -4)]


def from_nibbles(eight: list[Array]) -> Array:
    return sum((nibble << np.uint64(28 - 4 * i) for i, nibble in enumerate(eight)), np.uint64(0))


class Model:
    """It takes only the sizes and the rotation amounts from `cipher`."""

    def __init__(self, cipher: Cipher) -> None:
        self.cipher, self.bits = cipher, cipher.word_bits
        self.family = cipher.name.rstrip("0123456789/")
        self.mask = np.uint64(2**self.bits - 1)

    def rol(self, word: Array, by: int) -> Array:
        by %= self.bits
        return (word << np.uint64(by) | word >> np.uint64(self.bits - by)) & self.mask if by else word

    def round(self, x: Array, y: Array, key: Array, is_last: bool = False) -> tuple[Array, Array]:
        if self.family == "Speck":
            alpha, beta = self.cipher.rotations
            x = (np.add(self.rol(x, -alpha), y) & self.mask) ^ key
            return x, self.rol(y, beta) ^ x
        if self.family != "Twine":
            a, b, c = self.cipher.rotations
            return y ^ (self.rol(x, a) & self.rol(x, b)) ^ self.rol(x, c) ^ key, x
        state = nibbles([x, y], 32)
        for j, nibble in enumerate(nibbles([key], 32)):
            state[2 * j + 1] = state[2 * j + 1] ^ SBOX[state[2 * j] ^ nibble]
        if not is_last:
            state = [state[SHUFFLE.index(h)] for h in range(16)]
        return from_nibbles(state[:8]), from_nibbles(state[8:])

    def round_keys(self, keys: NDArray[np.unsignedinteger]) -> list[Array]:
        printed = list(np.moveaxis(keys.astype(np.uint64), -1, 0))
        schedule = getattr(self, f"{self.family.lower()}_keys")
        return schedule(printed if self.family == "Twine" else printed[::-1])[: self.cipher.rounds]

    def speck_keys(self, key: list[Array]) -> list[Array]:
        keys, others = key[:1], key[1:]
        for i in range(self.cipher.rounds):
            other, following = self.round(others[i], keys[i], np.uint64(i))
            others, keys = [*others, other], [*keys, following]
        return keys

    def simon_keys(self, keys: list[Array]) -> list[Array]:
        m = len(keys)
        z = SIMON_Z[SIMON_SEQUENCES[self.bits, m]]
        for i in range(self.cipher.rounds):
            mixed = self.rol(keys[-1], -3) ^ (keys[i + 1] if m == 4 else np.uint64(0))
            keys = [*keys, keys[i] ^ self.mask ^ mixed ^ self.rol(mixed, -1) ^ np.uint64(3 ^ int(z[i % 62]))]
        return keys

    def simeck_keys(self, keys: list[Array]) -> list[Array]:
        length, tap = (6, 1) if self.bits == 32 else (5, 2)
        sequence = [1] * length
        for i in range(self.cipher.rounds):
            sequence.append(sequence[i] ^ sequence[i + tap])
            keys = [*keys, self.round(keys[i + 1], keys[i], self.mask ^ np.uint64(3 ^ sequence[i]))[0]]
        return keys

    def twine_keys(self, key: list[Array]) -> list[Array]:
        state, constant, keys = nibbles(key, self.cipher.key_word_bits), 1, []
        taken = [1, 3, 4, 6, 13, 14, 15, 16] if len(state) == 20 else [2, 3, 12, 15, 17, 18, 28, 31]
        for _ in range(self.cipher.rounds):
            keys.append(from_nibbles([state[i] for i in taken]))
            for target, source in [(1, 0), (4, 16), (23, 30)][: 2 if len(state) == 20 else 3]:
                state[target] = state[target] ^ SBOX[state[source]]
            state[7], state[19] = state[7] ^ np.uint64(constant >> 3), state[19] ^ np.uint64(constant & 7)
            state = state[4:] + state[1:4] + state[:1]
            constant = constant << 1 ^ (0b1000011 if constant & 32 else 0)
        return keys

    def encrypt(self, blocks: NDArray[np.unsignedinteger], keys: NDArray[np.unsignedinteger]) -> Array:
        x, y = np.moveaxis(blocks.astype(np.uint64), -1, 0)
        for i, key in enumerate(self.round_keys(keys)):
            x, y = self.round(x, y, key, i == self.cipher.rounds - 1)
        return np.stack(np.broadcast_arrays(x, y), axis=-1)


def random_words(cipher: Cipher, *shape: int) -> NDArray[np.unsignedinteger]:
    return np.random.default_rng(shape).integers(2**cipher.word_bits, size=shape, dtype=cipher.dtype)


def random_keys(cipher: Cipher, *shape: int) -> NDArray[np.unsignedinteger]:
    return cipher.random_keys(int(np.prod(shape)), seed=7).reshape(*shape, cipher.key_words)
