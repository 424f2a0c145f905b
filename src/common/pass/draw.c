/*
 * The calls that draw. They have four speeds. The same mesh again adds an instance to the open run.
 * Other geometry from the same buffers adds a command. Such a draw after a change of state records
 * only that change. Anything else is checked and recorded in full.
 */
#include "common/device/calls.h"
#include "common/pass/awaits.h"
#include "common/pass/batch.h"
#include "common/pass/binding_checks.h"
#include "common/pass/fast_paths.h"
#include "common/pass/queue.h"
#include "common/pass/record.h"
#include "common/pass/resume.h"
#include "common/pass/run.h"
#include "common/pass/script.h"
#include "common/pass/usual_draws.h"

static bool await_writes(gso_pass *pass, const gso_draw_plan *plan) {
    bool awaited = !plan->mesh || gso_await(pass, &plan->mesh->object);
    for (const gso_hold *hold = plan->mesh ? gso_group_holds(plan->mesh) : NULL; hold;
         hold = hold->next) {
        awaited = awaited && gso_await(pass, hold->held);
    }
    GSO_EACH_SLOT (part, plan->supply->given) {
        awaited = awaited && gso_await(pass, &plan->supply->parts[part].buffer->object);
    }
    return awaited && gso_await_bindings(pass);
}

/* True if the draw was merged. */
static bool draw_planned(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data) {
    return gso_check_draw(pass, plan, data) && !gso_draws_nothing(plan) &&
           (!gso_holds_jobs() || await_writes(pass, plan)) && gso_reserve_commands(pass) &&
           gso_record_draw(pass, plan, data);
}

static void draw_requested(gso_pass *pass, const gso_request *request, gesso_bytes data) {
    const gso_pipeline_object *pipeline = gso_active_pipeline(pass);
    gso_source source;
    gso_draw_plan plan;
    if (pipeline && pass->script) {
        gso_script_draw(pass, request, data);
    } else if (pipeline && gso_plan_draw(pipeline->shader, request, &source, &plan) &&
               !gso_continue_run_with_plan(pass, &plan, data)) {
        draw_planned(pass, &plan, data);
    }
}

static void draw_in_full(gso_pass *pass, gesso_mesh handle, gesso_bytes data) {
    gso_mesh *mesh = gso_hold_for(pass, GSO_MESH, handle.id) ? gso_mesh_of(handle) : NULL;
    if (!mesh) {
        return;
    }
    const gso_pipeline_object *pipeline = pass->wanted.pipeline;
    if (!mesh->complete || !pipeline || pass->script) {
        draw_requested(pass, &(gso_request){.mesh = mesh, .supply = &gso_no_supply}, data);
        return;
    }
    gso_draw_plan plan = gso_plan_mesh(mesh);
    if (gso_check_layout_fits(pipeline->shader, mesh->source.layout, mesh) &&
        draw_planned(pass, &plan, data)) {
        pass->run.mesh_id = handle.id;
    }
}

static void draw_with_new_state(gso_pass *pass, gesso_mesh handle, gesso_bytes data) {
    gso_mesh *mesh = pass->run.batch ? gso_find(GSO_MESH, sizeof *mesh, handle.id) : NULL;
    if (mesh && gso_run_has_mesh(&pass->run, mesh) && gso_continue_run(pass, &mesh->whole, data)) {
        gso_mark_use(&mesh->object, pass->epoch, false);
        pass->run.mesh_id = handle.id;
    } else {
        draw_in_full(pass, handle, data);
    }
}

/* With debug, `checked_at` has a bit that keeps gesso_draw out, so that a second thread is seen. */
static inline gso_pass *enter_draw(const char *call, gesso_pass handle) {
    gso_pass *pass = gso_enter_pass(call, handle, GSO_DRAWING);
    uint64_t now = atomic_load_explicit(&gso_interruptions, memory_order_acquire) |
                   (uint64_t)gso_device.desc.debug << 63;
    if (pass && atomic_load_explicit(&pass->run.checked_at, memory_order_relaxed) != now) {
        gso_close_run(pass);
        atomic_store_explicit(&pass->run.checked_at, now, memory_order_relaxed);
    }
    return pass;
}

void gso_draw_checked(gesso_pass handle, gesso_mesh mesh, gesso_bytes data) {
    GSO_WITH_PASS (pass, enter_draw("gesso_draw", handle)) {
        if (!gso_join_run(pass, mesh, data)) {
            draw_with_new_state(pass, mesh, data);
        }
    }
}

void gso_draw_after_run(gso_pass *pass, gesso_mesh mesh, gesso_bytes data) {
    gso_name_call("gesso_draw");
    if (!gso_claim_pass(pass)) {
        gso_report_busy(pass);
        return;
    }
    draw_with_new_state(pass, mesh, data);
    gso_leave_pass(pass);
}

static void draw_described(gso_pass *pass, const gesso_draw_desc *desc) {
    gso_supply supply;
    gso_request request;
    if (gso_hold_geometry(pass, &desc->geometry) && gso_request_draw(desc, &supply, &request)) {
        draw_requested(pass, &request, desc->data);
    }
}

void gesso_draw_with(gesso_pass pass, const gesso_draw_desc *desc) {
    GSO_WITH_PASS (found, enter_draw(__func__, pass)) {
        if (gso_check_pointer("desc", desc) && !gso_draw_usual(found, desc)) {
            draw_described(found, desc);
        }
    }
}

void gesso_draw_indirect(gesso_pass pass, const gesso_indirect_desc *desc) {
    GSO_WITH_PASS (found, enter_draw(__func__, pass)) {
        gso_supply supply;
        gso_request request;
        if (gso_check_pointer("desc", desc) && gso_hold_geometry(found, &desc->geometry) &&
            gso_hold_for(found, GSO_BUFFER, desc->commands.buffer.id) &&
            gso_hold_for(found, GSO_BUFFER, desc->counter.buffer.id) &&
            gso_request_indirect(desc, &supply, &request)) {
            draw_requested(found, &request, desc->data);
        }
    }
}
