/* Direct3D 11's native handles, and what only they can show. */
#include "d3d11_layer.h"

#include "d3d11_halves.glsl.h"
#include "driver_name.h"

#include <gesso/native_d3d11.h>
#include <stdio.h>

static const D3D11_TEXTURE2D_DESC usual_native = {.Width = SIDE,
                                                  .Height = SIDE,
                                                  .MipLevels = 1,
                                                  .ArraySize = 1,
                                                  .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                                  .SampleDesc.Count = 1,
                                                  .BindFlags = D3D11_BIND_SHADER_RESOURCE |
                                                               D3D11_BIND_RENDER_TARGET};

static const gesso_texture_desc usual_import = {
    .width = SIDE, .height = SIDE, .usage = GESSO_TEXTURE_TARGET, .label = "video"};

void name_driver(char *name, size_t size) {
    typedef const char *version_function(void);
    FARPROC found = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version");
    const char *adapter = gesso_get_caps()->adapter.name;
    if (found && GetModuleHandleW(L"wined3d.dll")) {
        snprintf(name, size, "Wine %s, %s", ((version_function *)(void (*)(void))found)(), adapter);
    } else {
        snprintf(name, size, "%s", adapter);
    }
}

static ID3D11Resource *create_native(D3D11_TEXTURE2D_DESC desc) {
    ID3D11Texture2D *texture = NULL;
    REQUIRE(
        SUCCEEDED(ID3D11Device_CreateTexture2D(gesso_d3d11_get_device(), &desc, NULL, &texture)));
    return (ID3D11Resource *)texture;
}

static void clear_natively(ID3D11Resource *resource, rgba color) {
    D3D11_RENDER_TARGET_VIEW_DESC desc = {.Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                          .ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2D};
    ID3D11RenderTargetView *view = NULL;
    REQUIRE(SUCCEEDED(
        ID3D11Device_CreateRenderTargetView(gesso_d3d11_get_device(), resource, &desc, &view)));
    gesso_color value = color_of(color);
    const float channels[4] = {value.r, value.g, value.b, value.a};
    ID3D11DeviceContext_ClearRenderTargetView(gesso_d3d11_get_context(), view, channels);
    ID3D11RenderTargetView_Release(view);
}

/* A usual target's pixels, read without Gesso. */
static picture read_natively(ID3D11Resource *resource) {
    D3D11_TEXTURE2D_DESC desc = usual_native;
    desc.Usage = D3D11_USAGE_STAGING;
    desc.BindFlags = 0;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ID3D11Resource *staging = create_native(desc);
    ID3D11DeviceContext *context = gesso_d3d11_get_context();
    ID3D11DeviceContext_CopyResource(context, staging, resource);
    D3D11_MAPPED_SUBRESOURCE mapped;
    REQUIRE(SUCCEEDED(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped)));
    picture image = blank_picture(SIDE, SIDE, NOTHING);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const uint8_t *texel = (uint8_t *)mapped.pData + i / SIDE * mapped.RowPitch + i % SIDE * 4;
        image.pixels[i] = RGBA(texel[0], texel[1], texel[2], texel[3]);
    }
    ID3D11DeviceContext_Unmap(context, staging, 0);
    ID3D11Resource_Release(staging);
    return image;
}

static void draw_onto(gesso_texture target, gesso_load load, gesso_rect area, rgba color) {
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0] = {.texture = target, .load = load}});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, area, color);
    gesso_pass_end(pass);
}

static ULONG reference_count(ID3D11Resource *resource) {
    ID3D11Resource_AddRef(resource);
    return ID3D11Resource_Release(resource);
}

CASE(d3d11, context_belongs_to_the_device) {
    ID3D11DeviceContext *context = NULL;
    ID3D11Device *device = gesso_d3d11_get_device();
    REQUIRE(device);
    ID3D11Device_GetImmediateContext(device, &context);
    EXPECT(context == gesso_d3d11_get_context());
    ID3D11DeviceContext_Release(context);

    gesso_shutdown();
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_d3d11_get_device", gesso_d3d11_get_device());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_d3d11_get_context", gesso_d3d11_get_context());
}

