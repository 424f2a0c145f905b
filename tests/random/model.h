/* What the calls so far should have done: every object of a sequence, with its contents. */
#ifndef RANDOM_MODEL_H
#define RANDOM_MODEL_H

#include "dice.h"
#include "verdict.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof(array)[0]))
/* HANDLE(buffer, found) is the gesso_buffer of an object. */
#define HANDLE(type, object) ((gesso_##type){(object)->id})

enum {
    SIDE = 8, /* of the largest texture, and of the grid that points are drawn on */
    LEVELS = 3,
    LAYERS = 6,
    WORD = 4,
    STREAMS = 2,
    SMALL_WORD = 3, /* words up to this are valid as indices and in indirect commands */
    MAX_APPENDED = 256,
    DEPTHS = 256
};

/* The slots that the shaders use. */
enum { TINT_SLOT = 0, IMAGE_SLOT = 0, SOURCE_SLOT = 0, TARGET_SLOT = 1 };

typedef enum kind {
    BUFFER,
    MESH,
    TEXTURE,
    SAMPLER,
    PASS,
    READBACK,
    QUERY,
    BUNDLE,
    PIPELINE,
    KINDS
} kind;

/* What a step can ask of the object that it picks. The lowest bits are a buffer's usage. */
enum {
    SMALL_WORDS = 1 << 4, /* a buffer that holds nothing above SMALL_WORD */
    ANY_WORDS = 1 << 5,
    HAS_VERTICES = 1 << 6,
    HAS_INDICES = 1 << 7,
    DRAWN_WHOLE = 1 << 8, /* a mesh that gesso_draw takes */
    NO_DATA = 1 << 9,
    WHOLE = 1 << 10, /* no view */
    ONE_SAMPLE = 1 << 11,
    COLOR = 1 << 12,
    DEPTH = 1 << 13,
    TARGET = 1 << 14,
    CANVAS = 1 << 15, /* a storage image */
    FLAT = 1 << 16,
    ARRAY = 1 << 17,
    LOCKABLE = 1 << 18,
    MAKES_MIPS = 1 << 19,
    RENDERS = 1 << 20,
    COMPUTES = 1 << 21,
    ROOT = 1 << 22, /* a pass, and no part of one */
    UNLABELLED = 1 << 23,
    ONLY_SAMPLED = 1 << 24,
    /* These come and go. */
    LOCKED = 1 << 25,
    UNLOCKED = 1 << 26,
    ARRIVED = 1 << 27,  /* nothing is being streamed to it */
    WRITABLE = 1 << 28, /* without reordering the open passes */
    READABLE = 1 << 29,
    USED_LATER = 1 << 30 /* by a pass that waits for another */
};

typedef enum layout { PACKED, WIDE, SPLIT, INSTANCED, LAYOUTS } layout;

typedef enum shading {
    PLAIN,
    PER_DRAW,
    SAMPLED,
    STORED,
    COUNTED,
    TABLED,
    LAYERED,
    DRAW_SHADINGS,
    TO_BUFFER = DRAW_SHADINGS,
    TO_IMAGE,
    SHADINGS
} shading;

typedef enum blending {
    REPLACE,
    ADD,
    BY_CONSTANT, /* replaces the channels in which the blend constant is 1 */
    NEAREST,     /* tests and writes depth */
    ADD_BEHIND,  /* only tests it */
    BLENDINGS
} blending;

typedef struct object object;
typedef struct work work;

/* One level of one layer. A depth is held as the bits of its float. */
typedef struct image {
    uint32_t width, height;
    uint32_t texels[SIDE][SIDE];
} image;

typedef struct contents {
    uint8_t *bytes;
    size_t size;
} contents;

typedef struct mesh_model {
    layout layout;
    uint32_t vertex_count, index_count, index_size;
    uint32_t least_index, greatest_index;
    uint8_t *streams[STREAMS]; /* NULL for those that come with the draw */
    uint8_t *indices;
} mesh_model;

typedef struct texture_model {
    gesso_texture_info info;
    image *images[LEVELS][LAYERS]; /* a view shares them */
    uint32_t locks;
    contents edited; /* while it is locked */
    bool set_only;
} texture_model;

enum { LEAVES_TINT = 1, LEAVES_TEXTURE = 2, LEAVES_SOURCE = 4 };

/* What a pass has bound. */
typedef struct bindings {
    uint32_t leaves; /* in a bundle, to the pass that draws it */
    const object *pipeline;
    bool has_tint;
    uint32_t tint;
    object *texture;
    gesso_wrap wrap;
    object *source_buffer; /* NULL if the source is appended */
    const uint8_t *source;
    uint32_t source_words;
    gesso_rect viewport, scissor;
    uint32_t constant; /* 0xFF in each channel that is 1 */
} bindings;

typedef struct attachments {
    object *color, *depth, *resolve;
    image *color_image, *depth_image, *resolve_image;
    gesso_pass_desc desc;
} attachments;

typedef struct holding {
    object *held;
    struct holding *next;
} holding;

/* A bundle has one too, whose works follow `done`. */
typedef struct pass_model {
    object *root;
    bindings bound;
    work *last; /* the next work goes in after this */
    object *query;
    uint32_t groups;
    uint32_t *appended;
    uint32_t appended_words;
    /* Only in a root. */
    uint32_t number;
    attachments attached;
    const work *done;
    uint32_t parts; /* that are open */
    bool forked;
    uint32_t depths_used;
    object *next;
    holding *holdings; /* of a bundle */
} pass_model;

struct object {
    kind kind;
    char name[24];
    uint64_t id;
    uint32_t tag;
    uint32_t traits;
    bool live;
    object *owner; /* itself, unless it is a view */
    /* The numbers of the latest passes to have bound, used and written it. */
    uint32_t bound_by, used_by, written_by;
    uint32_t awaited_by; /* the latest pass that a write to it may still be waiting for */
    bool may_be_queued;  /* such a write, since the last frame */
    object *next;
    union {
        contents buffer, readback;
        mesh_model mesh;
        texture_model texture;
        pass_model pass;
        gesso_wrap wrap;
        uint64_t samples_passed;
        struct {
            shading shading;
            blending blending;
        } pipeline;
    };
};

typedef struct model_state {
    object *objects;
    uint32_t made[KINDS];
    object *first_pass; /* of those that have not run */
    uint32_t passes_begun;
    uint32_t open_parts;
    bool elsewhere; /* than on the device thread */
    uint32_t groups;
    object *last_mesh;     /* that was drawn */
    gesso_stats frame;     /* `api_draws` is the most that there may be */
    bool frame_lost;       /* with the device, so that its counts are not known */
    uint64_t stale[KINDS]; /* the id of each kind that went last */
} model_state;

extern model_state model;
extern const char *const kind_names[KINDS];

/* Zeroed memory that lasts as long as the sequence's objects. */
void *allocate(size_t size);
void forget_objects(void);

object *add_object(kind of, uint32_t traits);
/* For one that the call has just returned. */
void set_id(object *made, uint64_t id);
void retire(object *gone);

bool has(const object *found, uint32_t traits);
/* A live object with all these traits, or NULL. Leaving out another object changes no choice. */
object *pick(kind of, uint32_t traits);

/* For a bundle, these only note that it holds the resource. */
void mark_bound(object *resource, const object *pass);
void mark_used(object *resource, const object *pass, bool written);
/* Notes that a write to it is coming, and returns it. */
object *to_write(object *resource);

uint32_t word_at(const uint8_t *bytes, size_t offset);
uint32_t layers_in(const object *texture, uint32_t level);

#endif
