// Opening images, whole and a chunk at a time. It needs a build for Speck128/128.

#include "check.h"
#include "sample_image.h"

enum { KEY_BYTES = 16, VERSION_AT = 7, CIPHER_AT = 8, CHUNK_SIZE_AT = 27 };

static uint8_t image[sizeof SAMPLE_IMAGE + 1], buffer[SEALED_CHUNK_BYTES];

typedef struct {
    char text[16];
    size_t len, room;
} slot;

static int install(void *context, const uint8_t *plaintext, size_t len) {
    slot *into = context;
    if (into->len + len > into->room) return -1;
    memcpy(into->text + into->len, plaintext, len);
    into->len += len;
    return 0;
}

// A refusal must install nothing, and no plaintext may stay in the buffer.
static lwc_error open_whole(size_t key_len, size_t image_len, size_t buffer_len, size_t room) {
    slot into = {.room = room};
    lwc_error code = lwc_image_check_then_open(KEY, key_len, image, image_len, buffer, buffer_len,
                                               install, &into);
    CHECK(strcmp(into.text, code == LWC_OK ? "firmware 2.0" : "") == 0);
    CHECK(is_filled(buffer, sizeof buffer, 0));
    return code;
}

static lwc_error open_changed(size_t at, uint8_t to) {
    image[at] = to;
    lwc_error code = open_whole(KEY_BYTES, sizeof SAMPLE_IMAGE, sizeof buffer, 12);
    image[at] = SAMPLE_IMAGE[at];
    return code;
}

static void whole(void) {
    size_t len = sizeof SAMPLE_IMAGE, room = sizeof buffer;
    OK(open_whole(KEY_BYTES, len, room, 12));
    EXPECT(LWC_ERROR_STOPPED, open_whole(KEY_BYTES, len, room, 7));
    EXPECT(LWC_ERROR_KEY_LENGTH, open_whole(KEY_BYTES + 1, len, room, 12));
    EXPECT(LWC_ERROR_BUFFER_TOO_SMALL, open_whole(KEY_BYTES, len, room - 1, 12));
    EXPECT(LWC_ERROR_WRONG_TAG, open_whole(KEY_BYTES, len + 1, room, 12));
    EXPECT(LWC_ERROR_TRUNCATED, open_whole(KEY_BYTES, LWC_IMAGE_HEADER_BYTES + room, room, 12));
    EXPECT(LWC_ERROR_NOT_AN_IMAGE, open_changed(0, 'x'));
    EXPECT(LWC_ERROR_UNKNOWN_FORMAT, open_changed(VERSION_AT, 2));
    EXPECT(LWC_ERROR_OTHER_CIPHER, open_changed(CIPHER_AT, 'x'));
    EXPECT(LWC_ERROR_CHUNK_SIZE, open_changed(CHUNK_SIZE_AT, 0));
    EXPECT(LWC_ERROR_WRONG_TAG, open_changed(len - 1, 0));
    EXPECT(LWC_ERROR_NULL,
           lwc_image_check_then_open(KEY, KEY_BYTES, image, len, buffer, room, NULL, NULL));
    EXPECT(LWC_ERROR_OVERLAP,
           lwc_image_check_then_open(KEY, KEY_BYTES, image, len, image, room, install, NULL));
}

static void by_chunks(void) {
    static lwc_image_opener opener, copy;
    const size_t header = LWC_IMAGE_HEADER_BYTES, room = sizeof buffer;
    uint8_t *first = image + header, *last = first + room;
    size_t full = 0, len = 0, last_len = sizeof SAMPLE_IMAGE - header - room;

    EXPECT(LWC_ERROR_TRUNCATED,
           lwc_image_opener_init(&opener, KEY, KEY_BYTES, image, header - 1, room, &full));
    EXPECT(LWC_ERROR_BUFFER_TOO_SMALL,
           lwc_image_opener_init(&opener, KEY, KEY_BYTES, image, header, room - 1, &full));
    EXPECT(LWC_ERROR_NULL,
           lwc_image_opener_init(&opener, KEY, KEY_BYTES, image, header, room, NULL));
    EXPECT(LWC_ERROR_UNINITIALISED, lwc_image_finish(&opener));
    CHECK(full == 0);
    OK(lwc_image_opener_init(&opener, KEY, KEY_BYTES, image, header, room, &full));
    CHECK(full == room);

    copy = opener;
    EXPECT(LWC_ERROR_COPIED, lwc_image_open_chunk(&copy, first, full, &len));
    EXPECT(LWC_ERROR_NULL, lwc_image_open_chunk(&opener, first, full, NULL));
    EXPECT(LWC_ERROR_TOO_LONG, lwc_image_open_chunk(&opener, first, full + 1, &len));
    EXPECT(LWC_ERROR_WRONG_TAG, lwc_image_open_chunk(&opener, last, last_len, &len));
    CHECK(len == 0 && memcmp(image, SAMPLE_IMAGE, sizeof SAMPLE_IMAGE) == 0);

    OK(lwc_image_open_chunk(&opener, first, full, &len));
    CHECK(len == 8 && memcmp(first, "firmware", len) == 0);
    EXPECT(LWC_ERROR_TRUNCATED, lwc_image_finish(&opener));
    OK(lwc_image_open_chunk(&opener, last, last_len, &len));
    CHECK(len == 4 && memcmp(last, " 2.0", len) == 0);
    OK(lwc_image_finish(&opener));
    EXPECT(LWC_ERROR_PAST_THE_END, lwc_image_open_chunk(&opener, last, last_len, &len));

    lwc_image_opener_wipe(&opener);
    CHECK(is_filled(&opener, sizeof opener, 0));
}

int main(void) {
    memcpy(image, SAMPLE_IMAGE, sizeof SAMPLE_IMAGE);
    whole();
    by_chunks();
    return 0;
}
