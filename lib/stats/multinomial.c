/* Let the bins be independent Poisson counts Y_i with means rate * share_i. Given their total l
 * they are multinomial, whatever the rate, so
 *
 *     P(x; l) = prod Pr(Y_i >= x_i) * Pr(sum of excesses = l - |x|) / Poisson(l; rate),
 *
 * where an excess is Y_i - x_i given Y_i >= x_i. The excesses' distributions are truncated
 * exponential series, and one product of them serves every l that a double can hold at that rate.
 * So the sizes are taken in windows, from the largest down, each with the rate that centres the
 * product on its largest size. All terms are positive, so nothing cancels.
 *
 * The series are log-concave, so a smaller total makes each part stochastically smaller (Efron's
 * theorem): an upper tail that is negligible for a window's largest size is so for all. Lower tails
 * are kept to a depth, and a size whose value falls below it waits for the next window. */
#include "stats/multinomial.h"

#include "stats/convolution.h"
#include "stats/logmath.h"

#define NEGLIGIBLE 1e-18
#define LOG_CERTAIN 40.0 /* a failure with a chance below e^-40 is lost in rounding */
#define MOST_DEPTH 280.0 /* the product of two values that are kept must not underflow */

enum {
    BLOCK = GR_CONVOLUTION_BLOCK, /* zeros on each side of the product */
    MOST_STEPS = 100,
};

typedef struct {
    size_t low, high; /* it hopes to settle these sizes, from low up to but not including high */
    uint64_t largest; /* of those sizes */
    uint64_t spare;   /* the smallest of them, less the vector's size */
    uint64_t excess;  /* the largest, less what the bins need */
    double depth, trusted; /* values of the product are accurate down to trusted = e^-depth */
    double rate;           /* 0 until the bins are expanded */
    double log_met;        /* log prod Pr(Y_i >= x_i) */
} window_t;

void gr_multinomial_free(gr_multinomial_t *self)
{
    GR_RELEASE(&self->wanted);
    GR_RELEASE(&self->bins);
    GR_RELEASE(&self->series);
    GR_RELEASE(&self->product);
    GR_RELEASE(&self->spare);
}

/* Takes in the sizes that a Poisson curve would keep within the depth. The series span the window,
 * so its width is also tied to the vector's size, lest it grow with huge records. */
static window_t plan_window(const uint64_t *sizes, size_t lowest, size_t high, uint64_t size)
{
    double top = (double)(sizes[high - 1] - size);
    double widest = 4096 + 32 * sqrt((double)size);
    size_t low = high - 1;
    while (lowest < low) {
        size_t middle = lowest + (low - lowest) / 2;
        double excess = (double)(sizes[middle] - size);
        if (top - excess <= widest && gr_deviance(excess, top) <= MOST_DEPTH) {
            low = middle;
        } else {
            lowest = middle + 1;
        }
    }
    window_t window = {low, high, .largest = sizes[high - 1], .spare = sizes[low] - size};
    window.depth = fmin(30 + 2 * gr_deviance((double)window.spare, top), MOST_DEPTH);
    window.trusted = exp(-window.depth);
    return window;
}

/* By Chernoff's bound, whether a Poisson or binomial count falls short with a chance below
 * e^-depth. */
static bool is_sure_to_reach(uint32_t least, double mean, double depth)
{
    return mean > least + depth && gr_deviance(least - 1, mean) > depth;
}

/* Whatever the other bins need, this one is left the spare draws beyond its own (the argument of
 * Theorem 2), and those may be sure to fill it. Or, once the rate is known, the counts that would
 * not fill it may lie in the tail that is trimmed anyway. */
static bool constrains_nothing(const gr_bin_t *bin, const window_t *window)
{
    return is_sure_to_reach(bin->least, (double)(window->spare + bin->least) * bin->share,
                            LOG_CERTAIN) ||
           is_sure_to_reach(bin->least, window->rate * bin->share, window->depth + LOG_CERTAIN);
}

/* Keeps the bins that constrain some size in the window, and pools the rest, in order of share. */
static void choose_bins(gr_multinomial_t *self, window_t *window)
{
    gr_bin_t *bins = self->bins.items;
    size_t count = 0;
    double rest = 1;
    window->excess = window->largest;
    for (size_t i = 0; i < self->wanted.count; i++) {
        if (!constrains_nothing(&self->wanted.items[i], window)) {
            bins[count++] = self->wanted.items[i];
            rest -= self->wanted.items[i].share;
            window->excess -= self->wanted.items[i].least;
        }
    }
    if (rest > 0) {
        size_t at = count++;
        for (; at > 0 && bins[at - 1].share > rest; at--) {
            bins[at] = bins[at - 1];
        }
        bins[at] = (gr_bin_t){.share = rest};
    }
    self->bins.count = count;
}

/* Appends the Poisson weights of the counts from `low` to `high`, as far as they matter, relative
 * to that of `*peak`, the likeliest among them. */
