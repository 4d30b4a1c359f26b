// The least program for each job, to measure. With no job defined, it is the baseline to subtract.

#include "lwc.h"
#include "sample_image.h"

#define MUST(call)                                                                                 \
    if ((call) != LWC_OK) return 1

#if defined JOB_SEAL || defined JOB_IMAGE || defined JOB_CHUNKS
static const uint8_t KEY[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#endif

#ifdef JOB_SEAL
static int load(void *context, uint32_t *epochs_started) {
    (void)context;
    *epochs_started = 0;
    return 0;
}

static int save(void *context, uint32_t epochs_started) {
    (void)context, (void)epochs_started;
    return 0;
}
#endif

#ifdef JOB_IMAGE
static int take(void *context, const uint8_t *plaintext, size_t len) {
    (void)context, (void)plaintext, (void)len;
    return 0;
}
#endif

int main(void) {
#ifdef JOB_SEAL
    static const lwc_epoch_store store = {load, save, NULL};
    static const uint8_t message[16] = {21};
    static lwc_sealer sealer;
    uint8_t packet[sizeof message + LWC_MAX_OVERHEAD];
    size_t len;
    MUST(lwc_sealer_init(&sealer, KEY, sizeof KEY, LWC_DEVICE, &store));
    MUST(lwc_seal(&sealer, message, sizeof message, packet, sizeof packet, &len));
#ifdef JOB_OPEN
    static lwc_opener opener;
    uint8_t *opened, window[LWC_WINDOW_BYTES];
    MUST(lwc_opener_init_new_key(&opener, KEY, sizeof KEY, LWC_GATEWAY));
    MUST(lwc_open(&opener, packet, len, &opened, &len));
    MUST(lwc_opener_save_window(&opener, window, sizeof window));
#endif
#elif defined JOB_IMAGE
    uint8_t buffer[SEALED_CHUNK_BYTES];
    MUST(lwc_image_check_then_open(KEY, sizeof KEY, SAMPLE_IMAGE, sizeof SAMPLE_IMAGE, buffer,
                                   sizeof buffer, take, NULL));
#elif defined JOB_CHUNKS
    static lwc_image_opener opener;
    uint8_t buffer[SEALED_CHUNK_BYTES];
    size_t full, len;
    MUST(lwc_image_opener_init(&opener, KEY, sizeof KEY, SAMPLE_IMAGE, LWC_IMAGE_HEADER_BYTES,
                               sizeof buffer, &full));
    for (size_t at = LWC_IMAGE_HEADER_BYTES; at < sizeof SAMPLE_IMAGE;) {
        for (len = 0; len < full && at < sizeof SAMPLE_IMAGE;) buffer[len++] = SAMPLE_IMAGE[at++];
        MUST(lwc_image_open_chunk(&opener, buffer, len, &len));
    }
    MUST(lwc_image_finish(&opener));
#endif
    return 0;
}
