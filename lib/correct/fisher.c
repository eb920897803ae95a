#include "correct/fisher.h"

#include "stats/logmath.h"

/* Two-sided: tables whose probabilities differ by less are ties, as in R's fisher.test. */
#define LOG_TIE 1e-7

/* The distribution of the positives among `support` records drawn at random. */
typedef struct {
    double positives, negatives, support;
    double log_in, log_out, log_scale;
    int64_t least, mode, most;
} hypergeometric_t;

static double log_share(double part, double whole)
{
    return 2 * part < whole ? log(part / whole) : log1p((part - whole) / whole);
}

/* The support is neither 0 nor all the records. */
static hypergeometric_t hypergeometric(const gr_fisher_t *test, uint32_t support)
{
    uint64_t records = gr_fisher_records(test);
    hypergeometric_t self = {
        .positives = test->positives,
        .negatives = test->negatives,
        .support = support,
        .log_in = log_share(support, (double)records),
        .log_out = log_share((double)(records - support), (double)records),
        .least = support > test->negatives ? support - test->negatives : 0,
        .mode = (int64_t)((support + UINT64_C(1)) * (test->positives + 1) / (records + 2)),
        .most = GR_MIN(support, test->positives),
    };
    self.log_scale = gr_log_binomial(support, (double)records, self.log_in, self.log_out);
    return self;
}

/* As a ratio of binomials, because factorials of millions would cancel most of their digits. */
static double log_term(const hypergeometric_t *self, int64_t count)
{
    double a = (double)count;
    return gr_log_binomial(a, self->positives, self->log_in, self->log_out) +
           gr_log_binomial(self->support - a, self->negatives, self->log_in, self->log_out) -
           self->log_scale;
}

/* The sum of the terms from `count` outwards: `step` (1 or -1) leads away from the mode. */
static double log_tail(const hypergeometric_t *self, int64_t count, int step)
{
    if (count < self->least || count > self->most) {
        return -INFINITY;
    }
    /* The table's cells: those of one diagonal shrink at each step, and the others grow. */
    double a = (double)count;
    double b = self->support - a;
    double c = self->positives - a;
    double d = self->negatives - b;
    double shrinking[2] = {step > 0 ? b : a, step > 0 ? c : d};
    double growing[2] = {step > 0 ? a : b, step > 0 ? d : c};
    double rest = 0;
    double term = 1;
    while (term > 1e-18) {
        term *= shrinking[0]-- * shrinking[1]-- / (++growing[0] * ++growing[1]);
        rest += term;
    }
    return log_term(self, count) + log1p(rest);
}

/* The count nearest the mode, on one side of it, whose term is below the bound; just outside the
 * distribution where there is none. Terms fall away from the mode, whose own is not below. */
static int64_t first_below(const hypergeometric_t *self, int step, double log_bound)
{
    int64_t inner = self->mode;
    int64_t outer = step > 0 ? self->most + 1 : self->least - 1;
    while (llabs(outer - inner) > 1) {
        int64_t middle = (inner + outer) / 2;
        *(log_term(self, middle) < log_bound ? &outer : &inner) = middle;
    }
    return outer;
}

static double log_one_sided(const hypergeometric_t *self, int64_t count, int step)
{
    if ((count - self->mode) * step > 0) {
        return log_tail(self, count, step);
    }
    return gr_log_complement(log_tail(self, count - step, -step));
}

static double log_two_sided(const hypergeometric_t *self, int64_t count)
{
    double log_bound = log_term(self, count) + LOG_TIE;
    if (log_term(self, self->mode) < log_bound) {
        return 0;
    }
    int step = count > self->mode ? 1 : -1;
    return gr_log_add(log_tail(self, count, step),
                      log_tail(self, first_below(self, -step, log_bound), -step));
}

double gr_fisher_log_p(const gr_fisher_t *self, uint32_t support, uint32_t positives)
{
    if (support == 0 || support == gr_fisher_records(self)) {
        return 0;
    }
    hypergeometric_t counts = hypergeometric(self, support);
    double log_p =
        self->alternative == GR_TWO_SIDED
            ? log_two_sided(&counts, positives)
            : log_one_sided(&counts, positives, self->alternative == GR_GREATER ? 1 : -1);
    return log_p < 0 ? fmax(log_p, gr_fisher_log_psi(self, support)) : 0;
}

/* The most extreme table has all its records in one class: the tested one, or for two sides the
 * smaller. Its probability falls until the support fills that class, and no table is less likely
 * than that one. Two-sided, its mirror image ties with it only where the classes are equal. */
double gr_fisher_log_psi(const gr_fisher_t *self, uint32_t support)
{
    if (support == 0) {
        return 0;
    }
    bool two_sided = self->alternative == GR_TWO_SIDED;
    bool all_positive =
        two_sided ? self->positives < self->negatives : self->alternative == GR_GREATER;
    support = GR_MIN(support, all_positive ? self->positives : self->negatives);
    hypergeometric_t counts = hypergeometric(self, support);
    double log_psi = log_term(&counts, all_positive ? support : 0);
    if (two_sided && self->positives == self->negatives) {
        return support > 1 ? log_psi + M_LN2 : 0;
    }
    return log_psi;
}

uint32_t gr_fisher_least_support(const gr_fisher_t *self, double log_bound)
{
    uint32_t failing = 0;
    uint32_t passing = gr_fisher_records(self) + 1;
    while (passing - failing > 1) {
        uint32_t middle = failing + (passing - failing) / 2;
        *(gr_fisher_log_psi(self, middle) < log_bound ? &passing : &failing) = middle;
    }
    return passing;
}

/* A p-value is at least the probability of its own table. One-sided, it is also at least that of
 * every table on the tested side, so the range reaches the end of the other. */
gr_range_t gr_fisher_unremarkable(const gr_fisher_t *self, uint32_t support, double log_bound)
{
    gr_range_t range = {0, support + 1};
    if (support == 0 || support == gr_fisher_records(self)) {
        return range;
    }
    hypergeometric_t counts = hypergeometric(self, support);
    log_bound += GR_LOG_SLACK;
    if (log_term(&counts, counts.mode) < log_bound) {
        return (gr_range_t){0, 0};
    }
    if (self->alternative != GR_GREATER) {
        range.low = (uint32_t)(first_below(&counts, -1, log_bound) + 1);
    }
    if (self->alternative != GR_LESS) {
        range.high = (uint32_t)first_below(&counts, 1, log_bound);
    }
    return range;
}
