// Sealers, openers and derived keys, with good arguments and bad ones. It suits any build.

#include "check.h"

enum { UNTOUCHED = 0xa5 };

static const uint8_t MESSAGE[] = {'2', '1', '.', '5', ' ', 'C'};

static memory flash;
static lwc_epoch_store store;
static lwc_sealer sealer;
static lwc_opener opener;
static uint8_t packet[sizeof MESSAGE + LWC_MAX_OVERHEAD], *opened;
static size_t key_len, packet_len, opened_len;

static void clear_packet(void) {
    memset(packet, UNTOUCHED, sizeof packet);
    packet_len = UNTOUCHED;
}

static bool packet_is_untouched(void) {
    return is_filled(packet, sizeof packet, UNTOUCHED) && packet_len == UNTOUCHED;
}

static void start_sealer(void) {
    OK(lwc_sealer_init(&sealer, KEY, key_len, LWC_DEVICE, &store));
}

static void start_afresh(void) {
    flash = (memory){0};
    store = store_in(&flash);
    start_sealer();
    OK(lwc_opener_init_new_key(&opener, KEY, key_len, LWC_GATEWAY));
    clear_packet();
}

static lwc_error seal_with(lwc_sealer *which) {
    return lwc_seal(which, MESSAGE, sizeof MESSAGE, packet, sizeof packet, &packet_len);
}

// Opens a copy of the packet. A refusal must change nothing.
static lwc_error open_with(lwc_opener *which, size_t len) {
    uint8_t copy[sizeof packet], *message = NULL;
    size_t message_len = UNTOUCHED;
    memcpy(copy, packet, sizeof copy);
    lwc_error code = lwc_open(which, copy, len, &message, &message_len);
    if (code == LWC_OK) {
        CHECK(message_len == sizeof MESSAGE && memcmp(message, MESSAGE, message_len) == 0);
    } else {
        CHECK(memcmp(copy, packet, sizeof copy) == 0 && !message && message_len == UNTOUCHED);
    }
    return code;
}

static void empty_message_may_be_null(void) {
    OK(lwc_seal(&sealer, NULL, 0, packet, lwc_overhead(), &packet_len));
    OK(lwc_open(&opener, packet, packet_len, &opened, &opened_len));
    CHECK(packet_len == lwc_overhead() && opened_len == 0);
}

static void buffers_may_touch(void) {
    uint8_t both[1 + sizeof packet] = {7};
    OK(lwc_seal(&sealer, both, 1, both + 1, sizeof packet, &packet_len));
    EXPECT(LWC_ERROR_OVERLAP, lwc_seal(&sealer, both, 2, both + 1, sizeof packet, &packet_len));
}

static void failed_init_leaves_no_old_key(void) {
    lwc_epoch_store no_load = {NULL, store.save, NULL}, no_save = {store.load, NULL, NULL};
    EXPECT(LWC_ERROR_KEY_LENGTH, lwc_sealer_init(&sealer, KEY, key_len - 1, LWC_DEVICE, &store));
    CHECK(is_filled(&sealer, sizeof sealer, 0));
    EXPECT(LWC_ERROR_NULL, lwc_sealer_init(NULL, KEY, key_len, LWC_DEVICE, &store));
    EXPECT(LWC_ERROR_NULL, lwc_sealer_init(&sealer, NULL, key_len, LWC_DEVICE, &store));
    EXPECT(LWC_ERROR_NULL, lwc_sealer_init(&sealer, KEY, key_len, LWC_DEVICE, NULL));
    EXPECT(LWC_ERROR_NULL, lwc_sealer_init(&sealer, KEY, key_len, LWC_DEVICE, &no_load));
    EXPECT(LWC_ERROR_NULL, lwc_sealer_init(&sealer, KEY, key_len, LWC_DEVICE, &no_save));
    EXPECT(LWC_ERROR_UNKNOWN_END, lwc_sealer_init(&sealer, KEY, key_len, 0, &store));
    const uint8_t *inside = (const uint8_t *)&sealer;
    EXPECT(LWC_ERROR_OVERLAP, lwc_sealer_init(&sealer, inside, key_len, LWC_DEVICE, &store));
    EXPECT(LWC_ERROR_UNINITIALISED, seal_with(&sealer));

    EXPECT(LWC_ERROR_KEY_LENGTH, lwc_opener_init_new_key(&opener, KEY, 0, LWC_GATEWAY));
    EXPECT(LWC_ERROR_UNKNOWN_END, lwc_opener_init_new_key(&opener, KEY, key_len, 3));
    EXPECT(LWC_ERROR_BAD_WINDOW, lwc_opener_init(&opener, KEY, key_len, LWC_GATEWAY, NULL, 0));
    EXPECT(LWC_ERROR_UNINITIALISED, open_with(&opener, sizeof packet));
}

