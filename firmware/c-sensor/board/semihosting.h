// The host's files and console, which QEMU lends through Arm's semihosting.

#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stdbool.h>
#include <stddef.h>

#define HOST_STDOUT ":tt"

// Each of these returns whether it did all that was asked.
bool host_read(const char *path, void *bytes, size_t len);
bool host_write(const char *path, const void *bytes, size_t len);
bool host_rename(const char *from, const char *to);

// Writes to standard error.
void host_log(const char *text);

_Noreturn void host_exit(bool succeeded);

#endif
