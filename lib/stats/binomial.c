/* The tail of a sum S of binomials comes from its characteristic function.
 *
 * Adding t >= 0 to the log-odds of every trial gives a tilted sum T, with
 *
 *     Pr(S >= k) = E[e^(t (S - k))] * sum over j >= 0 of e^(-t j) Pr(T = k + j).
 *
 * With t chosen to centre T on k, the first factor holds all the depth and has a closed form. The
 * second is of moderate size, so a discrete Fourier inversion gives it to full relative accuracy.
 * T lies within a few deviations of k and its characteristic function dies within a few inverse
 * deviations of 0, so 16 to 40 frequencies suffice whatever the number of trials. */
#include "stats/binomial.h"

#include <complex.h>
#include <float.h>

#include "stats/convolution.h"
#include "stats/logmath.h"

#define NEGLECTED 27.0 /* the inversion leaves out masses and amplitudes below e^-27 */

enum {
    LANES = GR_CONVOLUTION_LANES,
    TRIAL_BITS = 32, /* of gr_binomial_t.trials */
    MOST_STEPS = 200,
};

/* The tail from a point above the mean, where the terms fall ever faster. */
static double log_falling_tail(double least, double trials, double log_p, double log_q)
{
    double odds = exp(log_p - log_q);
    double term = 1;
    double sum = 1;
    for (double k = least; term > sum * 1e-18; k++) { // NOLINT(*FloatLoopCounter): whole numbers
        term *= (trials - k) * odds / (k + 1);
        sum += term;
    }
    return gr_log_binomial(least, trials, log_p, log_q) + log(sum);
}

double gr_log_binomial_tail(uint64_t least, uint64_t trials, double log_p)
{
    if (least == 0) {
        return 0;
    }
    if (least > trials || log_p == -INFINITY) {
        return -INFINITY;
    }
    if (least == trials || log_p == 0) {
        return (double)trials * log_p;
    }
    double k = (double)least;
    double n = (double)trials;
    double log_q = gr_log_complement(log_p);
    if (k > n * exp(log_p)) {
        return log_falling_tail(k, n, log_p, log_q);
    }
    return gr_log_complement(log_falling_tail(n - k + 1, n, log_q, log_p));
}

/* One more trial adds p Pr(exactly least - 1) to the tail. These gains, as shares of the tail, obey
 * a recurrence that cannot overflow. They are taken off from the top, where the logarithm is
 * smallest, so that its rounding errors are too. */
void gr_log_binomial_tails(uint64_t least, double log_p, double *log_tails, size_t count)
{
    double q = -expm1(log_p);
    double gain = (double)least * q;
    for (size_t n = least; n + 1 < count; n++) {
        log_tails[n] = gain;
        double growth = q * (double)(n + 1) / (double)(n + 2 - least);
        gain = gain > 1e-300 ? gain * growth / (1 + gain) : 0;
    }
    log_tails[count - 1] = gr_log_binomial_tail(least, count - 1, log_p);
    for (size_t n = count - 1; n-- > 0;) {
        log_tails[n] = n >= least ? log_tails[n + 1] - log1p(log_tails[n]) : -INFINITY;
    }
}

int gr_binomial_sum_set(gr_binomial_sum_t *self, const uint32_t *trials, const double *log_p,
                        size_t count)
{
    GR_TRY(GR_RESERVE(&self->terms, count));
    GR_TRY(GR_RESERVE(&self->factors, count * TRIAL_BITS));
    self->terms.count = 0;
    self->trials = self->certain = 0;
    self->mean = 0;
    for (size_t i = 0; i < count; i++) {
        if (log_p[i] >= 0) {
            self->certain += trials[i];
        } else if (log_p[i] > -INFINITY && trials[i] > 0) {
            double p = exp(log_p[i]);
            double log_q = p < 0.5 ? log1p(-p) : gr_log_complement(log_p[i]);
            self->terms.items[self->terms.count++] =
                (gr_binomial_t){.log_p = log_p[i], .log_q = log_q, .trials = trials[i]};
            self->trials += trials[i];
            self->mean += trials[i] * p;
        }
    }
    return GR_OK;
}

