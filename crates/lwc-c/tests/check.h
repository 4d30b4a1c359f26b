// What the tests share. They run on the host, and on a Cortex-M with the C sensor's board.

#ifndef CHECK_H
#define CHECK_H

#include "lwc.h"

#include <stdbool.h>
#include <string.h>

_Noreturn void fail(const char *place, const char *cause);

#define TEXT(token) #token
#define PLACE(line) __FILE__ ":" TEXT(line) ": "
#define CHECK(claim) ((claim) ? (void)0 : fail(PLACE(__LINE__), #claim))

// It compares names, so that it tests `lwc_error_name` too.
#define EXPECT(code, call) expect(PLACE(__LINE__), code, #code, call)
void expect(const char *place, lwc_error wanted, const char *name, lwc_error got);

#define OK(call) EXPECT(LWC_OK, call)

// The key of the format pages' vectors: 00 01 02 and so on.
extern const uint8_t KEY[LWC_MAX_KEY_BYTES];

// Returns how many bytes it wrote.
size_t from_hex(const char *digits, uint8_t *bytes, size_t capacity);

bool is_filled(const void *bytes, size_t len, uint8_t with);

// An epoch store in RAM, which can be told to fail.
typedef struct {
    uint32_t epochs_started;
    bool load_fails, save_fails;
} memory;

lwc_epoch_store store_in(memory *place);

#endif
