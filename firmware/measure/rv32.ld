/* QEMU's virt, which starts at the bottom of its RAM. */
ENTRY(reset)
SECTIONS {
    .text 0x80000000 : { KEEP(*(.reset)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) }
    /DISCARD/ : { *(.eh_frame) }
}
