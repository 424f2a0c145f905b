/* Each extension that a file lists is applied, or named in a warning or an error. */
#include "asset/image/decode.h"
#include "asset/model/loader.h"

#include <string.h>

/* Each costs a search of the warnings. */
enum { MAX_EXTENSIONS = 256 };

static const char *const APPLIED[] = {
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    NULL,
};

static const struct codec {
    const char *name, *library;
    bool (*is_built)(void);
} CODECS[] = {
    {"EXT_meshopt_compression", "meshoptimizer", gso_reads_meshopt},
    {"EXT_texture_webp", "libwebp", gso_reads_webp},
    {"KHR_draco_mesh_compression", "Draco", gso_reads_draco},
    {"KHR_texture_basisu", "the Basis Universal transcoder", gso_reads_basis},
    {0},
};

/* A model is still itself without these, so it loads even if it requires them. */
static const struct approximation {
    const char *name, *outcome;
} APPROXIMATIONS[] = {
    {"KHR_materials_anisotropy", "highlights are not stretched"},
    {"KHR_materials_diffuse_transmission", "no light passes through from behind"},
    {"KHR_materials_dispersion", "light is not split into colours"},
    {"KHR_materials_iridescence", "colours do not change with the angle"},
    {"KHR_materials_sheen", "its factor is drawn as a rim of light, unless it has a texture"},
    {"KHR_materials_transmission", "its factor is drawn as blending, unless it has a texture"},
    {"KHR_materials_volume", "light is neither bent nor absorbed"},
    {"KHR_materials_volume_scatter", "light is not scattered"},
    {0},
};

bool gso_refuse_codec(gso_loader *loader, const char *name) {
    const struct codec *codec = CODECS;
    while (codec[1].name && strcmp(codec->name, name) != 0) {
        codec++;
    }
    return GSO_REFUSE_AS(loader, GESSO_ERROR_UNSUPPORTED,
                         "it requires the extension %s, and this Gesso was built without %s", name,
                         codec->library);
}

static bool check_codec(gso_loader *loader, const struct codec *codec, bool required) {
    if (codec->is_built()) {
        return true;
    }
    return required ? gso_refuse_codec(loader, codec->name)
                    : gso_warn(loader, GESSO_WARNING_IGNORED, codec->name,
                               "this Gesso was built without %s, so the file's fallback for %s is "
                               "used",
                               codec->library, codec->name);
}

static bool check_extension(gso_loader *loader, const char *name, bool required) {
    for (const char *const *each = APPLIED; *each; each++) {
        if (strcmp(*each, name) == 0) {
            return true;
        }
    }
    for (const struct codec *each = CODECS; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            return check_codec(loader, each, required);
        }
    }
    for (const struct approximation *each = APPROXIMATIONS; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            return gso_warn(loader, GESSO_WARNING_APPROXIMATED, name, "%s is approximated: %s",
                            name, each->outcome);
        }
    }
    if (required) {
        bool newer_meshopt = strcmp(name, "KHR_meshopt_compression") == 0;
        return GSO_REFUSE_AS(loader, GESSO_ERROR_UNSUPPORTED,
                             "it requires the extension %.100s, which is not supported%s", name,
                             newer_meshopt ? "; EXT_meshopt_compression is (gltfpack -cc)" : "");
    }
    return gso_warn(loader, GESSO_WARNING_IGNORED, name,
                    "the extension %.100s is not supported, and is left out", name);
}

static bool is_listed(gso_json *list, gso_json *name) {
    yyjson_mut_arr_iter names = yyjson_mut_arr_iter_with(list);
    for (gso_json *each; (each = yyjson_mut_arr_iter_next(&names));) {
        if (yyjson_mut_equals(each, name)) {
            return true;
        }
    }
    return false;
}

/* It passes over those in `checked`, and over what is not text, which the rules refuse later. */
static bool check_list(gso_loader *loader, gso_json *list, bool required, gso_json *checked) {
    if (yyjson_mut_arr_size(list) > MAX_EXTENSIONS) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_LIMIT, "it lists more than %d extensions",
                             MAX_EXTENSIONS);
    }
    yyjson_mut_arr_iter names = yyjson_mut_arr_iter_with(list);
    bool fine = true;
    for (gso_json *name; fine && (name = yyjson_mut_arr_iter_next(&names));) {
        fine = !yyjson_mut_is_str(name) || is_listed(checked, name) ||
               check_extension(loader, yyjson_mut_get_str(name), required);
    }
    return fine;
}

bool gso_check_extensions(gso_loader *loader) {
    gso_json *required = gso_json_at(loader->json, "extensionsRequired");
    return check_list(loader, required, true, NULL) &&
           check_list(loader, gso_json_at(loader->json, "extensionsUsed"), false, required);
}
