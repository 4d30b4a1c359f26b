// A sensor that sends its readings over a sealed link. The gateway opens them.

#include "board/board.h"
#include "epoch_store.h"
#include "key.h"
#include "lwc.h"

enum { SAMPLES = 3 };

static lwc_sealer sealer;

static void must(lwc_error code) {
    if (code != LWC_OK) board_fail(lwc_error_name(code));
}

int main(void) {
    must(lwc_sealer_init(&sealer, KEY, sizeof KEY, LWC_DEVICE, &EPOCH_STORE));
    for (unsigned sample = 0; sample < SAMPLES; sample++) {
        uint16_t hundredths = (uint16_t)board_temperature(sample);
        uint8_t reading[] = {(uint8_t)hundredths, (uint8_t)(hundredths >> 8)};
        uint8_t packet[sizeof reading + LWC_MAX_OVERHEAD];
        size_t packet_len;
        must(lwc_seal(&sealer, reading, sizeof reading, packet, sizeof packet, &packet_len));
        board_send(packet, packet_len);
    }
    lwc_sealer_wipe(&sealer);
    return 0;
}
