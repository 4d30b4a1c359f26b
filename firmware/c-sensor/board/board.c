#include "board.h"
#include "semihosting.h"

int16_t board_temperature(unsigned sample) {
    return (int16_t)(2150 + 25 * (sample % 8));
}

void board_send(const uint8_t *packet, size_t len) {
    static const char HEX[] = "0123456789abcdef";
    for (size_t i = 0; i < len; i++) {
        char digits[] = {HEX[packet[i] >> 4], HEX[packet[i] & 15]};
        host_write(HOST_STDOUT, digits, sizeof digits);
    }
    host_write(HOST_STDOUT, "\n", 1);
}

void board_fail(const char *cause) {
    host_log(cause);
    host_log("\n");
    host_exit(false);
}
