// The header compiles as C++, and its calls link from there.

#include "lwc.h"

#include <cstring>

int main() {
    lwc_opener opener{};
    uint8_t window[LWC_WINDOW_BYTES];
    lwc_error code = lwc_opener_save_window(&opener, window, sizeof window);
    return std::strcmp(lwc_error_name(code), "LWC_ERROR_UNINITIALISED") != 0;
}
