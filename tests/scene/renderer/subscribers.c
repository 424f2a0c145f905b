/* These renderables only take notes, so any pass will do and no device is needed. */
#include "harness/harness.h"

#include <gesso/renderer.h>

#include <string.h>

enum { CROWD = 3000 };

static const gesso_pass ANY_PASS = {1};
static const gesso_frame FRAME = {.width = 8, .height = 4};

static char letters[] = "abcdef";
static char crowd[CROWD];
static gesso_renderer renderer;
static char story[32];
static char *drawn[CROWD];
static size_t drawn_count;

/* A capital begins a run of one function. */
static void tell(void *letter, const gesso_slice *slice) {
    story[strlen(story)] = (char)(*(char *)letter - (slice->continues ? 0 : 'a' - 'A'));
}

static void list(void *member, const gesso_slice *slice) {
    (void)slice;
    drawn[drawn_count++] = member;
}

static const char *frame_story(void) {
    memset(story, 0, sizeof story);
    drawn_count = 0;
    EXPECT(gesso_renderer_draw(renderer, ANY_PASS, &FRAME));
    return story;
}

static void subscribe_letters(const char *which) {
    for (; *which; which++) {
        EXPECT(gesso_renderer_subscribe(renderer, tell, strchr(letters, *which)));
    }
}

CASE_WITHOUT_DEVICE(renderer, draws_in_subscription_order) {
    renderer = gesso_renderer_create();
    gesso_renderer other = gesso_renderer_create();
    EXPECT_TEXT(frame_story(), "");
    subscribe_letters("cabca");
    gesso_renderer_subscribe(renderer, list, letters);
    subscribe_letters("d");
    EXPECT_TEXT(frame_story(), "CabD");
    EXPECT_EQ(gesso_renderer_count(renderer), 5);

    gesso_renderer_unsubscribe(renderer, tell, letters);
    gesso_renderer_unsubscribe(renderer, tell, letters);
    gesso_renderer_unsubscribe(renderer, NULL, letters);
    gesso_renderer_unsubscribe(other, list, letters);
    EXPECT(!gesso_renderer_has_subscribed(renderer, tell, letters));
    EXPECT(!gesso_renderer_has_subscribed(renderer, NULL, letters));
    EXPECT(gesso_renderer_has_subscribed(renderer, list, letters));
    EXPECT(!gesso_renderer_has_subscribed(other, list, letters));
    subscribe_letters("a");
    EXPECT_TEXT(frame_story(), "CbDa");
    EXPECT_EQ(gesso_renderer_count(renderer), 5);
    gesso_renderer_destroy(renderer);
    gesso_renderer_destroy(other);
}

static void meddle(void *self, const gesso_slice *slice) {
    gesso_renderer_unsubscribe(renderer, meddle, self);
    gesso_renderer_unsubscribe(renderer, tell, &letters[0]);
    gesso_renderer_unsubscribe(renderer, tell, &letters[2]);
    gesso_renderer_unsubscribe(renderer, tell, &letters[3]);
    subscribe_letters("fbd");
    for (size_t i = 0; i < CROWD; i++) {
        gesso_renderer_subscribe(renderer, list, &crowd[i]);
    }
    EXPECT_REFUSED(GESSO_ERROR_STATE, "frame", gesso_renderer_draw(renderer, slice->pass, &FRAME));
    EXPECT_ERROR(GESSO_ERROR_STATE, "frame", gesso_renderer_destroy(renderer));
}

CASE_WITHOUT_DEVICE(renderer, can_be_changed_from_inside_a_draw) {
    renderer = gesso_renderer_create();
    subscribe_letters("ab");
    gesso_renderer_subscribe(renderer, meddle, NULL);
    subscribe_letters("cde");
    EXPECT_TEXT(frame_story(), "AbE");
    EXPECT_EQ(drawn_count, 0);
    EXPECT_TEXT(frame_story(), "Befd");
    EXPECT_EQ(drawn_count, CROWD);
    gesso_renderer_destroy(renderer);
}

static void expect_order(const uint32_t joined[CROWD]) {
    size_t members = 0;
    for (size_t i = 0; i < CROWD; i++) {
        members += joined[i] != 0;
    }
    frame_story();
    EXPECT_EQ(drawn_count, members);
    EXPECT_EQ(gesso_renderer_count(renderer), members);
    uint32_t before = 0;
    for (size_t i = 0; i < drawn_count && EXPECT(joined[drawn[i] - crowd] > before); i++) {
        before = joined[drawn[i] - crowd];
    }
}

CASE_WITHOUT_DEVICE(renderer, follows_a_model_through_growing_and_shrinking) {
    renderer = gesso_renderer_create();
    uint32_t *joined = scratch(CROWD * sizeof *joined); /* the step at which each did, or 0 */
    uint32_t random = 1;
    for (uint32_t step = 1; step <= 120000; step++) {
        random = random * 1664525U + 1013904223U;
        size_t who = (random >> 8) % CROWD;
        REQUIRE(gesso_renderer_has_subscribed(renderer, list, &crowd[who]) == (joined[who] != 0));
        if (random >> 28 < (step / 20000 % 2 ? 1U : 14U)) {
            gesso_renderer_subscribe(renderer, list, &crowd[who]);
            joined[who] = joined[who] ? joined[who] : step;
        } else {
            gesso_renderer_unsubscribe(renderer, list, &crowd[who]);
            joined[who] = 0;
        }
        if (step % 5000 == 0) {
            expect_order(joined);
        }
    }
    gesso_renderer_destroy(renderer);
}

static void keep_slice(void *kept, const gesso_slice *slice) {
    *(gesso_slice *)kept = *slice;
}

CASE_WITHOUT_DEVICE(renderer, tells_a_whole_frame_as_one_slice) {
    renderer = gesso_renderer_create();
    gesso_slice slice = {0};
    gesso_renderer_subscribe(renderer, keep_slice, &slice);
    gesso_frame frame = {.width = 8,
                         .height = 4,
                         .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1},
                         .projection = {[0] = 2, [5] = 3, [10] = 4, [11] = -1, [14] = 9}};
    gesso_renderer_draw(renderer, ANY_PASS, &frame);
    EXPECT(slice.pass.id == ANY_PASS.id && slice.frame == &frame);
    EXPECT(slice.x == 0 && slice.y == 0 && slice.width == 8 && slice.height == 4);
    const float product[16] = {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, -1, 10, 18, 37, -7};
    for (int i = 0; i < 16; i++) {
        EXPECT_NEAR(slice.projection[i], frame.projection[i], 0);
        EXPECT_NEAR(slice.view_projection[i], product[i], 0);
    }
    frame_story();
    for (int i = 0; i < 16; i++) {
        EXPECT_NEAR(slice.view_projection[i], i % 5 == 0, 0);
    }

    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "null", gesso_renderer_subscribe(renderer, NULL, NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "null", gesso_renderer_draw(renderer, ANY_PASS, NULL));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "pass",
                   gesso_renderer_draw(renderer, (gesso_pass){0}, &FRAME));
    gesso_renderer_destroy(renderer);
    gesso_renderer_destroy((gesso_renderer){0});
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "destroyed", gesso_renderer_subscribe(renderer, tell, NULL));
}