static void bad_arguments_spend_nothing(void) {
    size_t len = sizeof MESSAGE, room = len + lwc_overhead();
    EXPECT(LWC_ERROR_NULL, seal_with(NULL));
    EXPECT(LWC_ERROR_MISALIGNED, seal_with((lwc_sealer *)((uintptr_t)&sealer + 1)));
    EXPECT(LWC_ERROR_NULL, lwc_seal(&sealer, NULL, len, packet, room, &packet_len));
    EXPECT(LWC_ERROR_NULL, lwc_seal(&sealer, MESSAGE, len, NULL, room, &packet_len));
    EXPECT(LWC_ERROR_NULL, lwc_seal(&sealer, MESSAGE, len, packet, room, NULL));
    EXPECT(LWC_ERROR_BAD_LENGTH, lwc_seal(&sealer, MESSAGE, SIZE_MAX, packet, room, &packet_len));
    EXPECT(LWC_ERROR_BUFFER_TOO_SMALL,
           lwc_seal(&sealer, MESSAGE, len, packet, room - 1, &packet_len));
    EXPECT(LWC_ERROR_OVERLAP, lwc_seal(&sealer, packet, len, packet, room, &packet_len));
    EXPECT(LWC_ERROR_OVERLAP,
           lwc_seal(&sealer, MESSAGE, len, (uint8_t *)&sealer, room, &packet_len));
    CHECK(packet_is_untouched() && flash.epochs_started == 0);

    OK(seal_with(&sealer));
    EXPECT(LWC_ERROR_NULL, open_with(NULL, packet_len));
    EXPECT(LWC_ERROR_NULL, lwc_open(&opener, NULL, packet_len, &opened, &opened_len));
    EXPECT(LWC_ERROR_NULL, lwc_open(&opener, packet, packet_len, NULL, &opened_len));
    EXPECT(LWC_ERROR_NULL, lwc_open(&opener, packet, packet_len, &opened, NULL));
    OK(open_with(&opener, packet_len));
}

static void copies_do_not_work(void) {
    lwc_sealer other_sealer = sealer;
    lwc_opener other_opener = opener;
    EXPECT(LWC_ERROR_COPIED, seal_with(&other_sealer));
    CHECK(packet_is_untouched());
    OK(seal_with(&sealer));
    EXPECT(LWC_ERROR_COPIED, open_with(&other_opener, packet_len));
}

static void wiping_leaves_zeros(void) {
    OK(seal_with(&sealer));
    lwc_sealer_wipe(&sealer);
    lwc_opener_wipe(&opener);
    lwc_sealer_wipe(NULL);
    CHECK(is_filled(&sealer, sizeof sealer, 0) && is_filled(&opener, sizeof opener, 0));
    clear_packet();
    lwc_wipe(packet, 3);
    CHECK(is_filled(packet, 3, 0) && packet[3] == UNTOUCHED);
}

static void failing_store_seals_nothing(void) {
    flash = (memory){.load_fails = true};
    EXPECT(LWC_ERROR_STORE, seal_with(&sealer));
    flash = (memory){.save_fails = true};
    EXPECT(LWC_ERROR_STORE, seal_with(&sealer));
    flash = (memory){.epochs_started = 1 << 24};
    EXPECT(LWC_ERROR_EPOCHS_SPENT, seal_with(&sealer));
    CHECK(packet_is_untouched());
    flash = (memory){.epochs_started = 5};
    OK(seal_with(&sealer));
    CHECK(flash.epochs_started == 6);
}

static int careless_load(void *context, uint32_t *epochs_started) {
    (void)context, (void)epochs_started;
    EXPECT(LWC_ERROR_BUSY, seal_with(&sealer));
    return 0;
}

static void careless_store_seals_nothing(void) {
    store.load = careless_load;
    start_sealer();
    EXPECT(LWC_ERROR_EPOCHS_SPENT, seal_with(&sealer));
    CHECK(packet_is_untouched());
}

static void bad_packets_are_refused(void) {
    OK(seal_with(&sealer));
    EXPECT(LWC_ERROR_TOO_SHORT, open_with(&opener, lwc_overhead() - 1));
    EXPECT(LWC_ERROR_WRONG_TAG, open_with(&opener, packet_len - 1));
    packet[0] = 0x20;
    EXPECT(LWC_ERROR_UNKNOWN_FORMAT, open_with(&opener, packet_len));
    packet[0] = 0x11;
    EXPECT(LWC_ERROR_REFLECTED, open_with(&opener, packet_len));
    packet[0] = 0x10;
    OK(open_with(&opener, packet_len));
    EXPECT(LWC_ERROR_REPLAY, open_with(&opener, packet_len));
}

// Seals packets up to the highest of these numbers, and opens only these.
static void deliver(uint32_t epoch, const int *sequences, size_t count) {
    flash.epochs_started = epoch;
    start_sealer();
    for (size_t i = 0, next = 0; i < count; i++) {
        for (; next <= (size_t)sequences[i]; next++) OK(seal_with(&sealer));
        OK(open_with(&opener, packet_len));
    }
}

