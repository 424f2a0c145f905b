/* What reaches stderr when the program has set no handler. */
#include <gesso/error.h>

#include <criterion/criterion.h>
#include <criterion/redirect.h>

TestSuite(errors, .init = cr_redirect_stderr);

Test(errors, repeats_are_folded_even_when_they_alternate) {
    for (int i = 0; i < 10001; i++) {
        gesso_report(GESSO_ERROR_SIZE, "draw", "too short");
        if (i < 99) {
            gesso_report(GESSO_ERROR_RANGE, "write", "too far");
        }
    }
    fflush(stderr);
    cr_assert_stderr_eq_str("draw: too short\n"
                            "write: too far\n"
                            "draw: too short (100 times)\n"
                            "draw: too short (10000 times)\n");
}
