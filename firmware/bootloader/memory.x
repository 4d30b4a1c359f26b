/* A small part of QEMU's mps2-an385. Put your chip's figures here. */
MEMORY {
    FLASH  : ORIGIN = 0x00000000, LENGTH = 32K
    UPDATE : ORIGIN = 0x00008000, LENGTH = 480K
    RAM    : ORIGIN = 0x20000000, LENGTH = 4K
}

_update_start = ORIGIN(UPDATE);
_update_end = ORIGIN(UPDATE) + LENGTH(UPDATE);
