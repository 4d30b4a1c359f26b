// Seals and opens one test vector of docs/link-format.md.
// usage: vector SUITE SENDER EPOCH SEQUENCE MESSAGE PACKET

#include "check.h"

#include <stdlib.h>

int main(int count, char **arguments) {
    CHECK(count == 7 && strcmp(arguments[1], lwc_suite()) == 0);
    bool from_device = atoi(arguments[2]) == 0;
    memory flash = {.epochs_started = (uint32_t)atoi(arguments[3])};
    const uint8_t *message = (const uint8_t *)arguments[5];
    size_t message_len = strlen(arguments[5]), len = 0;
    uint8_t wanted[64], packet[64] = {0}, *opened;
    size_t wanted_len = from_hex(arguments[6], wanted, sizeof wanted);

    lwc_sealer sealer;
    lwc_epoch_store store = store_in(&flash);
    OK(lwc_sealer_init(&sealer, KEY, lwc_key_bytes(), from_device ? LWC_DEVICE : LWC_GATEWAY,
                       &store));
    for (int sequence = 0; sequence <= atoi(arguments[4]); sequence++) {
        OK(lwc_seal(&sealer, message, message_len, packet, sizeof packet, &len));
    }
    CHECK(len == wanted_len && memcmp(packet, wanted, len) == 0);

    lwc_opener opener;
    OK(lwc_opener_init_new_key(&opener, KEY, lwc_key_bytes(),
                               from_device ? LWC_GATEWAY : LWC_DEVICE));
    OK(lwc_open(&opener, wanted, wanted_len, &opened, &len));
    CHECK(len == message_len && memcmp(opened, message, len) == 0);
    return 0;
}
