/* Steps that begin, fork and end passes, and put queries and groups in them. */
#include "harness/idle_gpu.h"
#include "steps.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_OPEN = 3, MOST_GROUPS = 4 };

static const char *const load_names[] = {"clear", "keep"};
static const char *const store_names[] = {"keep", "discard"};

static object *add_pass(uint32_t traits) {
    object *made = add_object(PASS, traits | ROOT);
    made->pass.root = made;
    made->pass.number = ++model.passes_begun;
    made->pass.done = record(made, run_nothing);
    object **link = &model.first_pass;
    while (*link) {
        link = &(*link)->pass.next;
    }
    *link = made;
    model.frame.passes++;
    return made;
}

static float clear_channel(void) {
    const float odd[] = {NAN, INFINITY, -INFINITY, -1, 1e30F};
    return one_in(16) ? odd[below(COUNT_OF(odd))] : (float)below(128) / 255;
}

static void attach_color(attachments *attached, uint32_t traits) {
    object *color = attached->color = some_texture(TARGET | COLOR | traits);
    gesso_color_attachment *desc = &attached->desc.color[0];
    desc->texture = HANDLE(texture, color);
    desc->level = one_in(2) ? 0 : below(color->texture.info.mips);
    desc->layer = below(layers_in(color, desc->level));
    desc->load = one_in(3) ? GESSO_LOAD_CLEAR : GESSO_LOAD_KEEP;
    desc->store = one_in(12) ? GESSO_STORE_DISCARD : GESSO_STORE_KEEP;
    desc->clear.r = clear_channel();
    desc->clear.g = clear_channel();
    desc->clear.b = clear_channel();
    desc->clear.a = clear_channel();
    attached->color_image = color->texture.images[desc->level][desc->layer];
}

static object *texture_as_large_as(const image *size, uint32_t traits) {
    object *found = pick(TEXTURE, traits);
    bool fits = found && found->texture.info.width == size->width &&
                found->texture.info.height == size->height;
    return fits ? found : new_texture(traits, size->width, size->height);
}

static void attach_resolve(attachments *attached) {
    object *resolve = attached->resolve =
        texture_as_large_as(attached->color_image, TARGET | COLOR | ONE_SAMPLE | FLAT);
    attached->desc.color[0].resolve.texture = HANDLE(texture, resolve);
    attached->resolve_image = resolve->texture.images[0][0];
}

static void attach_depth(attachments *attached) {
    object *depth = attached->depth = texture_as_large_as(attached->color_image, DEPTH);
    gesso_depth_attachment *desc = &attached->desc.depth;
    desc->texture = HANDLE(texture, depth);
    desc->layer = below(depth->texture.info.layers);
    desc->load = one_in(2) ? GESSO_LOAD_CLEAR : GESSO_LOAD_KEEP;
    desc->store = one_in(8) ? GESSO_STORE_DISCARD : GESSO_STORE_KEEP;
    desc->clear = (gesso_optional_float)GESSO_SET((float)between(DEPTHS / 2, DEPTHS) / DEPTHS);
    desc->read_only = one_in(4);
    attached->depth_image = depth->texture.images[0][desc->layer];
}

static void say_begin(const object *pass) {
    const attachments *attached = &pass->pass.attached;
    const gesso_color_attachment *color = &attached->desc.color[0];
    const gesso_depth_attachment *depth = &attached->desc.depth;
    char rest[96] = "";
    if (attached->depth) {
        snprintf(rest, sizeof rest, "; depth %s, layer %u, %s, then %s%s", attached->depth->name,
                 depth->layer, load_names[depth->load], store_names[depth->store],
                 depth->read_only ? ", read-only" : "");
    } else if (attached->resolve) {
        snprintf(rest, sizeof rest, "; resolve to %s", attached->resolve->name);
    }
    say("%s = gesso_pass_begin(%s, level %u, layer %u, %s, then %s%s%s)", pass->name,
        attached->color->name, color->level, color->layer, load_names[color->load],
        store_names[color->store], rest, attached->desc.any_order ? "; any_order" : "");
}

/* Drivers disagree on the samples that a point covers, so a multisampled pass gets no draws. */
static object *begin_render_pass(uint32_t target_traits) {
    object *made = add_pass(RENDERS);
    attachments *attached = &made->pass.attached;
    attach_color(attached, target_traits);
    mark_used(attached->color, made, true);
    if (!has(attached->color, ONE_SAMPLE)) {
        made->traits = ROOT;
        attach_resolve(attached);
        mark_used(attached->resolve, made, true);
    } else if (one_in(3)) {
        attach_depth(attached);
        mark_used(attached->depth, made, !attached->desc.depth.read_only);
    }
    attached->desc.any_order = one_in(4);
    attached->desc.label = one_in(2) ? made->name : NULL;
    made->traits |= attached->desc.label ? 0U : UNLABELLED;
    const image *target = attached->color_image;
    made->pass.bound.viewport = made->pass.bound.scissor =
        (gesso_rect){0, 0, (int32_t)target->width, (int32_t)target->height};
    record(made, run_loads);
    say_begin(made);
    set_id(made, gesso_pass_begin(&attached->desc).id);
    return made;
}