CASE(d3d11, exported_texture_is_shared_both_ways) {
    gesso_texture target = usual_target();
    draw_onto(target, GESSO_LOAD_CLEAR, AREA(0, 0, 4, 2), RED);
    gesso_d3d11_texture native = gesso_d3d11_export_texture(target);
    REQUIRE(native.resource);
    EXPECT_EQ(native.first_level, 0);
    EXPECT_ONLY(read_natively(native.resource), AREA(0, 0, 4, 2), RED, NOTHING);

    clear_natively(native.resource, BLUE);
    ID3D11DeviceContext_ClearState(gesso_d3d11_get_context());
    draw_onto(target, GESSO_LOAD_KEEP, LEFT_HALF, GREEN);
    EXPECT_ONLY(read_picture(target), LEFT_HALF, GREEN, BLUE);

    gesso_texture_destroy(target);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "gesso_d3d11_export_texture",
                   gesso_d3d11_export_texture(target).resource);
}

CASE(d3d11, exported_buffer_has_its_label_and_takes_writes) {
    uint32_t words[4] = {1, 2, 3, 4};
    gesso_buffer buffer =
        gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(words), .label = "crates"});
    ID3D11Buffer *native = gesso_d3d11_export_buffer(buffer);
    REQUIRE(native);
    char name[16] = {0};
    UINT size = sizeof name - 1;
    ID3D11Buffer_GetPrivateData(native, &WKPDID_D3DDebugObjectName, &size, name);
    EXPECT_TEXT(name, "crates");

    words[1] = 77;
    const D3D11_BOX second = {.left = 4, .right = 8, .bottom = 1, .back = 1};
    ID3D11DeviceContext_UpdateSubresource(gesso_d3d11_get_context(), (ID3D11Resource *)native, 0,
                                          &second, &words[1], 0, 0);
    uint32_t read[4] = {0};
    gesso_buffer_read(buffer, 0, GESSO_OUTPUT(read));
    EXPECT_BYTES(read, words, sizeof words);

    gesso_buffer_destroy(buffer);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "gesso_d3d11_export_buffer",
                   gesso_d3d11_export_buffer(buffer));
}

CASE(d3d11, part_blocks_lie_under_hidden_levels) {
    static const struct {
        uint32_t width, height, hidden;
    } sizes[] = {{8, 4, 0}, {6, 4, 1}, {129, 66, 2}, {1, 1, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        note("%ux%u", sizes[i].width, sizes[i].height);
        gesso_d3d11_texture native =
            gesso_d3d11_export_texture(gesso_texture_create(&(gesso_texture_desc){
                .format = GESSO_FORMAT_BC1, .width = sizes[i].width, .height = sizes[i].height}));
        REQUIRE(native.resource);
        D3D11_TEXTURE2D_DESC desc;
        ID3D11Texture2D_GetDesc((ID3D11Texture2D *)native.resource, &desc);
        EXPECT_EQ(native.first_level, sizes[i].hidden);
        EXPECT(desc.Width % 4 == 0 && desc.Height % 4 == 0);
        EXPECT_EQ(desc.Width >> native.first_level, sizes[i].width);
        EXPECT_EQ(desc.Height >> native.first_level, sizes[i].height);
    }
    uint32_t limit = gesso_get_caps()->max_texture_size / 4;
    gesso_texture_desc wide = {
        .format = GESSO_FORMAT_BC1, .width = limit - 1, .height = 4, .label = "strip"};
    EXPECT(gesso_texture_create(&wide).id);
    wide.width = limit + 1;
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, limit == 4096 ? "strip 4097 4096" : "strip 2049 2048",
                   gesso_texture_create(&wide).id);
}

CASE(d3d11, imported_texture_keeps_its_texels_and_its_owner) {
    ID3D11Resource *native = create_native(usual_native);
    clear_natively(native, YELLOW);
    gesso_texture imported = gesso_d3d11_import_texture(native, &usual_import);
    EXPECT(reference_count(native) > 1);
    EXPECT_FILLED(read_picture(imported), YELLOW);

    draw_onto(imported, GESSO_LOAD_KEEP, RIGHT_HALF, BLUE);
    EXPECT(gesso_d3d11_export_texture(imported).resource == native);
    gesso_texture_destroy(imported);
    gesso_finish();
    EXPECT_ONLY(read_natively(native), RIGHT_HALF, BLUE, YELLOW);
    EXPECT_EQ(ID3D11Resource_Release(native), 0);
}

