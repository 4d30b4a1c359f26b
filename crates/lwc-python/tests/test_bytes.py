"""The modes, the link and IDs. The frozen values are those of the manual and of the Rust tests."""

import os
from pathlib import Path

import numpy as np
import pytest

from lwc_ciphers import Ids, Mode, Opener, Refused, Sealer

KEY = bytes(range(16))


def test_modes_give_the_frozen_bytes() -> None:
    assert Mode("speck32/64", "ecb", bytes.fromhex("1918111009080100"), order="be").encrypt(b"etiL").hex() == "a86842f2"
    xts = Mode("speck128/128", "XTS", bytes(range(32)), order="be")
    assert xts.encrypt(bytes(17), bytes(16)).hex() == "b3db9bc3ad8e25fc18e96ae4d3eb3053c2"
    ocb, nonce = Mode("speck128/128", "ocb", KEY), bytes(range(0xF0, 0xFC))
    sealed = ocb.encrypt(bytearray(b"21.5 C, 40% humidity"), nonce, b"sensor 7")
    assert sealed.hex() == "b1a0f8b59b1416d7cf1606625f108130eb36a4721e3a29263d2c0f328d2a584c05cd146d"
    assert ocb.decrypt(sealed, nonce, b"sensor 7") == b"21.5 C, 40% humidity"
    for packet in (sealed, sealed[:5]):
        with pytest.raises(Refused):
            ocb.decrypt(packet, nonce, b"sensor 8")


def test_a_mode_names_what_does_not_fit() -> None:
    for call, message in [
        (lambda: Mode("speck64/128", "ctr", KEY), "ctr-be, ctr-le"),
        (lambda: Mode("speck64/128", "cbc", KEY[1:]), "the key must have 16 bytes, not 15"),
        (lambda: Mode("speck64/128", "cbc", KEY).encrypt(bytes(8)), "the IV must have 8 bytes, not 0"),
        (lambda: Mode("speck64/128", "ecb", KEY).encrypt(bytes(9)), "whole blocks"),
        (lambda: Mode("speck64/128", "ofb", KEY).encrypt(b"", bytes(8), b"header"), "no associated data"),
        (lambda: Mode("speck64/128", "eax", KEY, tag_size=9), "4 to 8 bytes"),
        (lambda: Mode("speck32/64", "ctr-le", KEY[:8]).encrypt(bytes(20_000), bytes(4)), "data_limit=False"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    unlimited = Mode("speck32/64", "ctr-le", KEY[:8], data_limit=False)
    assert unlimited.decrypt(unlimited.encrypt(bytes(20_000), bytes(4)), bytes(4)) == bytes(20_000)


@pytest.mark.parametrize(
    ("key", "end", "options", "packet"),
    [
        (
            bytes(range(32)),
            "gateway",
            {"cipher": "speck128/256", "tag_size": 8},
            "1100000100000002500f5c33420d5c4a35e8813fd871",
        ),
        (KEY, "device", {"mode": "eax"}, "100000010000000215804915b630bdafcd001b2f80bd1df07468d41af840"),
        (KEY[:12], "device", {"cipher": "speck64/96", "tag_size": 4}, "10000001000000025fd5bd486e8fae4e5d81"),
    ],
)
def test_a_link_gives_the_formats_vectors(key: bytes, end: str, options: dict, packet: str, tmp_path: Path) -> None:
    Sealer(key, end, tmp_path / "epoch", new_key=True, **options).seal(b"in epoch 0")
    sealer = Sealer(key, end, tmp_path / "epoch", **options)
    assert [sealer.seal(b"21.5 C") for _ in range(3)][2].hex() == packet

    other_end = "device" if end == "gateway" else "gateway"
    opener = Opener(key, other_end, None, **options)
    assert opener.open(bytes.fromhex(packet)) == b"21.5 C"
    with pytest.raises(Refused, match="opened before"):
        Opener(key, other_end, opener.window, **options).open(bytes.fromhex(packet))


def test_a_sealer_needs_its_file(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="epoch"):
        Sealer(KEY, "device", tmp_path / "epoch")
    with pytest.raises(ValueError, match="one block or half a block"):
        Sealer(KEY, "device", tmp_path / "epoch", new_key=True, tag_size=5)
    Sealer(KEY, "device", tmp_path / "epoch", new_key=True)
    with pytest.raises(FileExistsError):
        Sealer(KEY, "device", tmp_path / "epoch", new_key=True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_cannot_repeat_its_parents_nonces(tmp_path: Path) -> None:
    sealer = Sealer(KEY, "device", tmp_path / "epoch", new_key=True)
    sealer.seal(b"")
    if (child := os.fork()) == 0:
        try:
            sealer.seal(b"")
        except ValueError:
            os._exit(0)
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0


def test_ids_give_the_frozen_values() -> None:
    ids = Ids(KEY, 10**10, b"invoices")
    assert (ids.encrypt(1001), ids.decrypt(8_267_959_190)) == (8_267_959_190, 1001)
    assert Ids(KEY, 2**128 - 1, b"invoices").encrypt(1001) == 34_084_399_225_764_890_670_823_784_328_421_667_281
    rows = np.arange(5000, dtype=np.uint64).reshape(50, 100)
    assert ids.encrypt(rows)[10, 1] == 8_267_959_190
    assert ids.decrypt(ids.encrypt(rows.T)).tolist() == rows.T.tolist()
    for values in (10**10, -1, [1, 10**10]):
        with pytest.raises(ValueError, match="9999999999"):
            ids.encrypt(values)