static object *begin_compute_pass(void) {
    if (!gesso_get_caps()->compute) {
        announce_errors(GESSO_ERROR_UNSUPPORTED, "gesso_compute_begin(NULL)", 1);
        check_refusal(gesso_compute_begin(NULL).id);
        return NULL;
    }
    object *made = add_pass(COMPUTES);
    say("%s = gesso_compute_begin()", made->name);
    set_id(made, gesso_compute_begin(made->name).id);
    return made;
}

object *some_pass(uint32_t traits) {
    object *found = pick(PASS, traits);
    if (found) {
        return found;
    }
    if (!one_in(3)) {
        end_all_passes();
    }
    return traits & COMPUTES ? begin_compute_pass() : begin_render_pass(ONE_SAMPLE);
}

void begin_pass(void) {
    if (model.first_pass && model.passes_begun - model.first_pass->pass.number + 1 >= MOST_OPEN) {
        end_all_passes();
    }
    if (one_in(4)) {
        begin_compute_pass();
    } else {
        begin_render_pass(0);
    }
}

static void end_query(object *pass) {
    say("gesso_occlusion_end(%s)", pass->name);
    gesso_occlusion_end(HANDLE(pass, pass));
    pass->pass.query = NULL;
}

static void end_group(object *pass) {
    say("gesso_pass_group_end(%s)", pass->name);
    gesso_pass_group_end(HANDLE(pass, pass));
    pass->pass.groups--;
}

void fork_pass(void) {
    object *root = some_pass(ROOT);
    if (root->pass.query) {
        end_query(root);
    }
    object *made = add_object(PASS, root->traits & ~(uint32_t)ROOT);
    pass_model *part = &made->pass;
    *part = (pass_model){.root = root, .bound = root->pass.bound};
    if (root->pass.appended) {
        part->appended = allocate((size_t)MAX_APPENDED * WORD);
        memcpy(part->appended, root->pass.appended, (size_t)MAX_APPENDED * WORD);
        part->appended_words = root->pass.appended_words;
    }
    part->last = record(root, run_nothing);
    record(root, run_nothing);
    root->pass.parts++;
    root->pass.forked = true;
    model.open_parts++;
    say("%s = gesso_pass_fork(%s)", made->name, root->name);
    set_id(made, gesso_pass_fork(HANDLE(pass, root)).id);
}

void close_markers(object *pass) {
    if (pass->pass.query) {
        end_query(pass);
    }
    while (pass->pass.groups) {
        end_group(pass);
    }
}

static void finish_pass(object *pass) {
    pass_model *ending = &pass->pass;
    if (ending->parts) {
        end_parts();
    }
    close_markers(pass);
    say("gesso_pass_end(%s)", pass->name);
    succeeded(gesso_pass_end(HANDLE(pass, pass)));
    retire(pass);
    if (ending->root != pass) {
        ending->root->pass.parts--;
        model.open_parts--;
        return;
    }
    record(pass, run_stores);
    catch_up();
}

void end_pass(void) {
    object *pass = pick(PASS, 0);
    if (!pass) {
        return;
    }
    finish_pass(pass);
    /* Before another pass can paint over a fault. */
    if (has(pass, ROOT | RENDERS) && one_in(2)) {
        request_all_of(pass->pass.attached.color->owner);
    }
}

static void end_passes(bool roots_too) {
    for (object *found = model.objects; found; found = found->next) {
        if (found->kind == PASS && found->live && (roots_too || !has(found, ROOT))) {
            finish_pass(found);
        }
    }
}

void end_parts(void) {
    end_passes(false);
}

void perhaps_end_parts(void) {
    if (one_in(2)) {
        end_parts();
    }
}

void end_all_passes(void) {
    end_passes(true);
}

void toggle_pass_group(void) {
    object *pass = some_pass(0);
    if (pass->pass.groups == MOST_GROUPS || (pass->pass.groups && one_in(2))) {
        end_group(pass);
        return;
    }
    say("gesso_pass_group_begin(%s)", pass->name);
    gesso_pass_group_begin(HANDLE(pass, pass), "group");
    pass->pass.groups++;
}

void toggle_query(void) {
    object *pass = some_pass(RENDERS);
    if (pass->pass.query) {
        end_query(pass);
        return;
    }
    /* Here the count would depend on the order of the draws. */
    const attachments *attached = &pass->pass.root->pass.attached;
    if (attached->depth && attached->desc.any_order) {
        return;
    }
    object *query = pass->pass.query = add_object(QUERY, 0);
    say("%s = gesso_query_create(GESSO_QUERY_OCCLUSION)", query->name);
    set_id(query, gesso_query_create(&(gesso_query_desc){.label = query->name}).id);
    say("gesso_occlusion_begin(%s, %s)", pass->name, query->name);
    gesso_occlusion_begin(HANDLE(pass, pass), HANDLE(query, query));
}

void check_queries(void) {
    for (const object *query = model.objects; query; query = query->next) {
        if (query->kind != QUERY || !query->live) {
            continue;
        }
        uint64_t result = 0;
        say("gesso_query_result(%s)", query->name);
        bool arrived = gesso_query_result(HANDLE(query, query), &result);
        if (gpu_is_idle()) {
            continue;
        }
        succeeded(arrived);
        bool exact = gesso_get_caps()->exact_occlusion;
        if (exact ? result != query->samples_passed : !result != !query->samples_passed) {
            fail("%s counted %u samples, but the model %u", query->name, (unsigned)result,
                 (unsigned)query->samples_passed);
        }
    }
}
