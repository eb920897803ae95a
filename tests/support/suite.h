/* What every file in tests/unit provides, and the checks that they share. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <stdbool.h>
#include <stdlib.h>

/* Adds the file's tests. */
void add_tests(TCase *tests);

/* The path of a file in the reference data, valid until the next call. Where the data is absent,
 * says that the test is skipped and returns NULL. */
const char *shared_path(const char *name);

/* Check's own assertions make a system call when they pass, which is too slow for inner loops. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("failed: %s", #condition);                                                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define REQUIRE_OK(call) REQUIRE((call) >= 0)

#endif
