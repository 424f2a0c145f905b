/* An OpenGL 4.5 context beside Gesso's, on the same EGL display. */
#ifndef BENCH_RAW_GL_CONTEXT_H
#define BENCH_RAW_GL_CONTEXT_H

#include <GL/glcorearb.h>

#define RAW_GL_FUNCTIONS(X) \
    X(PFNGLATTACHSHADERPROC, AttachShader) \
    X(PFNGLBINDBUFFERRANGEPROC, BindBufferRange) \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer) \
    X(PFNGLBINDTEXTUREUNITPROC, BindTextureUnit) \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray) \
    X(PFNGLBLENDFUNCSEPARATEPROC, BlendFuncSeparate) \
    X(PFNGLCLEARPROC, Clear) \
    X(PFNGLCLEARCOLORPROC, ClearColor) \
    X(PFNGLCLIENTWAITSYNCPROC, ClientWaitSync) \
    X(PFNGLCLIPCONTROLPROC, ClipControl) \
    X(PFNGLCOMPILESHADERPROC, CompileShader) \
    X(PFNGLCREATEBUFFERSPROC, CreateBuffers) \
    X(PFNGLCREATEFRAMEBUFFERSPROC, CreateFramebuffers) \
    X(PFNGLCREATEPROGRAMPROC, CreateProgram) \
    X(PFNGLCREATESHADERPROC, CreateShader) \
    X(PFNGLCREATETEXTURESPROC, CreateTextures) \
    X(PFNGLCREATEVERTEXARRAYSPROC, CreateVertexArrays) \
    X(PFNGLDELETESYNCPROC, DeleteSync) \
    X(PFNGLDISABLEPROC, Disable) \
    X(PFNGLDRAWELEMENTSPROC, DrawElements) \
    X(PFNGLENABLEPROC, Enable) \
    X(PFNGLENABLEVERTEXARRAYATTRIBPROC, EnableVertexArrayAttrib) \
    X(PFNGLFENCESYNCPROC, FenceSync) \
    X(PFNGLFINISHPROC, Finish) \
    X(PFNGLFLUSHPROC, Flush) \
    X(PFNGLGETINTEGERVPROC, GetIntegerv) \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog) \
    X(PFNGLGETPROGRAMIVPROC, GetProgramiv) \
    X(PFNGLLINKPROGRAMPROC, LinkProgram) \
    X(PFNGLMAPNAMEDBUFFERRANGEPROC, MapNamedBufferRange) \
    X(PFNGLNAMEDBUFFERSTORAGEPROC, NamedBufferStorage) \
    X(PFNGLNAMEDFRAMEBUFFERTEXTUREPROC, NamedFramebufferTexture) \
    X(PFNGLREADPIXELSPROC, ReadPixels) \
    X(PFNGLSCISSORPROC, Scissor) \
    X(PFNGLSHADERSOURCEPROC, ShaderSource) \
    X(PFNGLTEXTUREPARAMETERIPROC, TextureParameteri) \
    X(PFNGLTEXTURESTORAGE2DPROC, TextureStorage2D) \
    X(PFNGLTEXTURESUBIMAGE2DPROC, TextureSubImage2D) \
    X(PFNGLUNIFORM4FVPROC, Uniform4fv) \
    X(PFNGLUSEPROGRAMPROC, UseProgram) \
    X(PFNGLVERTEXARRAYATTRIBBINDINGPROC, VertexArrayAttribBinding) \
    X(PFNGLVERTEXARRAYATTRIBFORMATPROC, VertexArrayAttribFormat) \
    X(PFNGLVERTEXARRAYELEMENTBUFFERPROC, VertexArrayElementBuffer) \
    X(PFNGLVERTEXARRAYVERTEXBUFFERPROC, VertexArrayVertexBuffer) \
    X(PFNGLVIEWPORTPROC, Viewport)

typedef struct gl_functions {
#define DECLARE(type, name) type name;
    RAW_GL_FUNCTIONS(DECLARE)
#undef DECLARE
} gl_functions;

extern gl_functions raw_gl;

/* Makes the context current in place of Gesso's, creating it if there is none. */
void context_enter(void);

/* Gives the thread back to Gesso's context. */
void context_leave(void);

/* Destroys the context, with all its objects, once it is left. */
void context_destroy(void);

#endif