double gr_binomial_sum_log_mean(const gr_binomial_sum_t *self)
{
    double mean = (double)self->certain + self->mean;
    if (mean > 1e-280) {
        return log(mean);
    }
    double log_mean = -INFINITY;
    for (size_t i = 0; i < self->terms.count; i++) {
        const gr_binomial_t *term = &self->terms.items[i];
        log_mean = gr_log_add(log_mean, log(term->trials) + term->log_p);
    }
    return log_mean;
}

typedef struct {
    double tilt;
    double successes, failures, variance; /* of the tilted sum */
} moments_t;

static moments_t apply_tilt(gr_binomial_sum_t *self, double tilt)
{
    moments_t moments = {.tilt = tilt};
    for (size_t i = 0; i < self->terms.count; i++) {
        gr_binomial_t *term = &self->terms.items[i];
        double log_odds = term->log_p - term->log_q + tilt;
        double odds = exp(-GR_MIN(fabs(log_odds), 100)); /* of the less likely outcome */
        double likelier = 1 / (1 + odds);
        double rarer = odds * likelier;
        term->tilted = log_odds > 0 ? likelier : rarer;
        moments.successes += term->trials * term->tilted;
        moments.failures += term->trials * (log_odds > 0 ? rarer : likelier);
        moments.variance += term->trials * likelier * rarer;
    }
    return moments;
}

/* Tilts until the mean is near `target`, which lies between the plain mean and the number of
 * trials. Newton's method works on the log-odds of the mean, which is almost linear in the tilt;
 * bisection takes over where the terms differ so widely that it is a staircase. */
static moments_t centre_on(gr_binomial_sum_t *self, double target)
{
    double trials = (double)self->trials;
    double goal = log(target / (trials - target));
    double low = INFINITY;
    double high = 0;
    for (size_t i = 0; i < self->terms.count; i++) {
        double alone = goal - (self->terms.items[i].log_p - self->terms.items[i].log_q);
        low = GR_MIN(low, GR_MAX(alone, 0));
        high = GR_MAX(high, alone);
    }
    double guess = goal - log(self->mean / (trials - self->mean));
    moments_t at = apply_tilt(self, guess >= low && guess <= high ? guess : low);
    for (int step = 0; step < MOST_STEPS; step++) {
        if (fabs(at.successes - target) <= 0.25 + sqrt(at.variance) / 2) {
            break;
        }
        *(at.successes < target ? &low : &high) = at.tilt;
        double slope = at.variance * trials / (at.successes * at.failures);
        double next = at.tilt + (goal - log(at.successes / at.failures)) / slope;
        bool trusted = next > low && next < high && (step < 6 || step % 2 == 0);
        at = apply_tilt(self, trusted ? next : (low + high) / 2);
    }
    return at;
}

/* log E[e^(tilt (S - least))]. The multiples of the tilt, which may be huge, cancel as integers. */
static double log_depth(const gr_binomial_sum_t *self, double tilt, uint64_t least)
{
    int64_t tilts = -(int64_t)least;
    double sum = 0;
    for (size_t i = 0; i < self->terms.count; i++) {
        const gr_binomial_t *term = &self->terms.items[i];
        if (term->tilted > 0.5) {
            tilts += term->trials;
            sum += term->trials * (term->log_p - log(term->tilted));
        } else {
            sum += term->trials * (term->log_q - log1p(-term->tilted));
        }
    }
    return sum + (double)tilts * tilt;
}

/* Lists, for each bit, the tilted chances of the terms whose trials have that bit. Returns the
 * number of bits in use. */
static int list_factors(gr_binomial_sum_t *self, gr_series_t by_bit[TRIAL_BITS])
{
    double *factors = self->factors.items;
    int bit = 0;
    for (uint32_t higher = 1; higher != 0; bit++) {
        size_t count = 0;
        higher = 0;
        for (size_t i = 0; i < self->terms.count; i++) {
            uint32_t shifted = self->terms.items[i].trials >> bit;
            factors[count] = self->terms.items[i].tilted;
            count += shifted & 1;
            higher |= shifted >> 1;
        }
        by_bit[bit] = (gr_series_t){factors, count};
        factors += count;
    }
    return bit;
}

/* The product of (1 + p w)^trials over the terms. All the powers share one chain of squarings, so a
 * term costs a multiplication for each set bit of its trials. */
