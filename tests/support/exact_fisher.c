#include "support/exact_fisher.h"

#include <math.h>

static uint64_t choose(uint32_t n, uint32_t k)
{
    unsigned __int128 ways = k <= n;
    for (uint32_t i = 1; i <= k && k <= n; i++) {
        ways = ways * (n - k + i) / i;
    }
    return (uint64_t)ways;
}

static double p_value(const uint64_t *ways, uint32_t support, uint32_t positives,
                      gr_alternative_t alternative)
{
    uint64_t all = 0;
    uint64_t extreme = 0;
    for (uint32_t k = 0; k <= support; k++) {
        bool counts = alternative == GR_GREATER ? k >= positives
                      : alternative == GR_LESS  ? k <= positives
                                                : ways[k] <= ways[positives];
        all += ways[k];
        extreme += counts ? ways[k] : 0;
    }
    return (double)extreme / (double)all;
}

void exact_fisher_fill(exact_fisher_t *self, const gr_fisher_t *test)
{
    double psi = 1;
    uint32_t records = test->positives + test->negatives;
    for (uint32_t support = 0; support <= records; support++) {
        uint64_t ways[EXACT_FISHER_RECORDS + 1];
        for (uint32_t k = 0; k <= support; k++) {
            ways[k] = choose(test->positives, k) * choose(test->negatives, support - k);
        }
        for (uint32_t k = 0; k <= support; k++) {
            self->p[support][k] = ways[k] > 0 ? p_value(ways, support, k, test->alternative) : NAN;
            psi = fmin(psi, self->p[support][k]);
        }
        self->psi[support] = psi;
    }
    self->psi[records + 1] = psi;
}
