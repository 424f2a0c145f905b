/* What reaches stderr when the program has set no handler. */
#include <gesso/error.h>

#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <string.h>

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

static void draw_stale_meshes(int meshes, int frames) {
    for (int i = 0; i < meshes * frames; i++) {
        gesso_report(GESSO_ERROR_HANDLE, "draw", "mesh %d is stale", i % meshes);
    }
}

/* Of those on stderr that hold `text`. */
static int count_lines(const char *text) {
    fclose(stderr);
    int count = 0;
    for (char line[128]; fgets(line, sizeof line, cr_get_redirected_stderr());) {
        count += strstr(line, text) != NULL;
    }
    return count;
}

Test(errors, each_of_many_messages_is_folded) {
    draw_stale_meshes(65, 1000);
    cr_assert_eq(count_lines("is stale"), 2 * 65);
}

Test(errors, messages_past_the_table_are_folded_by_kind) {
    draw_stale_meshes(50000, 3);
    /* The others show as the 1st, the 100th and the 10,000th. */
    cr_assert_eq(count_lines("is stale"), 1024 + 3);
}

Test(errors, a_new_kind_shows_when_the_table_is_full) {
    draw_stale_meshes(2000, 1);
    gesso_report(GESSO_ERROR_HANDLE, "draw", "pipeline %d is stale", 7);
    cr_assert_eq(count_lines("draw: pipeline 7 is stale"), 1);
}
