#include "semihosting.h"

#include <stdint.h>
#include <string.h>

enum {
    OPEN = 0x01,
    CLOSE = 0x02,
    LOG = 0x04,
    WRITE = 0x05,
    READ = 0x06,
    RENAME = 0x0f,
    EXIT = 0x18
};
enum { FOR_READING = 1, FOR_WRITING = 5 };
enum { EXIT_FAILED = 0x20023, EXIT_SUCCEEDED = 0x20026 };

static uintptr_t call(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

#define CALL(operation, ...) call(operation, (uintptr_t)(uintptr_t[]){__VA_ARGS__})

static bool transfer(const char *path, uintptr_t operation, uintptr_t bytes, size_t len) {
    uintptr_t mode = operation == READ ? FOR_READING : FOR_WRITING;
    uintptr_t file = CALL(OPEN, (uintptr_t)path, mode, strlen(path));
    if (file == UINTPTR_MAX) return false;
    uintptr_t left_over = CALL(operation, file, bytes, len);
    return CALL(CLOSE, file) == 0 && left_over == 0;
}

bool host_read(const char *path, void *bytes, size_t len) {
    return transfer(path, READ, (uintptr_t)bytes, len);
}

bool host_write(const char *path, const void *bytes, size_t len) {
    return transfer(path, WRITE, (uintptr_t)bytes, len);
}

bool host_rename(const char *from, const char *to) {
    return CALL(RENAME, (uintptr_t)from, strlen(from), (uintptr_t)to, strlen(to)) == 0;
}

void host_log(const char *text) {
    call(LOG, (uintptr_t)text);
}

void host_exit(bool succeeded) {
    for (;;) call(EXIT, succeeded ? EXIT_SUCCEEDED : EXIT_FAILED);
}