static int add_series(gr_doubles_t *series, double mean, uint64_t low, uint64_t high, double cut,
                      gr_stretch_t *stretch, uint64_t *peak)
{
    *peak = GR_MIN(GR_MAX((uint64_t)mean, low), high);
    *stretch = (gr_stretch_t){.first = *peak, .start = series->count};
    double weight = 1;
    while (stretch->first > low && (weight *= (double)stretch->first / mean) >= cut) {
        GR_TRY(GR_PUSH(series, weight));
        stretch->first--;
    }
    for (size_t i = stretch->start, j = series->count; i + 1 < j; i++, j--) {
        double swapped = series->items[i];
        series->items[i] = series->items[j - 1];
        series->items[j - 1] = swapped;
    }
    weight = 1;
    for (uint64_t count = *peak; count <= high && weight >= NEGLIGIBLE; count++) {
        GR_TRY(GR_PUSH(series, weight));
        weight *= mean / (double)(count + 1);
    }
    stretch->count = series->count - stretch->start;
    return GR_OK;
}

typedef struct {
    double mean, variance;
} moments_t;

/* Works out the distribution of a bin's excess, and adds its moments to the total's. */
static int expand_bin(gr_doubles_t *series, window_t *window, gr_bin_t *bin, moments_t *total)
{
    double mean = window->rate * bin->share;
    uint64_t peak;
    GR_TRY(add_series(series, mean, bin->least, UINT64_MAX, window->trusted * NEGLIGIBLE,
                      &bin->excess, &peak));
    bin->excess.first -= bin->least;
    double *weights = series->items + bin->excess.start;
    double sums[3] = {0};
    for (size_t i = 0; i < bin->excess.count; i++) {
        sums[0] += weights[i];
        sums[1] += weights[i] * (double)i;
        sums[2] += weights[i] * (double)(i * i);
    }
    double scale = 1 / sums[0];
    for (size_t i = 0; i < bin->excess.count; i++) {
        weights[i] *= scale;
    }
    window->log_met += gr_log_poisson((double)peak, mean) + log(sums[0]);
    total->mean += (double)bin->excess.first + sums[1] * scale;
    total->variance += (sums[2] - sums[1] * sums[1] * scale) * scale;
    return GR_OK;
}

/* The pool of other features, where it is the largest bin, may be as wide as the records are
 * large. It is expanded last, and only over the counts that are needed. */
static bool ends_with_pool(const gr_multinomial_t *self)
{
    return self->bins.items[self->bins.count - 1].least == 0;
}

/* Expands the bins at a rate that centres the total excess on the window's largest. Newton's
 * method on its logarithm descends to that from the present rate. */
static int expand_bins(gr_multinomial_t *self, window_t *window)
{
    size_t count = self->bins.count - ends_with_pool(self);
    double pooled = ends_with_pool(self) ? self->bins.items[count].share : 0;
    double target = (double)window->excess;
    for (int step = 1;; step++) {
        moments_t total = {window->rate * pooled, window->rate * pooled};
        self->series.count = 0;
        window->log_met = 0;
        for (size_t i = 0; i < count; i++) {
            GR_TRY(expand_bin(&self->series, window, &self->bins.items[i], &total));
        }
        double over = total.mean - target;
        double deviation = sqrt(total.variance);
        if ((over >= -deviation && over <= 1 + GR_MIN(3 * deviation, target)) ||
            step == MOST_STEPS) {
            return GR_OK;
        }
        window->rate *= exp((0.5 - over) / total.variance);
    }
}

static gr_series_t view(const gr_doubles_t *values, const gr_stretch_t *stretch)
{
    return (gr_series_t){values->items + stretch->start, stretch->count};
}

/* Multiplies the product by one bin's series, and trims its tails. */
static int multiply(gr_multinomial_t *self, const window_t *window, const gr_stretch_t *factor,
                    gr_stretch_t *product)
{
    gr_stretch_t next = {product->first + factor->first, BLOCK, product->count + factor->count - 1};
    if (next.first <= window->excess) {
        next.count = GR_MIN(next.count, window->excess - next.first + 1);
    }
    GR_TRY(GR_RESERVE(&self->spare, next.count + 3 * BLOCK));
    double *values = self->spare.items;
    gr_convolution_best().terms(view(&self->product, product), view(&self->series, factor),
                                values + BLOCK, next.count);
    while (next.count > 1 && values[next.start] < window->trusted * NEGLIGIBLE) {
        next.first++, next.start++, next.count--;
    }
    while (next.count > 1 && values[next.start + next.count - 1] < NEGLIGIBLE) {
        next.count--;
    }
    memset(values + next.start - BLOCK, 0, BLOCK * sizeof *values);
    memset(values + next.start + next.count, 0, BLOCK * sizeof *values);
    gr_doubles_t swapped = self->product;
    self->product = self->spare;
    self->spare = swapped;
    *product = next;
    return GR_OK;
}

