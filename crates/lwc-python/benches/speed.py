"""Times the package beside NumPy, on Speck32/64 with eight rounds.

python crates/lwc-python/benches/speed.py [--deep-speck FOLDER] [--threads N]
"""

import argparse
import importlib
import sys
import timeit
from collections.abc import Callable
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from lwc_ciphers import Cipher, backend

ROUNDS = 8
DIFFERENCE = (0x0040, 0)

# NumPy is fastest on pieces that stay in the cache.
PIECE = 1 << 15

Words = NDArray[np.uint16]
Work = Callable[[], object]


def numpy_round(x: Words, y: Words, key: Words | int) -> tuple[Words, Words]:
    x = ((x >> 7 | x << 9) + y) ^ key
    return x, (y << 2 | y >> 14) ^ x


def numpy_round_keys(keys: Words) -> list[Words]:
    """The keys' words are on the first axis, as NumPy likes them."""
    *words, last = keys
    round_keys = [last]
    for i in range(ROUNDS - 1):
        words[2 - i % 3], last = numpy_round(words[2 - i % 3], last, i)
        round_keys.append(last)
    return round_keys


def numpy_encrypt(x: Words, y: Words, round_keys: list[Words]) -> tuple[Words, Words]:
    for key in round_keys:
        x, y = numpy_round(x, y, key)
    return x, y


def tuned_training_data(n: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    generator = np.random.SFC64(1)
    rows, labels = np.empty((n, 4), ">u2"), np.empty(n, np.uint8)
    for start in range(0, n, PIECE):
        count = min(PIECE, n - start)
        words = generator.random_raw(9 * count // 4 + 1).view(np.uint16)[: 9 * count].reshape(9, count)
        x, y, other_x, other_y, is_real = *words[4:8], words[8] & 1
        unrelated, round_keys = is_real - 1, numpy_round_keys(words[:4])
        pair = [(x, y), (x ^ DIFFERENCE[0] ^ other_x & unrelated, y ^ DIFFERENCE[1] ^ other_y & unrelated)]
        for i, word in enumerate(word for block in pair for word in numpy_encrypt(*block, round_keys)):
            rows[start : start + count, i] = word
        labels[start : start + count] = is_real
    return np.unpackbits(rows.view(np.uint8).ravel()).reshape(n, 64), labels


def seconds(work: Work, n: int) -> float:
    calls = max(1, min(300, 10**6 // n))
    return min(timeit.repeat(work, number=calls, repeat=5)) / calls


def jobs(speck: Cipher, deep_speck: ModuleType | None, n: int) -> dict[str, list[Work]]:
    """Each job as lwc, NumPy and deep_speck do it. Each has its inputs ready in its own layout."""
    keys = speck.random_keys(n, 1)
    blocks, columns = keys[:, :2].copy(), keys.T.copy()
    x, y = columns[:2]
    one_key = speck.round_keys(keys[0])
    assert np.array_equal(speck.encrypt(blocks, keys).T, numpy_encrypt(x, y, numpy_round_keys(columns)))
    found: dict[str, list[Work]] = {
        "training data": [
            lambda: speck.training_data(n, DIFFERENCE, 1),
            lambda: tuned_training_data(n),
            lambda: deep_speck.make_train_data(n, ROUNDS),
        ],
        "encrypt, one key": [
            lambda: speck.encrypt(blocks, keys[0]),
            lambda: numpy_encrypt(x, y, one_key),
            lambda: deep_speck.encrypt((x, y), one_key),
        ],
        "encrypt, a key each": [
            lambda: speck.encrypt(blocks, keys),
            lambda: numpy_encrypt(x, y, numpy_round_keys(columns)),
            lambda: deep_speck.encrypt((x, y), deep_speck.expand_key(columns, ROUNDS)),
        ],
        "round keys": [
            lambda: speck.round_keys(keys),
            lambda: numpy_round_keys(columns),
            lambda: deep_speck.expand_key(columns, ROUNDS),
        ],
    }
    return {job: ways if deep_speck else ways[:2] for job, ways in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deep-speck", help="a checkout of agohr/deep_speck")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    deep_speck = None
    if options.deep_speck:
        sys.path.append(options.deep_speck)
        deep_speck = importlib.import_module("speck")
    else:
        print("skipped: deep_speck, since no --deep-speck was given")

    speck = Cipher("speck32/64", ROUNDS, threads=options.threads)
    print(f"On {backend()}, in microseconds:\n\n| job | samples | lwc | NumPy | deep_speck |\n{'| --- ' * 5}|")
    for n in (1, 1000, 10**5, 10**7):
        for job, ways in jobs(speck, deep_speck, n).items():
            ours, *peers = (1e6 * seconds(way, n) for way in ways)
            print(f"| {job} | {n} | {ours:.1f} |", *(f"{peer:.1f} ({peer / ours:.1f}x) |" for peer in peers))


if __name__ == "__main__":
    main()
