#include "support/suite.h"

#include <stdio.h>
#include <unistd.h>

const char *shared_path(const char *name)
{
    static char path[4096];
    const char *folder = getenv("SHARED");
    snprintf(path, sizeof path, "%s/%s", folder != NULL ? folder : "../shared", name);
    if (access(path, R_OK) != 0) {
        fprintf(stderr, "SKIP  no reference data: %s\n", name);
        return NULL;
    }
    return path;
}

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc > 0 ? argv[0] : "tests");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 600);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
