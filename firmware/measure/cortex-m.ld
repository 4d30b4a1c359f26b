/* QEMU's mps2-an385 and microbit. The program has no mutable statics, so it needs no start-up code. */
ENTRY(reset)
SECTIONS {
    .text 0 : { LONG(0x20004000) LONG(reset) *(.text .text.* .rodata .rodata.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
