// Takes a Cortex-M from reset to `main`, and afterwards reports the most RAM that was in use.

#include "board.h"
#include "semihosting.h"

// The linker script defines these.
extern uint32_t data_image[], data_start[], data_end[], stack_bottom[], stack_top[];

int main(void);
void reset(void);

static const uint32_t PAINT = 0xcccccccc;

static size_t words_between(const uint32_t *low, const uint32_t *high) {
    return ((uintptr_t)high - (uintptr_t)low) / sizeof *low;
}

// The statics, and the stack at its deepest, which is where the paint ends.
static void report_peak_ram(void) {
    const volatile uint32_t *stack = stack_bottom;
    size_t untouched = 0;
    while (stack[untouched] == PAINT) untouched++;
    size_t bytes = (words_between(data_start, stack_top) - untouched) * sizeof *stack;

    char digits[11] = {0}, *first = &digits[10];
    for (; bytes > 0; bytes /= 10) *--first = (char)('0' + bytes % 10);
    host_log("peak RAM: ");
    host_log(first);
    host_log(" bytes\n");
}

void reset(void) {
#ifdef __ARM_FP
    // The floating-point unit is off until CPACR allows it.
    *(volatile uint32_t *)0xe000ed88 |= 0xfu << 20;
    __asm__ volatile("dsb; isb");
#endif
    uint32_t *stack_pointer;
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer));
    size_t data = words_between(data_start, data_end);
    size_t statics = words_between(data_start, stack_bottom);
    size_t unused = words_between(data_start, stack_pointer);
    // It is volatile, or the compiler might call `memset`, whose frame would be painted over.
    volatile uint32_t *ram = data_start;
    for (size_t i = 0; i < unused; i++) ram[i] = i < data ? data_image[i] : i < statics ? 0 : PAINT;

    int status = main();
    report_peak_ram();
    host_exit(status == 0);
}

static void fault(void) {
    board_fail("the processor faulted");
}

// The linker script puts the stack's top in front of these.
__attribute__((section(".vectors"), used)) static void (*const VECTORS[])(void) = {reset, fault,
                                                                                   fault};
