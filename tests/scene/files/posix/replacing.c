/* What saving does to links, owners and permissions. */
#include "../support.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OWNER = 60001, OTHER_USER = 60002, GROUP = 60003, OTHER_GROUP = 60004 };

static const char EMPTY_SAVE[] = "{\n  \"version\": 1,\n  \"prototypes\": [],\n"
                                 "  \"objects\": [\n  ]\n}\n";

static bool save_to(const char *path) {
    gesso_world world = gesso_world_create();
    bool saved = gesso_world_save(world, path);
    gesso_world_destroy(world);
    return saved;
}

static struct stat status_of(const char *path) {
    struct stat status;
    REQUIRE(lstat(path, &status) == 0);
    return status;
}

static const char *put_link(const char *name, const char *target) {
    REQUIRE(symlink(expand(target), path_of(name)) == 0);
    return path_of(name);
}

CASE_WITHOUT_DEVICE(replacing, dangling_links_are_followed_and_kept) {
    const char *end = path_of("saves/deep/@-end.json");
    const char *third = put_link("saves/@-third", "deep/@-end.json");
    const char *first = put_link("@-first", put_link("old/@-second", "../saves/@-third"));
    EXPECT(save_to(first));
    EXPECT(S_ISLNK(status_of(first).st_mode) && S_ISLNK(status_of(third).st_mode));
    EXPECT_TEXT(text_of(end), EMPTY_SAVE);
}

CASE_WITHOUT_DEVICE(replacing, a_link_that_can_lead_nowhere_is_refused) {
    const char *links[] = {put_link("@-unmounted", "nowhere/a.json"), put_link("@-loop", "@-loop")};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        EXPECT_REFUSED(GESSO_ERROR_FILE, "cannot save", save_to(links[i]));
        EXPECT(S_ISLNK(status_of(links[i]).st_mode));
    }
}

static void skip_without_a_disk(void) {
    if (FILES_IN_MEMORY) {
        SKIP("a browser's files have no hard links, owners or pipes");
    }
}

CASE_WITHOUT_DEVICE(replacing, another_hard_link_keeps_the_old_save) {
    skip_without_a_disk();
    const char *path = put_file("@-linked.json", "old");
    REQUIRE(link(path, path_of("@-snapshot.json")) == 0 && chmod(path, 0664) == 0);
    EXPECT(save_to(path));
    EXPECT_TEXT(text_of(path), EMPTY_SAVE);
    EXPECT_EQ(status_of(path).st_mode & 0777, 0664);
    EXPECT_TEXT(text_of(path_of("@-snapshot.json")), "old");
}

/* Has a user save over a file of OWNER's, in a folder that any user can reach. */
static struct stat after_save_by(uid_t user, gid_t group, mode_t mode) {
    char folder[] = "/tmp/gesso-XXXXXX";
    char path[sizeof folder + sizeof "/save"];
    REQUIRE(mkdtemp(folder) && chmod(folder, 0777) == 0);
    snprintf(path, sizeof path, "%s/save", folder);
    bool ready = save_to(path) && chmod(path, mode) == 0 && chown(path, OWNER, GROUP) == 0;
    gid_t own_group = getegid();
    bool saved = ready && setegid(group) == 0 && seteuid(user) == 0 && save_to(path);
    REQUIRE(seteuid(getuid()) == 0 && setegid(own_group) == 0);
    struct stat status = status_of(path);
    REQUIRE(unlink(path) == 0 && rmdir(folder) == 0);
    if (!ready) {
        SKIP("the process may not give files to other users");
    }
    EXPECT(saved);
    return status;
}

CASE_WITHOUT_DEVICE(replacing, owner_and_group_stay_where_the_process_may) {
    skip_without_a_disk();
    struct stat status = after_save_by(0, 0, 0640);
    EXPECT_EQ(status.st_uid, OWNER);
    EXPECT_EQ(status.st_gid, GROUP);
    EXPECT_EQ(status.st_mode & 0777, 0640);

    status = after_save_by(OTHER_USER, GROUP, 0660);
    EXPECT(status.st_uid == OTHER_USER && status.st_gid == GROUP);
    EXPECT_EQ(status.st_mode & 0777, 0660);

    status = after_save_by(OWNER, OTHER_GROUP, 0664);
    EXPECT(status.st_uid == OWNER && status.st_gid == OTHER_GROUP);
    EXPECT_EQ(status.st_mode & 0777, 0644);
}

CASE_WITHOUT_DEVICE(moves, a_game_that_is_installed_as_links_is_marked) {
    put_file("old/kinds/@-linked.json", KINDS(BOX));
    const char *link = put_link("new/kinds/@-linked.json", "../../old/kinds/@-linked.json");
    REQUIRE(gesso_set_prototype_folder(put_link("@-current", "new")));
    gesso_world world = gesso_world_create();
    EXPECT(gesso_prototypes_load(gesso_world_prototypes(world), link));
    EXPECT(gesso_world_save(world, path_of("saves/@.json")));
    EXPECT(strstr(text_of(path_of("saves/@.json")), expand("'../new/./kinds/@-linked.json'")) !=
           NULL);
    gesso_world_destroy(world);
    gesso_set_prototype_folder(NULL);
}

CASE_WITHOUT_DEVICE(scene_files, a_level_that_names_a_pipe_is_refused) {
    skip_without_a_disk();
    REQUIRE(mkfifo(path_of("@-pipe"), 0600) == 0);
    const char *level = "{'version': 1, 'prototypes': ['@-pipe'], 'objects': []}";
    EXPECT_REFUSED(GESSO_ERROR_FILE, "pipe plain", load_texts(KINDS(BOX), level, NULL).id);
}
