/* The public calls that load a model. */
#include "asset/file.h"
#include "asset/model/loader.h"
#include "os/os.h"

#include <gesso/memory.h>
#include <string.h>

static bool keep_name(gso_loader *loader) {
    size_t size = strlen(loader->options.name) + 1;
    char *name = gso_kept_array(loader, size, 1);
    loader->data->name = name ? memcpy(name, loader->options.name, size) : NULL;
    return name != NULL;
}

static bool run_steps(gso_loader *loader, gesso_bytes file) {
    static bool (*const STEPS[])(gso_loader *) = {
        keep_name,         gso_load_buffers,  gso_check_accessors, gso_read_materials,
        gso_read_variants, gso_read_meshes,   gso_read_skins,      gso_read_nodes,
        gso_read_scene,    gso_read_lights,   gso_read_cameras,    gso_read_animations,
        gso_read_images,   gso_measure_scene, gso_list_warnings,
    };
    bool fine = gso_loader_reserve(loader, file.size) && gso_parse_gltf(loader, file);
    for (size_t i = 0; fine && i < sizeof STEPS / sizeof STEPS[0]; i++) {
        loader->place[0] = '\0';
        fine = STEPS[i](loader);
    }
    yyjson_mut_doc_free(loader->document);
    return fine;
}

static void begin(gso_loader *loader, const gesso_model_options *options, const char *name) {
    gesso_model_options *own = &loader->options;
    if (options) {
        *own = *options;
    }
    own->name = own->name ? own->name : name;
    own->max_memory = own->max_memory ? own->max_memory : GESSO_MODEL_DEFAULT_MEMORY;
    own->threads = own->threads ? own->threads : gso_processor_count();
    atomic_init(&loader->memory_left, own->max_memory);
}

static gesso_model_data *decode(gso_loader *loader, gesso_bytes file) {
    loader->store = gso_model_store_create();
    if (!loader->store) {
        gso_loader_report(loader, GESSO_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    loader->data = &loader->store->data;
    if (!run_steps(loader, file)) {
        gesso_model_data_free(loader->data);
        return NULL;
    }
    return loader->data;
}

gesso_model_data *gesso_model_data_decode(gesso_bytes file, const gesso_model_options *options) {
    gso_loader loader = {.call = __func__};
    if (!file.data && file.size > 0) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the file's data is NULL");
        return NULL;
    }
    begin(&loader, options, "model in memory");
    loader.folder = loader.options.root;
    gesso_model_data *data = decode(&loader, file);
    gso_blocks_free(&loader.scratch);
    return data;
}

static bool find_folder(gso_loader *loader, const char *path) {
    size_t length = gso_folder_length(path);
    char *folder = gso_scratch_array(loader, length + 2, 1);
    if (!folder) {
        return false;
    }
    memcpy(folder, path, length);
    folder[length] = '.';
    loader->folder = folder;
    loader->options.root = loader->options.root ? loader->options.root : folder;
    return true;
}

gesso_model_data *gesso_model_data_load(const char *path, const gesso_model_options *options) {
    gso_loader loader = {.call = __func__};
    if (!path) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the path is NULL");
        return NULL;
    }
    begin(&loader, options, path);
    gesso_output file;
    gesso_model_data *data = NULL;
    const char *fault = gso_read_file(path, &file);
    if (fault) {
        gso_loader_report(&loader, gso_file_error_code(fault), "%s", fault);
    } else if (find_folder(&loader, path)) {
        data = decode(&loader, (gesso_bytes){file.data, file.size});
    }
    gesso_free(file.data);
    gso_blocks_free(&loader.scratch);
    return data;
}
