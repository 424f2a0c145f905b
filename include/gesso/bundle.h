/**
 * @file
 * Bundles: draws that are recorded once, and drawn in any number of passes.
 *
 * gesso_bundle_begin gives a recording, which takes the place of the pass in
 * gesso_pipeline_activate, gesso_uniforms_set, gesso_texture_activate, gesso_storage_activate and
 * the three calls that draw. Any other call reports GESSO_ERROR_MISMATCH for it, and a range from
 * gesso_transient reports GESSO_ERROR_USAGE. The draws are checked and merged once, and their
 * per-draw data stays on the device. Drawing the bundle then costs time for each batch, and none
 * for each draw.
 *
 * A draw takes each slot that the recording has not set by then from the pass that draws the
 * bundle. That is how one bundle is drawn with each pass's camera. The viewport, scissor, stencil
 * reference and blend constant are always the pass's.
 *
 * A bundle keeps every object that its recording was given, so they can be destroyed first. It
 * keeps no copy of their contents: it draws what its meshes, textures and buffers hold when it is
 * drawn, with the code that its shaders have then. It outlasts a lost device, and gesso_recover
 * names it only if it has kept a destroyed object whose contents were lost.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_BUNDLE_H
#define GESSO_BUNDLE_H

#include <gesso/base.h>

/** Names a bundle of recorded draws. */
GESSO_HANDLE(gesso_bundle);

/**
 * Begins to record a bundle. `label` names it in errors, and may be NULL.
 *
 * A recording starts with nothing set. It is no open pass, so it holds up no other, and it can go
 * on for many frames. Each draw is checked at once, as far as it can be without a pass. One that
 * fails is left out.
 *
 * Threads: any. One thread at a time may use the recording.
 */
GESSO_API gesso_pass gesso_bundle_begin(const char *label);

/**
 * Ends a recording, makes its handle stale, and returns the bundle.
 *
 * Errors: GESSO_ERROR_MISMATCH for a pass that is not from gesso_bundle_begin.
 *
 * Threads: any.
 */
GESSO_API gesso_bundle gesso_bundle_end(gesso_pass recording);

/**
 * Destroys a bundle. Passes that have drawn it are not affected. A zero handle is ignored.
 *
 * Threads: any.
 */
GESSO_API void gesso_bundle_destroy(gesso_bundle bundle);

/**
 * Makes the bundle's draws at this point of a pass, in the order in which they were recorded.
 *
 * The pass can have any attachments that the bundle's pipelines fit. Its own pipeline and bindings
 * are the same after the call as before it. In an `any_order` pass, no draw is moved past a bundle.
 *
 * Errors: after any of these, none of the bundle is drawn.
 * - GESSO_ERROR_BINDING, GESSO_ERROR_SIZE or GESSO_ERROR_MISMATCH if a slot that it takes from the
 *   pass is empty, or does not fit a shader.
 * - GESSO_ERROR_MISMATCH if an attachment does not fit a pipeline, or the pass is for compute or is
 *   itself a recording.
 * - GESSO_ERROR_FEEDBACK or GESSO_ERROR_UNSUPPORTED if it samples an attachment, as for any draw.
 * - The error of any of its draws that a shader's new code, or a mesh's new indices, have made
 *   invalid.
 */
GESSO_API void gesso_bundle_draw(gesso_pass pass, gesso_bundle bundle);

/**
 * Replaces the per-draw data of one or more consecutive draws, from number `first_draw` on.
 *
 * Draws are numbered from 0 in the order of their recording, leaving out those that failed. `data`
 * holds the data of each draw in turn, in the size that it was recorded with, so an array of the
 * shader's per-draw structure serves. It is a transfer, as gesso.h describes: where the bundle has
 * been drawn already it has the old data, and from now on the new.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the data reaches past the last draw.
 * - GESSO_ERROR_SIZE if it ends inside the data of a draw.
 *
 * Threads: any.
 */
GESSO_API bool gesso_bundle_write(gesso_bundle bundle, uint32_t first_draw, gesso_bytes data);

#endif
