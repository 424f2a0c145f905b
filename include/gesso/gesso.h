/**
 * @file
 * Includes the whole core, and states the rules that all of its calls share.
 *
 * The optional libraries, such as window.h and image.h, and the native handles of each graphics API
 * have headers of their own.
 *
 * **The device.** A program has one device at a time, made by gesso_init, so no call takes it as an
 * argument. "The API" means the graphics API that the program is linked with, and "host memory"
 * means ordinary memory as opposed to the GPU's.
 *
 * **Descriptions.** A structure whose name ends in `_desc` is meant for a designated initialiser: a
 * field that is left zero takes its default. Unless its comment says otherwise, the call copies
 * what it needs, labels included, so the structure and what it points to can be freed afterwards.
 *
 * **Errors.** A call that fails changes nothing, reports why (see error.h), and returns false, NULL
 * or zero if it returns anything. Each function lists its own errors. Besides those, any call can
 * report these:
 * - GESSO_ERROR_STATE if it needs a device and there is none.
 * - GESSO_ERROR_HANDLE for a handle that is zero, stale or made up.
 * - GESSO_ERROR_ARGUMENT for a null pointer, or a value outside its enum.
 * - GESSO_ERROR_THREAD on the wrong thread.
 * - GESSO_ERROR_MEMORY or GESSO_ERROR_DRIVER if the machine refuses the work.
 * - GESSO_ERROR_DEVICE_LOST once the device is lost (see recovery.h).
 *
 * **Threads.** The thread that called gesso_init is the device thread. Every call must be made on
 * it, unless its comment says otherwise. Any thread can create, write and destroy resources at any
 * time, and every thread can use a handle as soon as the call that made it has returned.
 * gesso_pass_fork makes parts of a pass for other threads to record, and a call that records into a
 * part is made on the thread that holds it. One thread at a time may use a pass or a part. A call
 * that finds another thread in it reports GESSO_ERROR_THREAD; with gesso_desc.debug, every call
 * looks for that.
 *
 * **Order.** Calls take effect in program order, and there are no barriers to write. A resource can
 * be written any number of times a frame, and destroyed while it is in use. Calls on different
 * threads take effect in the order that the program's own locks, joins or atomics give them. A draw
 * sees every write that returned before it was recorded. It sees no later one, unless a draw that
 * runs before it does.
 *
 * **Calls on other threads.** Such a call checks its arguments, copies its data and returns. The
 * device thread does the rest at its next pass, transfer, gesso_frame_end or gesso_poll. If the
 * device then fails, the error is reported on the device thread, under the name of the first call.
 * If it failed to make an object, the handle becomes stale, and an open pass that uses it is lost.
 * What is queued while the device is lost arrives after gesso_recover.
 *
 * **Transfers while a pass is open.** A transfer is a write, copy or read of a buffer, mesh or
 * texture. It normally runs before the open passes. If that would change the result, because a pass
 * has already used what the transfer writes or has written what it reads, Gesso splits the pass: it
 * runs what was recorded so far, then the transfer, and then lets the pass go on. A split is slow
 * on tiled GPUs, and gesso_stats.pass_splits counts them. Only the oldest open pass can be split at
 * once, and only while none of its parts is open. Otherwise a write is held back until the pass
 * runs, if it is made on another thread or a pass has been forked. Any other transfer then reports
 * GESSO_ERROR_STATE or GESSO_ERROR_THREAD.
 */
#ifndef GESSO_GESSO_H
#define GESSO_GESSO_H

#include <gesso/base.h>
#include <gesso/buffer.h>
#include <gesso/bundle.h>
#include <gesso/compute.h>
#include <gesso/device.h>
#include <gesso/draw.h>
#include <gesso/error.h>
#include <gesso/format.h>
#include <gesso/memory.h>
#include <gesso/mesh.h>
#include <gesso/pass.h>
#include <gesso/pipeline.h>
#include <gesso/query.h>
#include <gesso/readback.h>
#include <gesso/recovery.h>
#include <gesso/reflection.h>
#include <gesso/sampler.h>
#include <gesso/shader.h>
#include <gesso/stats.h>
#include <gesso/streaming.h>
#include <gesso/surface.h>
#include <gesso/texture.h>
#include <gesso/version.h>

#endif
