#include "harness/harness.h"

#include <gesso/registry.h>

#include <string.h>

enum { MOST = 128 };

GESSO_REGISTER_TYPE(.class_name = "tree", .name = "sapling", .version = 1);
GESSO_REGISTER_TYPE(.class_name = "tree", .name = "tall oak", .version = 10);
GESSO_REGISTER_TYPE(.class_name = "tree", .group = "default", .name = "young oak", .version = 9);
GESSO_REGISTER_TYPE(.class_name = "tree", .group = "winter", .name = "bare oak", .version = 2);
GESSO_REGISTER_TYPE(.class_name = "tree", .group = "winter", .name = "spruce", .version = 3);
GESSO_REGISTER_TYPE(.class_name = "rock", .name = "slate");
GESSO_REGISTER_TYPE(.class_name = "rock", .name = "granite");
GESSO_REGISTER_TYPE(.class_name = "rock", .name = "marble");
GESSO_REGISTER_TYPE(.class_name = "snowman", .group = "winter", .name = "frosty");

static const char *type_made_for(const char *class_name) {
    gesso_object object = gesso_object_create(class_name);
    REQUIRE(object.id != 0);
    const char *name = gesso_object_type(object)->name;
    gesso_object_destroy(object);
    return name;
}

CASE_WITHOUT_DEVICE(registry, groups_and_versions_choose_the_type) {
    EXPECT(gesso_types_check());
    EXPECT_TEXT(type_made_for("tree"), "tall oak");
    EXPECT_TEXT(type_made_for("rock"), "granite");
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "snowman winter", gesso_object_create("snowman").id);
    gesso_object summer = gesso_object_create("tree");

    char group[] = "winter";
    EXPECT(gesso_select_group(group));
    memset(group, 0, sizeof group);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "wintre winter", gesso_select_group("wintre"));
    EXPECT_TEXT(gesso_selected_group(), "winter");
    EXPECT_TEXT(type_made_for("tree"), "spruce");
    EXPECT_TEXT(type_made_for("rock"), "granite");
    EXPECT_TEXT(type_made_for("snowman"), "frosty");

    gesso_object copy = gesso_object_clone(summer);
    gesso_object named = gesso_object_create_named("sapling");
    EXPECT_TEXT(gesso_object_type(copy)->name, "tall oak");
    EXPECT(gesso_object_type(named) == gesso_type_named("sapling"));
    gesso_object_destroy(summer);
    gesso_object_destroy(copy);
    gesso_object_destroy(named);
    EXPECT(gesso_select_group(NULL));
    EXPECT_TEXT(type_made_for("tree"), "tall oak");
}

static void expect_sorted_with(const char *const *names, size_t count, const char *wanted) {
    bool found = false;
    REQUIRE(count <= MOST);
    for (size_t i = 0; i < count; i++) {
        EXPECT(i == 0 || strcmp(names[i - 1], names[i]) < 0);
        found = found || strcmp(names[i], wanted) == 0;
    }
    EXPECT(found);
}

CASE_WITHOUT_DEVICE(registry, lists_classes_groups_and_types) {
    const char *names[MOST];
    expect_sorted_with(names, gesso_classes(names, MOST), "snowman");
    expect_sorted_with(names, gesso_classes(names, MOST), "sign");
    expect_sorted_with(names, gesso_groups(names, MOST), "winter");
    expect_sorted_with(names, gesso_groups(names, MOST), GESSO_DEFAULT_GROUP);
    EXPECT_EQ(gesso_groups(NULL, 0), gesso_groups(names, MOST));

    const gesso_type *types[3] = {NULL};
    REQUIRE(gesso_types("tree", types, 2) == 5 && types[0] && types[1]);
    EXPECT_TEXT(types[0]->name, "bare oak");
    EXPECT_TEXT(types[1]->name, "sapling");
    EXPECT(types[2] == NULL);
    EXPECT_EQ(gesso_types("shrub", types, 3), 0);
}

CASE_WITHOUT_DEVICE(registry, refuses_what_is_not_registered) {
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "shrub tree", gesso_object_create("shrub").id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "tree granite", gesso_object_create_named("tree").id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "null", gesso_object_create(NULL).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "null", gesso_type_named(NULL));
    gesso_type stranger = *gesso_type_named("slate");
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "registered",
                   gesso_object_create_with(&stranger, NULL).id);
}
