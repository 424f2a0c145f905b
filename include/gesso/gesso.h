/*
 * The core. Native handles (native_*.h) and the optional components have headers of their own.
 *
 * Errors. A call that fails changes nothing, reports why (error.h), and returns false or a zero
 * handle if it returns anything. Beside the errors that it lists, any call can fail with
 * GESSO_ERROR_STATE when there is no device, GESSO_ERROR_HANDLE for a zero, stale or forged
 * handle, GESSO_ERROR_ARGUMENT for a null pointer or a value outside its enum,
 * GESSO_ERROR_MEMORY or GESSO_ERROR_DRIVER when the machine refuses, and GESSO_ERROR_DEVICE_LOST.
 *
 * Threads. A call belongs to the device thread, the one that called gesso_init, unless it says
 * otherwise; elsewhere it fails with GESSO_ERROR_THREAD. A call that records into a pass belongs
 * to the thread that holds that pass (see gesso_pass_fork).
 */
#ifndef GESSO_GESSO_H
#define GESSO_GESSO_H

#include <gesso/base.h>
#include <gesso/buffer.h>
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
#include <gesso/sampler.h>
#include <gesso/shader.h>
#include <gesso/stats.h>
#include <gesso/streaming.h>
#include <gesso/surface.h>
#include <gesso/texture.h>
#include <gesso/version.h>

#endif
