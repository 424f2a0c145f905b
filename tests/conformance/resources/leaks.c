/* What gesso_shutdown says of the objects that are left. */
#include "support/buffers.h"
#include "support/show.h"

#include <stdio.h>
#include <string.h>

static char listing[1024];

static void list_leak(const gesso_error *error, void *user) {
    (void)user;
    EXPECT_EQ(error->code, GESSO_ERROR_LEAK);
    EXPECT_TEXT(error->call, "gesso_shutdown");
    size_t length = strlen(listing);
    snprintf(listing + length, sizeof listing - length, "%s\n", error->message);
}

static void start_listing_device(void) {
    gesso_desc desc = device_limits;
    REQUIRE(gesso_init(&desc));
    listing[0] = '\0';
}

static const char *shut_down_and_list(void) {
    gesso_set_error_handler(list_leak, NULL);
    gesso_shutdown();
    watch_errors();
    return listing;
}

static gesso_texture labelled_texture(const char *label) {
    return gesso_texture_create(&(gesso_texture_desc){
        .width = 4, .height = 4, .mips = 3, .usage = GESSO_TEXTURE_TARGET, .label = label});
}

CASE_WITHOUT_DEVICE(leaks, are_listed_by_label_and_the_rest_counted) {
    start_listing_device();
    gesso_texture crate = labelled_texture("crate");
    gesso_texture_destroy(labelled_texture("barrel"));
    labelled_texture(NULL);
    labelled_texture(NULL);
    gesso_sampler_create(&(gesso_sampler_desc){0});
    make_buffer(0, NULL, 16);
    gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = crate, .label = "shadows"});
    EXPECT_TEXT(shut_down_and_list(), "pass \"shadows\" was never ended\n"
                                      "1 unlabelled sampler object was never destroyed\n"
                                      "texture \"crate\" was never destroyed\n"
                                      "2 unlabelled texture objects were never destroyed\n"
                                      "buffer \"store\" was never destroyed\n");
    EXPECT_EQ(gesso_get_caps()->max_texture_size, 0);
}

CASE_WITHOUT_DEVICE(leaks, leave_out_what_gesso_made_for_itself) {
    start_listing_device();
    gesso_texture texture = labelled_texture("crate");
    EXPECT(gesso_texture_generate_mips(texture));
    EXPECT(gesso_transient(GESSO_BYTES(texture)).length.value > 0);
    gesso_texture view = gesso_texture_view(&(gesso_view_desc){.texture = texture, .label = "lid"});
    gesso_texture_destroy(texture);
    gesso_texture_destroy(view);
    EXPECT_TEXT(shut_down_and_list(), "");
}
