/* An OpenGL 4.5 context of the baseline's own. */
#ifndef BENCH_RAW_GL_CONTEXT_H
#define BENCH_RAW_GL_CONTEXT_H

#include <GL/glcorearb.h>

#define RAW_GL_FUNCTIONS(X) \
    X(PFNGLATTACHSHADERPROC, AttachShader) \
    X(PFNGLBINDBUFFERPROC, BindBuffer) \
    X(PFNGLBINDBUFFERRANGEPROC, BindBufferRange) \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer) \
    X(PFNGLBINDTEXTURESPROC, BindTextures) \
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
    X(PFNGLDELETETEXTURESPROC, DeleteTextures) \
    X(PFNGLDISABLEPROC, Disable) \
    X(PFNGLDRAWELEMENTSPROC, DrawElements) \
    X(PFNGLDRAWELEMENTSBASEVERTEXPROC, DrawElementsBaseVertex) \
    X(PFNGLDRAWELEMENTSINSTANCEDBASEVERTEXBASEINSTANCEPROC, \
      DrawElementsInstancedBaseVertexBaseInstance) \
    X(PFNGLENABLEPROC, Enable) \
    X(PFNGLENABLEVERTEXARRAYATTRIBPROC, EnableVertexArrayAttrib) \
    X(PFNGLFENCESYNCPROC, FenceSync) \
    X(PFNGLFLUSHPROC, Flush) \
    X(PFNGLGETINTEGERVPROC, GetIntegerv) \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog) \
    X(PFNGLGETPROGRAMIVPROC, GetProgramiv) \
    X(PFNGLGETSTRINGPROC, GetString) \
    X(PFNGLLINKPROGRAMPROC, LinkProgram) \
    X(PFNGLMAPNAMEDBUFFERRANGEPROC, MapNamedBufferRange) \
    X(PFNGLMULTIDRAWELEMENTSINDIRECTPROC, MultiDrawElementsIndirect) \
    X(PFNGLNAMEDBUFFERSTORAGEPROC, NamedBufferStorage) \
    X(PFNGLNAMEDBUFFERSUBDATAPROC, NamedBufferSubData) \
    X(PFNGLNAMEDFRAMEBUFFERTEXTUREPROC, NamedFramebufferTexture) \
    X(PFNGLREADPIXELSPROC, ReadPixels) \
    X(PFNGLSCISSORPROC, Scissor) \
    X(PFNGLSHADERSOURCEPROC, ShaderSource) \
    X(PFNGLTEXTUREPARAMETERIPROC, TextureParameteri) \
    X(PFNGLTEXTURESTORAGE2DPROC, TextureStorage2D) \
    X(PFNGLTEXTURESTORAGE3DPROC, TextureStorage3D) \
    X(PFNGLTEXTURESUBIMAGE2DPROC, TextureSubImage2D) \
    X(PFNGLTEXTURESUBIMAGE3DPROC, TextureSubImage3D) \
    X(PFNGLUNIFORM4FVPROC, Uniform4fv) \
    X(PFNGLUSEPROGRAMPROC, UseProgram) \
    X(PFNGLVERTEXARRAYATTRIBBINDINGPROC, VertexArrayAttribBinding) \
    X(PFNGLVERTEXARRAYATTRIBFORMATPROC, VertexArrayAttribFormat) \
    X(PFNGLVERTEXARRAYBINDINGDIVISORPROC, VertexArrayBindingDivisor) \
    X(PFNGLVERTEXARRAYELEMENTBUFFERPROC, VertexArrayElementBuffer) \
    X(PFNGLVERTEXARRAYVERTEXBUFFERPROC, VertexArrayVertexBuffer) \
    X(PFNGLVIEWPORTPROC, Viewport)

typedef struct gl_functions {
#define DECLARE(type, name) type name;
    RAW_GL_FUNCTIONS(DECLARE)
#undef DECLARE
} gl_functions;

extern gl_functions gl;

/* Between context_enter and context_leave. Destroying the context destroys all its objects. */
void context_create(const char *adapter);
void context_destroy(void);

#endif
