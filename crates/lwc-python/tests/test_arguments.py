"""Any layout of an array gives the same result, and bad input gets an error that names it."""

import pickle

import numpy as np
import pytest
from model import random_keys, random_words
from numpy.testing import assert_array_equal

from lwc_ciphers import Cipher

SPECK = Cipher("speck48/96", 6)
KEY = [1, 2, 3, 4]


def layouts(array: np.ndarray) -> list[object]:
    read_only = array.copy()
    read_only.flags.writeable = False
    unaligned = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    return [
        read_only,
        unaligned,
        array.astype(">u4"),
        array.astype(np.int64),
        array.astype(object),
        array.tolist(),
        np.asfortranarray(array),
        np.repeat(array, 2, axis=0)[::2],
        array[::-1].copy()[::-1],
    ]


def test_every_layout_gives_the_same_result() -> None:
    blocks, keys = random_words(SPECK, 70, 2), random_keys(SPECK, 70)
    expected, before = SPECK.encrypt(blocks, keys), blocks.copy()
    for other_blocks, other_keys in zip(layouts(blocks), layouts(keys), strict=True):
        assert_array_equal(SPECK.encrypt(other_blocks, other_keys), expected, strict=True)
    assert_array_equal(blocks, before)
    assert SPECK.encrypt(np.empty((0, 2)), KEY).shape == (0, 2)
    assert SPECK.round_keys(np.empty((0, 4), np.uint8)).shape == (0, 6)


def test_a_list_of_large_numbers_keeps_every_bit() -> None:
    cipher, block = Cipher("speck128/128"), [2**64 - 1, np.int64(1)]
    assert cipher.decrypt(cipher.encrypt(block, [2**63 + 1, 0]), [2**63 + 1, 0]).tolist() == block


@pytest.mark.parametrize(
    ("blocks", "keys", "error", "message"),
    [
        ([1.0, 2.0], KEY, TypeError, "blocks must be integers, not of dtype float64"),
        (np.ones(2, bool), KEY, TypeError, "dtype bool"),
        ([1, 2], "abcd", TypeError, "keys must be integers"),
        ([1, 2], None, TypeError, "either keys or round_keys"),
        ([1, 2, 3], KEY, ValueError, r"blocks must have the shape \(..., 2\), not \(3,\)"),
        ([1, 2], 5, ValueError, r"keys must have the shape \(..., 4\), not \(\)"),
        ([[1, 2]] * 3, [KEY] * 2, ValueError, "do not broadcast"),
        (np.array([1, 2**24], np.uint32), KEY, ValueError, "0x1000000 in blocks is not a word of 24 bits"),
        ([1, 2], [1, 2, 3, -4], ValueError, "-0x4 in keys"),
        ([1, 2**70], KEY, ValueError, "in blocks is not a word"),
    ],
)
def test_bad_arrays_are_named(blocks: object, keys: object, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        SPECK.encrypt(blocks, keys)


def test_bad_numbers_are_named() -> None:
    for call, message in [
        (lambda: Cipher("speck32"), "Speck32/64, Speck48/72"),
        (lambda: Cipher("speck32/64", 23), "0 to 22"),
        (lambda: Cipher("speck32/64", -1), "rounds must be from 0"),
        (lambda: Cipher("speck32/64", rotations=(16, 2)), "2 rotation amounts, each from 0 to 15"),
        (lambda: Cipher("simon32/64", rotations=(1, 8)), "3 rotation amounts"),
        (lambda: Cipher("twine80", rotations=(1, 8)), "no rotations"),
        (lambda: Cipher("twine80").encrypt([1, 2], [2**16] * 5), "a word of 16 bits"),
        (lambda: SPECK.encrypt([1, 2], KEY, stop=7), "stop must be from 0 to 6"),
        (lambda: SPECK.decrypt([1, 2], round_keys=[1]), r"rounds 0 to 5 must have the shape \(..., 6\)"),
        (lambda: SPECK.training_data(5, 0x40), "two words"),
        (lambda: SPECK.training_data(5, (0x40, 0), seed=-1), "seed must be"),
        (lambda: SPECK.differential((1, 0), (1, 0), 0), "pairs must be from 1"),
        (lambda: SPECK.differential((1, 0), (1, 0), 9, confidence=95), "between 0 and 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    with pytest.raises(TypeError, match="n must be an integer, not float"):
        SPECK.training_data(1e7, (0x40, 0))
    with pytest.raises(AttributeError, match="rounds cannot be changed"):
        SPECK.rounds = 7


def test_a_request_that_is_too_large_raises_memory_error() -> None:
    for n in (10**15, 10**30):
        with pytest.raises(MemoryError):
            SPECK.training_data(n, (0x40, 0))
    with pytest.raises(MemoryError):
        SPECK.encrypt(np.zeros((10**7, 1, 2), np.uint16), np.zeros((10**7, 4), np.uint16))


def test_names_are_read_in_any_spelling_and_a_cipher_pickles() -> None:
    cipher = pickle.loads(pickle.dumps(Cipher("SPECK48_96", 6, (5, 1))))
    assert repr(cipher) == repr(Cipher("speck48-96", 6, [5, 1])) == "Cipher('Speck48/96', rounds=6, rotations=(5, 1))"
