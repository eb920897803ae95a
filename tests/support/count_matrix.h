/* Random count data of any size, both as a database and as a plain matrix. */
#ifndef TESTS_SUPPORT_COUNT_MATRIX_H
#define TESTS_SUPPORT_COUNT_MATRIX_H

#include "data/database.h"

/* A record is a number of draws, in which the first features are the likeliest. */
typedef struct {
    uint32_t records, features;
    uint32_t draws;       /* the most in a record */
    uint32_t top_step;    /* the most that a draw adds to a count */
    uint32_t min_support; /* at which to search it */
} count_shape_t;

typedef struct {
    count_shape_t shape;
    uint32_t *counts; /* by record, then feature */
    gr_database_t database;
} count_matrix_t;

void count_matrix_make(count_matrix_t *self, count_shape_t shape, uint64_t seed);
void count_matrix_free(count_matrix_t *self);

#endif
