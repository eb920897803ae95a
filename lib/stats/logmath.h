/* Arithmetic on probabilities that are held as natural logarithms; 0 is -INFINITY. */
#ifndef GR_STATS_LOGMATH_H
#define GR_STATS_LOGMATH_H

#include <math.h>

/* log(e^a + e^b) */
static inline double gr_log_add(double a, double b)
{
    double larger = a > b ? a : b;
    return larger == -INFINITY ? larger : larger + log1p(exp(-fabs(a - b)));
}

/* log(1 - e^a) for a <= 0, accurate at both ends. */
static inline double gr_log_complement(double a)
{
    return a > -M_LN2 ? log(-expm1(a)) : log1p(-exp(a));
}

/* Counts are whole numbers, passed as doubles so that they may exceed 32 bits. */

/* log n! and log C(n, k). Their absolute error grows as n log n does: 1e-9 at a million. */
double gr_log_factorial(double n);
double gr_log_choose(double n, double k);

/* k log(k / mean) + mean - k, without cancellation where k is near the mean. */
double gr_deviance(double k, double mean);

/* The probability of exactly k under a Poisson and a binomial distribution. No large terms cancel
 * in these, so they keep their accuracy at any count. The binomial's p and q = 1 - p are not 0. */
double gr_log_poisson(double k, double mean);
double gr_log_binomial(double k, double n, double log_p, double log_q);

#endif
