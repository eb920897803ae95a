#include "core/logp.h"

#include <math.h>

static const double POWERS_OF_TEN[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/* Writes mantissa * 10^exponent, for a mantissa in [1, 10]. */
static void add_scientific(gr_buffer_t *self, double mantissa, long long exponent, int digits)
{
    long long rounded = llround(mantissa * POWERS_OF_TEN[digits - 1]);
    if ((double)rounded >= POWERS_OF_TEN[digits]) {
        rounded /= 10;
        exponent++;
    }
    char figures[16];
    for (int i = digits - 1; i >= 0; i--, rounded /= 10) {
        figures[i] = (char)('0' + rounded % 10);
    }
    bool plain = exponent >= -4 && exponent < digits;
    size_t whole = !plain ? 1 : exponent < 0 ? 0 : (size_t)exponent + 1;
    size_t length = (size_t)digits;
    while (length > GR_MAX(whole, 1) && figures[length - 1] == '0') {
        length--;
    }
    if (whole == 0) {
        gr_buffer_add(self, "0.000", (size_t)(1 - exponent));
    } else {
        gr_buffer_add(self, figures, whole);
        gr_buffer_add(self, ".", length > whole);
    }
    gr_buffer_add(self, figures + whole, length - whole);
    if (!plain) {
        gr_buffer_add(self, exponent < 0 ? "e-0" : "e+0", llabs(exponent) < 10 ? 3 : 2);
        gr_buffer_add_number(self, (uint64_t)llabs(exponent));
    }
}

void gr_buffer_add_exp(gr_buffer_t *self, double log_value, int digits)
{
    if (!(fabs(log_value) < 1e18)) {
        gr_buffer_add_text(self, log_value < 0 ? "0" : "inf");
        return;
    }
    double log10_value = log_value / M_LN10;
    double exponent = floor(log10_value);
    add_scientific(self, exp((log10_value - exponent) * M_LN10), (long long)exponent, digits);
}

void gr_buffer_add_real(gr_buffer_t *self, double value, int digits)
{
    double size = fabs(value);
    if (!(size > 1e-300 && size < 1e300)) {
        gr_buffer_printf(self, "%.*g", digits, value + 0.0);
        return;
    }
    double exponent = floor(log10(size));
    gr_buffer_add(self, "-", value < 0);
    add_scientific(self, size / pow(10, exponent), (long long)exponent, digits);
}

bool gr_parse_log(const char *text, double *log_value)
{
    char figures[64] = "";
    size_t length = strspn(text, "0123456789.");
    if (length == 0 || length >= sizeof figures) {
        return false;
    }
    memcpy(figures, text, length);
    char *end;
    double mantissa = strtod(figures, &end);
    if (*end != '\0') {
        return false;
    }
    long exponent = 0;
    if (text[length] != '\0') {
        exponent = strtol(text + length + 1, &end, 10);
        if ((text[length] | 0x20) != 'e' || end == text + length + 1 || *end != '\0') {
            return false;
        }
    }
    *log_value = log(mantissa) + (double)exponent * M_LN10;
    return true;
}
