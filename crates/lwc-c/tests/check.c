#include "check.h"

#if __ARM_ARCH_PROFILE == 'M'
#include "board/board.h"
#include "board/semihosting.h"

void fail(const char *place, const char *cause) {
    host_log(place);
    board_fail(cause);
}
#else
#include <stdio.h>
#include <stdlib.h>

void fail(const char *place, const char *cause) {
    fprintf(stderr, "%s%s\n", place, cause);
    exit(EXIT_FAILURE);
}
#endif

void expect(const char *place, lwc_error wanted, const char *name, lwc_error got) {
    if (got != wanted || strcmp(lwc_error_name(got), name) != 0) fail(place, lwc_error_name(got));
}

const uint8_t KEY[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                       16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

static int nibble(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

size_t from_hex(const char *digits, uint8_t *bytes, size_t capacity) {
    size_t len = strlen(digits) / 2;
    CHECK(len <= capacity);
    for (size_t i = 0; i < len; i++) {
        bytes[i] = (uint8_t)(nibble(digits[2 * i]) << 4 | nibble(digits[2 * i + 1]));
    }
    return len;
}

bool is_filled(const void *bytes, size_t len, uint8_t with) {
    for (size_t i = 0; i < len; i++) {
        if (((const uint8_t *)bytes)[i] != with) return false;
    }
    return true;
}

static int load(void *context, uint32_t *epochs_started) {
    const memory *place = context;
    *epochs_started = place->epochs_started;
    return place->load_fails;
}

static int save(void *context, uint32_t epochs_started) {
    memory *place = context;
    if (place->save_fails) return -1;
    place->epochs_started = epochs_started;
    return 0;
}

lwc_epoch_store store_in(memory *place) {
    return (lwc_epoch_store){load, save, place};
}