static void expect_mismatch(D3D11_TEXTURE2D_DESC desc, const gesso_texture_desc *claim,
                            const char *words) {
    note("%s", words);
    ID3D11Resource *native = create_native(desc);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, words, gesso_d3d11_import_texture(native, claim).id);
    EXPECT_EQ(ID3D11Resource_Release(native), 0);
}

CASE(d3d11, import_refuses_another_resource) {
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "gesso_d3d11_import_texture resource",
                   gesso_d3d11_import_texture(NULL, &usual_import).id);
    D3D11_TEXTURE2D_DESC desc = usual_native;
    desc.Width = SIDE + 1;
    expect_mismatch(desc, &usual_import, "video Width 17 16");
    desc = usual_native;
    desc.MipLevels = 2;
    expect_mismatch(desc, &usual_import, "video MipLevels");
    desc = usual_native;
    desc.Format = DXGI_FORMAT_R32_FLOAT;
    expect_mismatch(desc, &usual_import, "video Format");
    desc = usual_native;
    desc.BindFlags = D3D11_BIND_SHADER_RESOURCE;
    expect_mismatch(desc, &usual_import, "video BindFlags");

    gesso_texture_desc claim = usual_import;
    claim.kind = GESSO_TEXTURE_3D;
    expect_mismatch(usual_native, &claim, "video ID3D11Texture3D");
}

static gesso_pass draw_halves(gesso_texture first, gesso_texture second) {
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color = {{.texture = first}, {.texture = second}}});
    gesso_pipeline_activate(pass, make_pipeline(d3d11_halves_shader));
    draw_cover(pass, GESSO_NO_BYTES);
    return pass;
}

CASE(d3d11, srgb_after_a_plain_target_is_encoded_or_refused) {
    gesso_texture srgb = make_target(GESSO_FORMAT_RGBA8_SRGB, SIDE, SIDE);
    gesso_texture plain = usual_target();
    EXPECT_FILLED_NEAR(end_and_read(draw_halves(srgb, plain), srgb), RGBA(188, 188, 188, 128), 1);
    EXPECT_FILLED_NEAR(read_picture(plain), RGBA(128, 128, 128, 128), 1);

    if (GetModuleHandleW(L"wined3d.dll")) {
        EXPECT_ERROR(GESSO_ERROR_UNSUPPORTED, "d3d11_halves sRGB Wine",
                     gesso_pass_end(draw_halves(plain, srgb)));
        /* The draw is left out, but the pass still clears. */
        EXPECT_FILLED(read_picture(plain), NOTHING);
    } else {
        EXPECT_FILLED_NEAR(end_and_read(draw_halves(plain, srgb), srgb), RGBA(188, 188, 188, 128),
                           1);
    }
}

/* ---- A device that is removed ---- */

static bool waited;

static HRESULT STDMETHODCALLTYPE never_finish(ID3D11DeviceContext *context,
                                              ID3D11Asynchronous *query, void *data, UINT size,
                                              UINT flags) {
    (void)context;
    (void)query;
    (void)data;
    (void)size;
    (void)flags;
    waited = true;
    return S_FALSE;
}

static HRESULT STDMETHODCALLTYPE hang_during_wait(ID3D11Device *device) {
    (void)device;
    return waited ? DXGI_ERROR_DEVICE_HUNG : S_OK;
}

CASE(d3d11, removal_ends_a_wait) {
    draw_onto(usual_target(), GESSO_LOAD_CLEAR, WHOLE, RED);
    const void *reason = &gesso_d3d11_get_device()->lpVtbl->GetDeviceRemovedReason;
    const void *data = &gesso_d3d11_get_context()->lpVtbl->GetData;
    waited = false;
    method *real_reason = replace_method(reason, (method *)hang_during_wait);
    method *real_data = replace_method(data, (method *)never_finish);
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "gesso_finish 0x887A0006", gesso_finish());
    replace_method(data, real_data);
    replace_method(reason, real_reason);
}
