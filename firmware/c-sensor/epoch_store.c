// The count of epochs, in a file on the host, so that it outlasts QEMU. Replace it with your flash.
//
// The file is made with the key, never here: a lost count must not pass for a new key.

#include "epoch_store.h"
#include "board/semihosting.h"

static const char SAVED[] = "epochs.bin", DRAFT[] = "epochs.new";

// The complement shows damage, even memory that is all zeros or all ones.
typedef struct {
    uint32_t count, complement;
} record;

static int load(void *context, uint32_t *epochs_started) {
    (void)context;
    record saved = {0, 0};
    if (!host_read(SAVED, &saved, sizeof saved) || saved.count != ~saved.complement) return -1;
    *epochs_started = saved.count;
    return 0;
}

// The old record stays whole until the new one is, so a sensor that stops midway keeps one.
static int save(void *context, uint32_t epochs_started) {
    (void)context;
    record next = {epochs_started, ~epochs_started};
    return host_write(DRAFT, &next, sizeof next) && host_rename(DRAFT, SAVED) ? 0 : -1;
}

const lwc_epoch_store EPOCH_STORE = {load, save, NULL};
