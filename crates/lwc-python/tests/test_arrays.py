"""Encrypting, decrypting and round keys, against the model."""

import os
from pathlib import Path

import numpy as np
import pytest
from model import Model, random_keys, random_words
from numpy.testing import assert_array_equal

from lwc_ciphers import AutoND, Cipher, variants

ONE_OF_EACH = ["speck32/64", "speck96/144", "simon48/72", "simon128/128", "simeck64/128", "twine80"]


def test_the_papers_vectors() -> None:
    for name, key, plain, secret in [
        ("speck32/64", [0x1918, 0x1110, 0x0908, 0x0100], [0x6574, 0x694C], [0xA868, 0x42F2]),
        ("simon48/72", [0x121110, 0x0A0908, 0x020100], [0x612067, 0x6E696C], [0xDAE5AC, 0x292CAC]),
        (
            "TWINE-80",
            [0x0011, 0x2233, 0x4455, 0x6677, 0x8899],
            [0x01234567, 0x89ABCDEF],
            [0x7C1F0F80, 0xB1DF9C28],
        ),
    ]:
        assert Cipher(name).encrypt(plain, key).tolist() == secret


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("name", variants())
def test_every_variant_matches_the_model(name: str) -> None:
    for cipher in (Cipher(name), Cipher(name, 5)):
        blocks, keys, model = random_words(cipher, 140, 2), random_keys(cipher, 140), Model(cipher)
        expected = model.encrypt(blocks, keys)
        assert_array_equal(cipher.encrypt(blocks, keys), expected.astype(cipher.dtype), strict=True)
        assert_array_equal(cipher.decrypt(expected, keys), blocks)
        assert_array_equal(cipher.round_keys(keys), np.stack(model.round_keys(keys), axis=-1))


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("name", ONE_OF_EACH[:-1])
def test_every_rotation_amount_matches_the_model(name: str) -> None:
    usual = Cipher(name)
    for by in range(usual.word_bits):
        amounts = [by, (7 * by + 3) % usual.word_bits, (usual.word_bits - by) % 9][: len(usual.rotations)]
        cipher = Cipher(name, 7, amounts)
        blocks, keys = random_words(cipher, 9, 2), random_keys(cipher, 9)
        assert_array_equal(cipher.encrypt(blocks, keys), Model(cipher).encrypt(blocks, keys))
        assert_array_equal(cipher.decrypt(cipher.encrypt(blocks, keys), keys), blocks)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_ranges_of_rounds_compose(name: str) -> None:
    cipher = Cipher(name, 9)
    blocks, keys = random_words(cipher, 20, 2), random_keys(cipher, 20)
    whole = cipher.encrypt(blocks, keys)
    for cut in range(10):
        middle, later = cipher.encrypt(blocks, keys, stop=cut), cipher.round_keys(keys, start=cut)
        assert_array_equal(cipher.encrypt(middle, keys, start=cut), whole)
        assert_array_equal(cipher.encrypt(middle, round_keys=later, start=cut), whole)
        assert_array_equal(cipher.decrypt(whole, round_keys=later, start=cut), middle)
        assert_array_equal(cipher.decrypt(middle, keys, stop=cut), blocks)


@pytest.mark.parametrize(
    ("block_shape", "key_shape"),
    [
        ((), ()),
        ((300,), ()),
        ((), (300,)),
        ((3, 1), (200,)),
        ((200,), (3, 1)),
        ((5, 1, 7), (4, 1)),
        ((2, 1), (2, 130)),
        ((0,), ()),
        ((3, 1), (0,)),
        ((140_000,), (2, 1)),
        ((2, 1), (140_000,)),
    ],
)
def test_blocks_and_keys_broadcast(block_shape: tuple[int, ...], key_shape: tuple[int, ...]) -> None:
    cipher = Cipher("speck32/64", 3)
    blocks, keys = random_words(cipher, *block_shape, 2), random_keys(cipher, *key_shape)
    expected = Model(cipher).encrypt(blocks, keys).astype(np.uint16)
    assert_array_equal(cipher.encrypt(blocks, keys), expected, strict=True)
    assert_array_equal(cipher.encrypt(blocks, round_keys=cipher.round_keys(keys)), expected, strict=True)


def test_guessing_a_last_round_key_finds_it() -> None:
    cipher, key = Cipher("speck32/64", 4), [1, 2, 3, 4]
    blocks = random_words(cipher, 3, 2)
    guesses = np.arange(2**16).reshape(-1, 1, 1)
    peeled = cipher.decrypt(cipher.encrypt(blocks, key), round_keys=guesses, start=3)
    is_right = (peeled == cipher.encrypt(blocks, key, stop=3)).all(axis=(1, 2))
    assert np.flatnonzero(is_right).tolist() == [cipher.round_keys(key)[3]]


@pytest.mark.parametrize("name", [*ONE_OF_EACH, "twine128"])
def test_the_autond_adapter_takes_and_gives_bits(name: str) -> None:
    cipher, adapter = Cipher(name, 6), AutoND(name)
    blocks, keys = random_words(cipher, 11, 2), random_keys(cipher, 11)

    def bits(words: np.ndarray, size: int) -> np.ndarray:
        return np.array([[int(bit) for word in row for bit in f"{word:0{size}b}"] for row in words], np.uint8)

    p, k = bits(blocks, cipher.word_bits), bits(keys, cipher.key_word_bits)
    assert (adapter.plain_bits, adapter.key_bits) == (p.shape[1], k.shape[1])
    expected = bits(Model(cipher).encrypt(blocks, keys), cipher.word_bits)
    assert_array_equal(adapter.encrypt(np.asfortranarray(p), k.astype(bool), 6), expected, strict=True)
    with pytest.raises(ValueError, match="0x2 in p"):
        adapter.encrypt(2 * p, k, 6)


@pytest.mark.skipif("LWC_FIELD_VECTORS" not in os.environ, reason="needs a folder of vectors in LWC_FIELD_VECTORS")
def test_the_reduced_round_rows_of_other_programs() -> None:
    lines = (Path(os.environ["LWC_FIELD_VECTORS"]) / "vectors.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if "\tecb_r" in line and not line.startswith("#")]
    assert rows
    for name, mode, _, key, _, plain, secret, *_ in rows:
        cipher = Cipher(name, int(mode.removeprefix("ecb_r")))
        keys, *blocks = (np.frombuffer(bytes.fromhex(digits), ">u2") for digits in (key, plain, secret))
        assert_array_equal(cipher.encrypt(blocks[0].reshape(-1, 2), keys).ravel(), blocks[1])
