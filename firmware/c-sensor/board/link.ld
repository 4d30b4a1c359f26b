/* A small part of QEMU's mps2-an385. Put your chip's figures here. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 64K
    RAM   : ORIGIN = 0x20000000, LENGTH = 8K
}

ENTRY(reset)
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
    .text : { LONG(stack_top) KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > FLASH
    .data : ALIGN(4) { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(4); stack_bottom = .; } > RAM
    data_image = LOADADDR(.data);

    /* Nothing unwinds. */
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
