#include <math.h>
#include <stdio.h>

#include "core/hash.h"
#include "core/logp.h"
#include "core/parallel.h"
#include "core/texts.h"
#include "support/suite.h"

static int compare_u32(const void *a, const void *b)
{
    return GR_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

START_TEST(sorting_agrees_with_qsort)
{
    gr_random_t random = gr_random_seeded(1, (uint64_t)_i);
    uint32_t ours[3000];
    uint32_t theirs[3000];
    size_t count = gr_random_below(&random, 3000);
    for (size_t i = 0; i < count; i++) {
        ours[i] = theirs[i] = (uint32_t)gr_random_next(&random) >> _i;
    }
    gr_sort_u32(ours, count);
    qsort(theirs, count, sizeof *theirs, compare_u32);
    ck_assert_mem_eq(ours, theirs, count * sizeof *ours);
}
END_TEST

START_TEST(a_dictionary_numbers_texts_by_first_appearance)
{
    gr_dictionary_t dictionary = {0};
    for (uint32_t i = 0; i < 200000; i++) {
        char text[16];
        uint32_t id;
        int length = snprintf(text, sizeof text, "%u", i % 70000);
        REQUIRE_OK(gr_dictionary_intern(&dictionary, text, (size_t)length, &id));
        REQUIRE(id == i % 70000);
    }
    ck_assert_str_eq(gr_dictionary_text(&dictionary, 69999), "69999");
    ck_assert_uint_eq(gr_dictionary_find(&dictionary, "70000", 5), GR_NONE);
    gr_dictionary_free(&dictionary);
}
END_TEST

START_TEST(reals_print_as_printf_does)
{
    gr_random_t random = gr_random_seeded(2, 0);
    gr_buffer_t text = {0};
    for (int i = 0; i < 5000; i++) {
        double value = exp((gr_random_unit(&random) - 0.5) * (i % 2 ? 40 : 1000));
        char expected[64];
        snprintf(expected, sizeof expected, "%.6g %.9g", value, -value);
        text.count = 0;
        gr_buffer_add_exp(&text, log(value), 6);
        gr_buffer_add_char(&text, ' ');
        gr_buffer_add_real(&text, -value, 9);
        ck_assert_str_eq(gr_buffer_text(&text), expected);
    }
    gr_buffer_free(&text);
}
END_TEST

START_TEST(probabilities_survive_text_at_any_depth)
{
    const char *const values[] = {"1", "0.05", "0.0001", "1e-05", "1.09e-10220", "0"};
    for (size_t i = 0; i < GR_LENGTH(values); i++) {
        gr_buffer_t text = {0};
        double log_value;
        ck_assert(gr_parse_log(values[i], &log_value));
        gr_buffer_add_exp(&text, log_value, 6);
        ck_assert_str_eq(gr_buffer_text(&text), values[i]);
        gr_buffer_free(&text);
    }
    const char *const wrong[] = {"", ".", "-1", "1e", "0.1x", "1.2.3", "nan"};
    for (size_t i = 0; i < GR_LENGTH(wrong); i++) {
        double log_value;
        ck_assert(!gr_parse_log(wrong[i], &log_value));
    }
}
END_TEST

static int fail_from_seven(void *context, unsigned worker, size_t index, gr_error_t *error)
{
    (void)context, (void)worker;
    return index >= 7 ? GR_FAIL(error, GR_ERR_DATA, "job %zu", index) : GR_OK;
}

START_TEST(parallel_jobs_report_the_earliest_failure)
{
    gr_error_t error;
    ck_assert_int_eq(gr_parallel_for(4, 7, fail_from_seven, NULL, &error), GR_OK);
    ck_assert_int_eq(gr_parallel_for(4, 100, fail_from_seven, NULL, &error), GR_ERR_DATA);
    ck_assert_str_eq(error.message, "job 7");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sorting_agrees_with_qsort, 0, 32);
    tcase_add_test(tests, a_dictionary_numbers_texts_by_first_appearance);
    tcase_add_test(tests, reals_print_as_printf_does);
    tcase_add_test(tests, probabilities_survive_text_at_any_depth);
    tcase_add_test(tests, parallel_jobs_report_the_earliest_failure);
}
