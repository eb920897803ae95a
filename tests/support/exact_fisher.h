/* Fisher's test in whole numbers, for up to 64 records. It shares no logic with the library. */
#ifndef TESTS_SUPPORT_EXACT_FISHER_H
#define TESTS_SUPPORT_EXACT_FISHER_H

#include "correct/fisher.h"

enum {
    EXACT_FISHER_RECORDS = 64
};

/* Plain probabilities, not logarithms. */
typedef struct {
    double p[EXACT_FISHER_RECORDS + 1][EXACT_FISHER_RECORDS + 1]; /* by support and positives */
    double psi[EXACT_FISHER_RECORDS + 2];                         /* by support */
} exact_fisher_t;

void exact_fisher_fill(exact_fisher_t *self, const gr_fisher_t *test);

#endif
