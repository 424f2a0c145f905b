/* Feature levels: which is taken, and what each has. */
#include "d3d11_layer.h"

#include <gesso/native_d3d11.h>

static D3D_FEATURE_LEVEL level_taken(gesso_desc desc) {
    gesso_shutdown();
    REQUIRE(gesso_init(&desc));
    return ID3D11Device_GetFeatureLevel(gesso_d3d11_get_device());
}

CASE_WITHOUT_DEVICE(d3d11_levels, each_has_its_capabilities) {
    static const struct {
        gesso_feature_level asked;
        D3D_FEATURE_LEVEL taken;
        uint32_t model, side, layers;
    } levels[] = {{GESSO_FEATURE_LEVEL_10_0, D3D_FEATURE_LEVEL_10_0, 40, 8192, 512},
                  {GESSO_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_10_1, 41, 8192, 512},
                  {GESSO_FEATURE_LEVEL_11_0, D3D_FEATURE_LEVEL_11_0, 50, 16384, 2048}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        note("shader model %u", levels[i].model);
        EXPECT_EQ(level_taken((gesso_desc){.feature_level = levels[i].asked}), levels[i].taken);
        const gesso_caps *caps = gesso_get_caps();
        EXPECT_EQ(caps->shader_model, levels[i].model);
        EXPECT_EQ(caps->max_texture_size, levels[i].side);
        EXPECT_EQ(caps->max_texture_layers, levels[i].layers);
        const bool from_10_1[] = {caps->cube_arrays, caps->depth_copies};
        const bool from_11_0[] = {caps->compute,
                                  caps->indirect,
                                  caps->read_only_depth_sampling,
                                  gesso_format_query(GESSO_FORMAT_BC7).sample,
                                  gesso_format_query(GESSO_FORMAT_BC6H_SFLOAT).sample,
                                  gesso_format_query(GESSO_FORMAT_R32F).storage_load};
        for (size_t k = 0; k < COUNT_OF(from_10_1); k++) {
            EXPECT_EQ(from_10_1[k], levels[i].taken >= D3D_FEATURE_LEVEL_10_1);
        }
        for (size_t k = 0; k < COUNT_OF(from_11_0); k++) {
            EXPECT_EQ(from_11_0[k], levels[i].taken >= D3D_FEATURE_LEVEL_11_0);
        }
    }
    EXPECT(level_taken((gesso_desc){0}) >= D3D_FEATURE_LEVEL_11_0);
}

CASE_WITHOUT_DEVICE(d3d11_levels, minimum_caps_keep_to_the_guarantees) {
    EXPECT_EQ(level_taken((gesso_desc){.minimum_caps = true}), D3D_FEATURE_LEVEL_10_0);
    EXPECT_EQ(gesso_get_caps()->max_buffer_size, 128 << 20);
    EXPECT_EQ(gesso_format_query(GESSO_FORMAT_RGBA8).sample_counts, 1);
    EXPECT(gesso_format_query(GESSO_FORMAT_BGRA8).converted);
    EXPECT(!gesso_format_query(GESSO_FORMAT_R32F).filter);
    EXPECT(!gesso_format_query(GESSO_FORMAT_RGBA16).blend);

    level_taken((gesso_desc){.minimum_caps = true, .feature_level = GESSO_FEATURE_LEVEL_10_1});
    EXPECT_EQ(gesso_format_query(GESSO_FORMAT_RGBA8).sample_counts, 1 | 4);
    EXPECT_EQ(gesso_format_query(GESSO_FORMAT_RGBA32F).sample_counts, 1);
    EXPECT(gesso_format_query(GESSO_FORMAT_R32F).filter);

    level_taken((gesso_desc){.minimum_caps = true, .feature_level = GESSO_FEATURE_LEVEL_11_0});
    EXPECT(!gesso_format_query(GESSO_FORMAT_BGRA8).converted);
    EXPECT(gesso_format_query(GESSO_FORMAT_RGBA8).storage);
    EXPECT(!gesso_format_query(GESSO_FORMAT_RGBA8).storage_load);
}

static bool draw_multisamples(gesso_topology topology) {
    gesso_pass pass = begin_clearing(
        gesso_texture_create(&(gesso_texture_desc){.width = SIDE, .height = SIDE, .samples = 4}));
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){.topology = topology}));
    draw_area(pass, WHOLE, RED);
    REQUIRE(gesso_pass_end(pass) && gesso_finish());
    ID3D11RasterizerState *state = NULL;
    ID3D11DeviceContext_RSGetState(gesso_d3d11_get_context(), &state);
    D3D11_RASTERIZER_DESC desc;
    ID3D11RasterizerState_GetDesc(state, &desc);
    ID3D11RasterizerState_Release(state);
    return desc.MultisampleEnable;
}

/* Level 10_0 draws aliased triangles without that switch, though Wine does not. */
CASE_WITH(d3d11_levels, triangles_are_multisampled_and_lines_stay_thin,
          .feature_level = GESSO_FEATURE_LEVEL_10_1) {
    EXPECT(draw_multisamples(GESSO_TRIANGLES));
    EXPECT(!draw_multisamples(GESSO_LINES));
}

/* The layer must be able to object. */
CASE(d3d11_levels, rules_refuse_what_level_10_0_lacks) {
    const hardware least = {.level = D3D_FEATURE_LEVEL_10_0};
    const hardware most = {.level = D3D_FEATURE_LEVEL_11_1, .has_options = true};
    copy_call copy = {
        .source = gesso_d3d11_export_texture(make_target(GESSO_FORMAT_DEPTH16, 4, 4)).resource,
        .target = gesso_d3d11_export_texture(make_target(GESSO_FORMAT_DEPTH16, 4, 4)).resource};
    EXPECT(allows_copy(most, &copy) && !allows_copy(least, &copy));
    D3D11_BUFFER_DESC constants = {.ByteWidth = 1 << 20, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    EXPECT(allows_buffer(most, &constants) && !allows_buffer(least, &constants));
}
