/* A driver that runs out of memory or is reset, made by replacing the backend's functions. */
#include "gl_support.h"

#include "gl_fetch.glsl.h"

#include <string.h>

extern GladGLContext gso_gl;

enum { MAX_NAMES = 256, MAX_ALLOCATIONS = 400 };

typedef enum kind { BUFFERS, TEXTURES, SAMPLERS, QUERIES, FRAMEBUFFERS, PROGRAMS, KINDS } kind;

static GladGLContext real;

static struct {
    uint32_t allowed; /* allocations before the one that fails */
    bool failed;
    GLenum error; /* for the next glGetError */
    GLuint live[KINDS][MAX_NAMES];
    size_t live_count[KINDS];
    int fences;
} mock;

static bool allocates(void) {
    bool fails = !mock.failed && mock.allowed-- == 0;
    if (fails) {
        mock.failed = true;
        mock.error = GL_OUT_OF_MEMORY;
    }
    return !fails;
}

static GLenum GLAD_API_PTR get_error(void) {
    GLenum error = mock.error ? mock.error : real.GetError();
    mock.error = GL_NO_ERROR;
    return error;
}

static GLuint remember(kind of, GLuint name) {
    REQUIRE(mock.live_count[of] < MAX_NAMES);
    mock.live[of][mock.live_count[of]++] = name;
    return name;
}

static void forget(kind of, GLuint name) {
    for (size_t i = 0; i < mock.live_count[of]; i++) {
        if (mock.live[of][i] == name) {
            mock.live[of][i] = mock.live[of][--mock.live_count[of]];
        }
    }
}

/* The backend asks for one name at a time. */
#define MOCK_NAMES(Kind, of) \
    static void GLAD_API_PTR make_##Kind(GLsizei count, GLuint *names) { \
        if (allocates()) { \
            real.Gen##Kind(count, names); \
            remember(of, *names); \
        } \
    } \
    static void GLAD_API_PTR delete_##Kind(GLsizei count, const GLuint *names) { \
        for (GLsizei i = 0; i < count; i++) { \
            forget(of, names[i]); \
        } \
        real.Delete##Kind(count, names); \
    }

MOCK_NAMES(Buffers, BUFFERS)
MOCK_NAMES(Textures, TEXTURES)
MOCK_NAMES(Samplers, SAMPLERS)
MOCK_NAMES(Queries, QUERIES)
MOCK_NAMES(Framebuffers, FRAMEBUFFERS)

static GLuint GLAD_API_PTR create_program(void) {
    return remember(PROGRAMS, real.CreateProgram());
}

static void GLAD_API_PTR delete_program(GLuint name) {
    forget(PROGRAMS, name);
    real.DeleteProgram(name);
}

static void GLAD_API_PTR link_program(GLuint name) {
    if (allocates()) {
        real.LinkProgram(name);
    }
}

static void GLAD_API_PTR buffer_data(GLenum target, GLsizeiptr size, const void *data,
                                     GLenum hint) {
    if (allocates()) {
        real.BufferData(target, size, data, hint);
    }
}

static void GLAD_API_PTR buffer_storage(GLenum target, GLsizeiptr size, const void *data,
                                        GLbitfield flags) {
    if (allocates()) {
        real.BufferStorage(target, size, data, flags);
    }
}

static void *GLAD_API_PTR map_buffer(GLenum target, GLintptr offset, GLsizeiptr size,
                                     GLbitfield access) {
    return allocates() ? real.MapBufferRange(target, offset, size, access) : NULL;
}

static void GLAD_API_PTR storage_2d(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                                    GLsizei height) {
    if (allocates()) {
        real.TexStorage2D(target, levels, format, width, height);
    }
}

static void GLAD_API_PTR storage_3d(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                                    GLsizei height, GLsizei depth) {
    if (allocates()) {
        real.TexStorage3D(target, levels, format, width, height, depth);
    }
}

static GLsync GLAD_API_PTR make_fence(GLenum condition, GLbitfield flags) {
    GLsync fence = allocates() ? real.FenceSync(condition, flags) : NULL;
    mock.fences += fence != NULL;
    return fence;
}

static void GLAD_API_PTR delete_fence(GLsync fence) {
    mock.fences--;
    real.DeleteSync(fence);
}

static void fail_allocation(uint32_t index) {
    memset(&mock, 0, sizeof mock);
    mock.allowed = index;
    real = gso_gl;
    gso_gl.GetError = get_error;
    gso_gl.GenBuffers = make_Buffers;
    gso_gl.DeleteBuffers = delete_Buffers;
    gso_gl.GenTextures = make_Textures;
    gso_gl.DeleteTextures = delete_Textures;
    gso_gl.GenSamplers = make_Samplers;
    gso_gl.DeleteSamplers = delete_Samplers;
    gso_gl.GenQueries = make_Queries;
    gso_gl.DeleteQueries = delete_Queries;
    gso_gl.GenFramebuffers = make_Framebuffers;
    gso_gl.DeleteFramebuffers = delete_Framebuffers;
    gso_gl.CreateProgram = create_program;
    gso_gl.DeleteProgram = delete_program;
    gso_gl.LinkProgram = link_program;
    gso_gl.BufferData = buffer_data;
    gso_gl.BufferStorage = buffer_storage;
    gso_gl.MapBufferRange = map_buffer;
    gso_gl.TexStorage2D = storage_2d;
    gso_gl.TexStorage3D = storage_3d;
    gso_gl.FenceSync = make_fence;
    gso_gl.DeleteSync = delete_fence;
}