static gr_lanes_t multiply_factors(const gr_series_t *by_bit, int bits, const gr_lanes_t *w)
{
    gr_lanes_t z = {0};
    for (int lane = 0; lane < LANES; lane++) {
        z.real[lane] = 1;
    }
    while (bits-- > 0) {
        gr_convolution_best().square_and_multiply(&z, w, by_bit[bits]);
    }
    return z;
}

/* e^(2 pi i turn / period) - 1 */
static double complex chord(uint64_t turn, uint64_t period)
{
    double half_angle = M_PI * (double)(turn % period) / (double)period;
    double sine = sin(half_angle);
    return -2 * sine * sine + 2 * sine * cos(half_angle) * I;
}

/* The sum over j >= 0 of e^(-tilt j) Pr(T = least + j). By Bernstein's inequality T lies within
 * `half` of `least`, so wrapping it around a period of twice that changes nothing. At the angle a
 * its characteristic function is at most exp(-variance (1 - cos a)), which bounds the frequencies.
 * The transform of the weights is a geometric sum. */
static double invert(gr_binomial_sum_t *self, const moments_t *at, uint64_t least)
{
    double spread = NEGLECTED / 3 + sqrt(NEGLECTED * (NEGLECTED / 9 + 2 * at->variance));
    uint64_t half = (uint64_t)(spread + fabs(at->successes - (double)least)) + 1;
    double widest = acos(GR_MAX(1 - NEGLECTED / at->variance, -1));
    uint64_t last = (uint64_t)(widest / M_PI * (double)half);
    gr_series_t by_bit[TRIAL_BITS];
    int bits = list_factors(self, by_bit);

    double step = -expm1(-at->tilt);
    double span = -expm1(-at->tilt * (double)half);
    double sum = step > 0 ? span / step : (double)half;
    for (uint64_t first = 1; first <= last; first += LANES) {
        gr_lanes_t w = {0};
        uint64_t count = GR_MIN(LANES, last - first + 1);
        for (uint64_t lane = 0; lane < count; lane++) {
            double complex value = chord(first + lane, 2 * half);
            w.real[lane] = creal(value);
            w.imaginary[lane] = cimag(value);
        }
        gr_lanes_t z = multiply_factors(by_bit, bits, &w);
        for (uint64_t lane = 0, k = first; lane < count; lane++, k++) {
            double complex centred =
                (z.real[lane] + z.imaginary[lane] * I) * conj(1 + chord(k * least, 2 * half));
            double complex weights = (k % 2 == 1 ? 2 - span : span) /
                                     (step - (1 - step) * (w.real[lane] - w.imaginary[lane] * I));
            sum += (k == half ? 1 : 2) * creal(centred * weights);
        }
    }
    return sum / (double)(2 * half);
}

/* For a point at least half a success above the mean. */
static double log_upper_tail(gr_binomial_sum_t *self, uint64_t least)
{
    moments_t at = centre_on(self, (double)least - 0.5);
    double near = invert(self, &at, least);
    return log_depth(self, at.tilt, least) + log(GR_MAX(near, DBL_MIN));
}

static void swap_outcomes(gr_binomial_sum_t *self)
{
    for (size_t i = 0; i < self->terms.count; i++) {
        gr_binomial_t *term = &self->terms.items[i];
        *term = (gr_binomial_t){.log_p = term->log_q, .log_q = term->log_p, .trials = term->trials};
    }
    self->mean = (double)self->trials - self->mean;
}

double gr_binomial_sum_log_tail(gr_binomial_sum_t *self, uint64_t least)
{
    if (least <= self->certain) {
        return 0;
    }
    least -= self->certain;
    if (least > self->trials) {
        return -INFINITY;
    }
    if (self->terms.count == 1) {
        return gr_log_binomial_tail(least, self->trials, self->terms.items[0].log_p);
    }
    if ((double)least - 0.5 >= self->mean) {
        return log_upper_tail(self, least);
    }
    /* Below the mean it is the other tail, that of the failures, that can be deep. */
    double mean = self->mean;
    swap_outcomes(self);
    double log_fewer = log_upper_tail(self, self->trials - least + 1);
    swap_outcomes(self);
    self->mean = mean;
    return gr_log_complement(log_fewer);
}

void gr_binomial_sum_free(gr_binomial_sum_t *self)
{
    GR_RELEASE(&self->terms);
    GR_RELEASE(&self->factors);
}
