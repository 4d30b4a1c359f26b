// C code that needs the routines which Rust's library also carries: arithmetic that the processor
// lacks, and copying. The link must pick one of each, with the right way of passing floats.

#include "check.h"

#include <math.h>
#include <stdlib.h>

// Firmware often has its own.
size_t strlen(const char *text) {
    const volatile char *end = text;
    while (*end) end++;
    return (size_t)(end - text);
}

int main(void) {
    volatile float small = 1.5f;
    volatile double large = 6.25;
    volatile int64_t wide = -10000000000;
    CHECK(small * small / 0.75f - small == 1.5f && fmodf(small, 1) == 0.5f);
    CHECK(sqrt(large) + small == 4 && (double)wide / large == -1.6e9 && (int)(float)large == 6);
    CHECK(wide / (int64_t)large == -1666666666 && (uint64_t)-wide % 7 == 4 && atoi("21") == 21);

    uint8_t derived[16];
    OK(lwc_derive_key(KEY, sizeof derived, "sensor", NULL, 0, derived, sizeof derived));
    return 0;
}