static void count_error(const gesso_error *error, void *count) {
    /* The first error tells the cause. Those after it are of the calls that needed its object. */
    if ((*(int *)count)++ == 0 && error->code != GESSO_ERROR_MEMORY) {
        FAIL("%s: %s", error->call, error->message);
    }
}

/* Draws a level that Gesso made, through a view, to a target that OpenGL ES cannot simply read. */
static bool draws_and_reads(void) {
    uint8_t texels[6][6][4];
    for (size_t i = 0; i < sizeof texels; i++) {
        ((uint8_t *)texels)[i] = i % 4 == 0 ? 77 : 255;
    }
    gesso_texture source = gesso_texture_create(
        &(gesso_texture_desc){.width = 6, .height = 6, .mips = 2, .data = GESSO_BYTES(texels)});
    gesso_texture view =
        gesso_texture_view(&(gesso_view_desc){.texture = source, .first_level = 1});
    gesso_texture target = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_R8, .width = 2, .height = 1, .usage = GESSO_TEXTURE_TARGET});
    gesso_sampler sampler =
        gesso_sampler_create(&(gesso_sampler_desc){.wrap_u = GESSO_WRAP_MIRROR});
    gesso_query query = gesso_query_create(&(gesso_query_desc){0});
    gesso_pipeline pipeline = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(gl_fetch_shader)});

    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target});
    gesso_pipeline_activate(pass, pipeline);
    gesso_texture_activate(pass, GL_FETCH_SOURCE, view, sampler);
    gesso_occlusion_begin(pass, query);
    draw_cover(pass, GESSO_NO_BYTES);
    gesso_occlusion_end(pass);
    gesso_pass_end(pass);
    gesso_frame_end();

    uint8_t reds[2] = {0};
    return gesso_texture_read(target, &(gesso_read_desc){.output = GESSO_OUTPUT(reds)}) &&
           reds[0] == 77 && reds[1] == 77;
}

/* False once the work needs no more than `index` allocations. */
static bool survives_failure(uint32_t index) {
    int errors = 0;
    note("allocation %u", index);
    start_device((gesso_desc){0});
    fail_allocation(index);
    gesso_set_error_handler(count_error, &errors);
    bool right = draws_and_reads();
    watch_errors();
    bool failed = mock.failed;
    EXPECT(failed ? errors > 0 : right && errors == 0);

    mock.failed = true;
    EXPECT(draws_and_reads());
    gesso_shutdown();
    for (kind of = 0; of < KINDS; of++) {
        EXPECT_EQ(mock.live_count[of], 0);
    }
    EXPECT_EQ(mock.fences, 0);
    return failed;
}

CASE_WITHOUT_DEVICE(gl_driver, each_failed_allocation_is_reported_and_leaks_nothing) {
    uint32_t index = 0;
    while (index < MAX_ALLOCATIONS && survives_failure(index)) {
        index++;
    }
    EXPECT(index > 10 && index < MAX_ALLOCATIONS);
}

static bool was_reset;

static GLenum GLAD_API_PTR get_reset_status(void) {
    return was_reset ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

static GLenum GLAD_API_PTR wait_for_ever(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    (void)fence;
    (void)flags;
    was_reset |= timeout > 0;
    return GL_TIMEOUT_EXPIRED;
}

static GLenum GLAD_API_PTR get_loss(void) {
    return GL_CONTEXT_LOST;
}

static void expect_recovery(void) {
    EXPECT(gesso_is_lost());
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    EXPECT(draws_and_reads());
}

CASE(gl_driver, a_reset_ends_a_wait) {
    EXPECT(draws_and_reads());
    was_reset = false;
    gso_gl.GetGraphicsResetStatus = get_reset_status;
    gso_gl.ClientWaitSync = wait_for_ever;
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "reset", gesso_finish());
    expect_recovery();
}

CASE(gl_driver, a_reset_is_noticed_at_the_end_of_a_frame) {
    was_reset = true;
    gso_gl.GetGraphicsResetStatus = get_reset_status;
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "reset", gesso_frame_end());
    expect_recovery();
}

CASE(gl_driver, a_reset_is_noticed_by_a_frames_first_pass) {
    gesso_pass pass = begin_clearing(usual_target());
    was_reset = true;
    gso_gl.GetGraphicsResetStatus = get_reset_status;
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "reset", gesso_pass_end(pass));
    expect_recovery();
}

CASE(gl_driver, nothing_is_read_back_from_before_a_reset) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 1, 1);
    EXPECT(gesso_pass_end(begin_clearing(target)));
    was_reset = true;
    gso_gl.GetGraphicsResetStatus = get_reset_status;
    uint8_t texel[4];
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "reset",
                   gesso_texture_read(target, &(gesso_read_desc){.output = GESSO_OUTPUT(texel)}));
    expect_recovery();
}

CASE(gl_driver, a_lost_context_is_no_lack_of_memory) {
    gso_gl.GetError = get_loss;
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "lost",
                   gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 1}).id);
    expect_recovery();
}