// The window is the one in docs/link-format.md.
static void window_outlasts_a_restart(void) {
    uint8_t wanted[LWC_WINDOW_BYTES], window[LWC_WINDOW_BYTES] = {0};
    from_hex("010000010200000047800000000000000500000007000000030000000000000002", wanted,
             sizeof wanted);
    deliver(7, (const int[]){0, 2}, 2);
    deliver(258, (const int[]){6, 67, 69, 70}, 4);
    EXPECT(LWC_ERROR_BUFFER_TOO_SMALL, lwc_opener_save_window(&opener, window, sizeof window - 1));
    CHECK(is_filled(window, sizeof window, 0));
    EXPECT(LWC_ERROR_BAD_WINDOW,
           lwc_opener_init(&(lwc_opener){0}, KEY, key_len, LWC_GATEWAY, window, sizeof window));
    OK(lwc_opener_save_window(&opener, window, sizeof window));
    CHECK(memcmp(window, wanted, sizeof window) == 0);

    OK(lwc_opener_init(&opener, KEY, key_len, LWC_GATEWAY, window, sizeof window));
    EXPECT(LWC_ERROR_REPLAY, open_with(&opener, packet_len));
    flash.epochs_started = 6;
    start_sealer();
    OK(seal_with(&sealer));
    EXPECT(LWC_ERROR_TOO_OLD, open_with(&opener, packet_len));
}

static void bad_arguments_derive_nothing(void) {
    uint8_t derived[LWC_MAX_KEY_BYTES] = {0};
    EXPECT(LWC_ERROR_NULL, lwc_derive_key(KEY, key_len, NULL, NULL, 0, derived, key_len));
    EXPECT(LWC_ERROR_KEY_LENGTH, lwc_derive_key(KEY, key_len - 1, "a", NULL, 0, derived, key_len));
    EXPECT(LWC_ERROR_KEY_LENGTH, lwc_derive_key(KEY, key_len, "a", NULL, 0, derived, key_len - 1));
    EXPECT(LWC_ERROR_OVERLAP, lwc_derive_key(derived, key_len, "a", NULL, 0, derived, key_len));
    CHECK(is_filled(derived, sizeof derived, 0));
}

// These are the two epochs' keys in docs/link-format.md.
static void derives_the_published_keys(void) {
    static const struct {
        const char *suite, *context, *key;
    } SAMPLES[] = {
        {"Speck128_128 le ocb 16", "100000000210", "3b94abd43256de29237f78631beee36a"},
        {"Speck64_128 le eax 8", "110000010108", "03091092065281d0fad2d26a4ee9540b"},
    };
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        if (strcmp(lwc_suite(), SAMPLES[i].suite) != 0) continue;
        uint8_t context[6], wanted[16], derived[16];
        from_hex(SAMPLES[i].context, context, sizeof context);
        from_hex(SAMPLES[i].key, wanted, sizeof wanted);
        OK(lwc_derive_key(KEY, key_len, "lwc link", context, sizeof context, derived,
                          sizeof derived));
        CHECK(memcmp(derived, wanted, sizeof derived) == 0);
    }
}

// Only a 64-bit block has a limit that memory can reach, and only a host has that much.
static void long_messages_are_refused(void) {
#if __ARM_ARCH_PROFILE != 'M'
    enum { LONGEST = 131056 };
    static uint8_t message[LONGEST + 1], sealed[LONGEST + 1 + LWC_MAX_OVERHEAD];
    if (strstr(lwc_suite(), "128_")) return;
    EXPECT(LWC_ERROR_TOO_LONG,
           lwc_seal(&sealer, message, LONGEST + 1, sealed, sizeof sealed, &packet_len));
    OK(lwc_seal(&sealer, message, LONGEST, sealed, sizeof sealed, &packet_len));
    EXPECT(LWC_ERROR_TOO_LONG, lwc_open(&opener, sealed, packet_len + 1, &opened, &opened_len));
    OK(lwc_open(&opener, sealed, packet_len, &opened, &opened_len));
#endif
}

int main(void) {
    void (*const tests[])(void) = {
        empty_message_may_be_null,
        buffers_may_touch,
        failed_init_leaves_no_old_key,
        bad_arguments_spend_nothing,
        copies_do_not_work,
        wiping_leaves_zeros,
        failing_store_seals_nothing,
        careless_store_seals_nothing,
        bad_packets_are_refused,
        window_outlasts_a_restart,
        bad_arguments_derive_nothing,
        derives_the_published_keys,
        long_messages_are_refused,
    };
    key_len = lwc_key_bytes();
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        start_afresh();
        tests[i]();
    }
    CHECK(strcmp(lwc_error_name(-1), "unknown") == 0);
    return 0;
}
