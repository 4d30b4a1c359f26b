// The link's key, which the gateway has too.

#ifndef KEY_H
#define KEY_H

#include <stdint.h>

// This key is public. Give each device 16 random bytes of its own.
static const uint8_t KEY[] = {'p', 'u', 'b', 'l', 'i', 'c', ' ', 'd',
                              'e', 'm', 'o', ' ', 'k', 'e', 'y', '!'};

#endif
