/* The densities use the saddle-point form of Loader, "Fast and accurate computation of binomial
 * probabilities" (2000). */
#include "stats/logmath.h"

#define LOG_TWO_PI 1.8378770664093454836
#define SERIES_FROM 16 /* Stirling's series is then exact to the last bit */

double gr_log_factorial(double n)
{
    int sign; /* lgamma would write this to a global */
    return lgamma_r(n + 1, &sign);
}

double gr_log_choose(double n, double k)
{
    return gr_log_factorial(n) - gr_log_factorial(k) - gr_log_factorial(n - k);
}

/* log n! - (n log n - n) */
static double stirling_remainder(double n)
{
    if (n < SERIES_FROM) {
        return n > 0 ? gr_log_factorial(n) - n * log(n) + n : 0;
    }
    double s = 1 / (n * n);
    double series = 1. / 12 - s * (1. / 360 - s * (1. / 1260 - s * (1. / 1680 - s / 1188)));
    return (LOG_TWO_PI + log(n)) / 2 + series / n;
}

double gr_deviance(double k, double mean)
{
    if (fabs(k - mean) >= 0.1 * (k + mean)) {
        return k > 0 ? k * log(k / mean) + mean - k : mean;
    }
    /* log(k / mean) = 2 atanh(v), and eight terms of that series leave under 1e-17. */
    double v = (k - mean) / (k + mean);
    double series = 0;
    for (int odd = 17; odd >= 3; odd -= 2) {
        series = (series + 1.0 / odd) * v * v;
    }
    return (k - mean) * v + 2 * k * v * series;
}

double gr_log_poisson(double k, double mean)
{
    return -gr_deviance(k, mean) - stirling_remainder(k);
}

/* The deviance of k from n p, where p may be too small for a double. */
static double share_deviance(double k, double n, double log_p)
{
    return log_p > -600 ? gr_deviance(k, n * exp(log_p)) : k * (log(k / n) - log_p - 1);
}

double gr_log_binomial(double k, double n, double log_p, double log_q)
{
    if (k == 0 || k == n) {
        return n * (k == 0 ? log_q : log_p);
    }
    return stirling_remainder(n) - stirling_remainder(k) - stirling_remainder(n - k) -
           share_deviance(k, n, log_p) - share_deviance(n - k, n, log_q);
}