/* The distribution of the total excess of all bins but the last. */
static int multiply_bins(gr_multinomial_t *self, const window_t *window, gr_stretch_t *product)
{
    GR_TRY(GR_RESERVE(&self->product, 2 * BLOCK + 1));
    memset(self->product.items, 0, (2 * BLOCK + 1) * sizeof(double));
    self->product.items[BLOCK] = 1;
    *product = (gr_stretch_t){0, BLOCK, 1};
    for (size_t i = 0; i + 1 < self->bins.count; i++) {
        GR_TRY(multiply(self, window, &self->bins.items[i].excess, product));
    }
    return GR_OK;
}

/* Expands the pool over the counts that, with the product, can make up a size in the window. */
static int expand_pool(gr_multinomial_t *self, const window_t *window, const gr_stretch_t *product,
                       uint64_t least_excess)
{
    gr_bin_t *pool = &self->bins.items[self->bins.count - 1];
    double mean = window->rate * pool->share;
    uint64_t low = least_excess - GR_MIN(least_excess, product->first + product->count - 1);
    uint64_t high = window->excess - GR_MIN(window->excess, product->first);
    uint64_t peak;
    GR_TRY(add_series(&self->series, mean, low, high, window->trusted * NEGLIGIBLE, &pool->excess,
                      &peak));
    double scale = exp(gr_log_poisson((double)peak, mean));
    for (size_t i = pool->excess.start; i < self->series.count; i++) {
        self->series.items[i] *= scale;
    }
    return GR_OK;
}

/* One term of the product times the last bin's series. */
static double coefficient(const gr_multinomial_t *self, const gr_stretch_t *product,
                          uint64_t excess)
{
    const gr_stretch_t *last = &self->bins.items[self->bins.count - 1].excess;
    if (excess < product->first + last->first) {
        return 0;
    }
    return gr_convolution_best().term(view(&self->product, product), view(&self->series, last),
                                      excess - product->first - last->first);
}

/* Chooses and expands the bins. Returns 0 if there is but one, which then takes every draw. */
static int prepare_bins(gr_multinomial_t *self, window_t *window)
{
    choose_bins(self, window);
    if (self->bins.count == 1) {
        return 0;
    }
    window->rate = (double)window->largest; /* never too low: what a bin needs only adds to it */
    GR_TRY(expand_bins(self, window));
    bool any_to_pool = false;
    for (size_t i = 0; i < self->bins.count; i++) {
        const gr_bin_t *bin = &self->bins.items[i];
        any_to_pool |= bin->least > 0 && constrains_nothing(bin, window);
    }
    if (any_to_pool) {
        choose_bins(self, window);
        GR_TRY(expand_bins(self, window));
    }
    return 1;
}

/* Settles the window's largest size and as many below it as it can, and lowers `high` past them. */
static int settle(gr_multinomial_t *self, window_t *window, const uint64_t *sizes,
                  double *log_chances)
{
    int constrained = prepare_bins(self, window);
    if (constrained <= 0) {
        while (window->high > window->low) {
            log_chances[--window->high] = 0;
        }
        return constrained;
    }
    gr_stretch_t product;
    uint64_t needed = window->largest - window->excess;
    GR_TRY(multiply_bins(self, window, &product));
    if (ends_with_pool(self)) {
        GR_TRY(expand_pool(self, window, &product, sizes[window->low] - needed));
    }
    for (size_t top = window->high; window->high > window->low; window->high--) {
        uint64_t size = sizes[window->high - 1];
        double value = coefficient(self, &product, size - needed);
        if (value < window->trusted && window->high < top) {
            break;
        }
        double log_chance =
            log(value) - gr_log_poisson((double)size, window->rate) + window->log_met;
        log_chances[window->high - 1] = GR_MIN(log_chance, 0);
    }
    return GR_OK;
}

static int compare_bins(const void *left, const void *right)
{
    const gr_bin_t *a = left;
    const gr_bin_t *b = right;
    return a->share != b->share ? GR_COMPARE(a->share, b->share) : GR_COMPARE(a->least, b->least);
}

int gr_multinomial_contain(gr_multinomial_t *self, const double *shares, const gr_vector_t *vector,
                           const uint64_t *sizes, size_t count, double *log_chances)
{
    GR_TRY(GR_RESIZE(&self->wanted, vector->length));
    GR_TRY(GR_RESERVE(&self->bins, (size_t)vector->length + 1));
    for (uint32_t i = 0; i < vector->length; i++) {
        gr_entry_t entry = vector->entries[i];
        self->wanted.items[i] = (gr_bin_t){.share = shares[entry.feature], .least = entry.count};
    }
    /* Narrow series first keeps the product short for longest. */
    qsort(self->wanted.items, self->wanted.count, sizeof(gr_bin_t), compare_bins);

    uint64_t size = gr_vector_size(vector);
    size_t lowest = 0;
    while (lowest < count && sizes[lowest] < size) {
        log_chances[lowest++] = -INFINITY;
    }
    while (count > lowest) {
        window_t window = plan_window(sizes, lowest, count, size);
        GR_TRY(settle(self, &window, sizes, log_chances));
        count = window.high;
    }
    return GR_OK;
}
