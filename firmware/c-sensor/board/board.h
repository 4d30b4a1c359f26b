// Stand-ins for the hardware, which work under QEMU. Replace each with your board's.

#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

// The temperature, in hundredths of a degree Celsius.
int16_t board_temperature(unsigned sample);

// The radio: a line of hex on standard output. Like a real one, it may lose a packet.
void board_send(const uint8_t *packet, size_t len);

_Noreturn void board_fail(const char *cause);

#endif
