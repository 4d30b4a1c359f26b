// Where the sensor keeps its count of epochs.

#ifndef EPOCH_STORE_H
#define EPOCH_STORE_H

#include "lwc.h"

extern const lwc_epoch_store EPOCH_STORE;

#endif
