/**
 * @file
 * Sprites, rectangles, lines, text and 3D debug shapes, drawn into the program's own pass.
 *
 * This is `gesso::canvas`, and docs/canvas.md is its guide. A canvas collects one picture at a
 * time, with later shapes over earlier ones:
 *
 *     gesso_canvas_begin(canvas, &(gesso_canvas_view){.width = 1280, .height = 720});
 *     gesso_canvas_printf(canvas, 10, 10, 16, GESSO_WHITE, "Score: %d", score);
 *     gesso_canvas_draw(canvas, pass);
 *
 * Positions and sizes are in units, which are pixels until the view or the transform scales them.
 * They count from the view's top left, with y downward. Angles are in radians, and clockwise.
 * Colours are in linear light, and are not multiplied by their alpha. No argument has a default, so
 * a size or an alpha of 0 draws nothing. A shape with a number that is not finite is left out, and
 * reported as GESSO_ERROR_ARGUMENT.
 *
 * A canvas can be used on any thread, by one at a time. Destroy it before gesso_shutdown. A font
 * needs no device, and any number of threads can share it. Both survive gesso_recover.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_CANVAS_H
#define GESSO_CANVAS_H

#include <gesso/base.h>
#include <gesso/box.h>

/** A picture that is being collected, with the pipelines and the glyphs that draw it. */
typedef struct gesso_canvas gesso_canvas;

/** A TrueType or OpenType font. Wherever one is taken, NULL means the built-in font. */
typedef struct gesso_font gesso_font;

/** Opaque white, which as a tint leaves a sprite as it is. */
#define GESSO_WHITE (GESSO_LITERAL(gesso_color){1, 1, 1, 1})

/** The most bytes in a font's file: 256 MiB. */
#define GESSO_MAX_FONT_BYTES 0x10000000U

/** A rectangle, in units. */
typedef struct gesso_area {
    float x, y;          /**< Its top left corner. */
    float width, height; /**< A negative one reaches left or up, and mirrors a sprite. */
} gesso_area;

/** Where a picture goes. Only `width` and `height` are needed. */
typedef struct gesso_canvas_view {
    /** In pixels, and usually the target's. If either is 0, nothing is drawn. */
    uint32_t width, height;
    /** Its top left corner, in pixels from the top left of the target. */
    int32_t x, y;
    /** The pixels in a unit, such as a window's scale on a high-DPI monitor. Unset, it is 1. */
    gesso_optional_float scale;
    /** For 3D shapes: the matrix from the world to clip space, column after column. */
    float view_projection[16];
    /**
     * How the pass's depth hides 3D shapes: GESSO_LESS_EQUAL, or GESSO_GREATER_EQUAL if depth is
     * reversed. With 0 nothing hides them, and the pass needs no depth. Depth is never written.
     */
    gesso_compare depth_test;
} gesso_canvas_view;

/** How a sprite is mixed into the target. */
typedef enum gesso_sprite_blend {
    GESSO_SPRITE_ALPHA = 0,         /**< By its alpha, as suits the picture of a file. */
    GESSO_SPRITE_PREMULTIPLIED = 1, /**< The same, for colours that are multiplied by alpha. */
    GESSO_SPRITE_ADDITIVE = 2,      /**< Its colour times its alpha is added, as for fire. */
    GESSO_SPRITE_BLEND_COUNT = 3    /**< The number of values above. */
} gesso_sprite_blend;

/** A texture, or one part of an atlas. Only `texture` is needed. */
typedef struct gesso_sprite {
    /** A 2D texture or view. It must last until the picture has been drawn. */
    gesso_texture texture;
    /** The top left corner of the part, in texels. */
    float x, y;
    /** The size of the part, in texels. Unset, it reaches the texture's edge. */
    gesso_optional_float width, height;
    /** Zero filters linearly, and clamps. */
    gesso_sampler sampler;
    /** 0 blends by the texture's alpha. */
    gesso_sprite_blend blend;
} gesso_sprite;

/** The room that a text takes, in the units of its size. */
typedef struct gesso_text_extent {
    float width;    /**< Of its longest line. */
    float height;   /**< Of all its lines. An empty text has one. */
    float baseline; /**< How far the first line's baseline is below the top. */
} gesso_text_extent;

/** Makes a canvas, or returns NULL. Its view is empty until gesso_canvas_begin. */
GESSO_API gesso_canvas *gesso_canvas_create(void);

/** Destroys a canvas. Earlier draws of it still run. NULL is ignored. */
GESSO_API void gesso_canvas_destroy(gesso_canvas *canvas);

/**
 * Starts an empty picture, and resets the transform, the clip, the font and the alignment.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT for a view that reaches further than gesso_viewport allows.
 * - GESSO_ERROR_ARGUMENT for a scale that is negative, or a number that is not finite.
 */
GESSO_API bool gesso_canvas_begin(gesso_canvas *canvas, const gesso_canvas_view *view);

/**
 * Draws the picture into the first colour attachment of a pass, or of a part of one.
 *
 * The picture stays until gesso_canvas_begin, so it can be added to and drawn again. Unless it is
 * empty, this changes the pass's pipeline and texture slot 0, and sets its viewport and scissor to
 * the view.
 *
 * Errors:
 * - Those of gesso_viewport_set, as for the recording of a bundle. Nothing is drawn then.
 * - Those of gesso_pass_group_begin, and those that draw.h lists for every draw. They do not make
 *   it return false.
 */
GESSO_API bool gesso_canvas_draw(gesso_canvas *canvas, gesso_pass pass);

/**
 * Remembers the transform, the clip, the font and the alignment, for gesso_canvas_restore.
 *
 * Errors: GESSO_ERROR_LIMIT if 32 saves have not been restored yet.
 */
GESSO_API void gesso_canvas_save(gesso_canvas *canvas);

/**
 * Goes back to what the latest gesso_canvas_save remembered, and forgets that.
 *
 * Errors: GESSO_ERROR_STATE if nothing is saved.
 */
GESSO_API void gesso_canvas_restore(gesso_canvas *canvas);

/** Moves the origin of the shapes that follow to what is now (`x`, `y`). */
GESSO_API void gesso_canvas_translate(gesso_canvas *canvas, float x, float y);

/** Turns the shapes that follow about the origin. */
GESSO_API void gesso_canvas_rotate(gesso_canvas *canvas, float angle);

/** Stretches the shapes that follow away from the origin. Text stays sharp. */
GESSO_API void gesso_canvas_scale(gesso_canvas *canvas, float x, float y);

/**
 * Keeps the shapes that follow inside `area`, as well as inside the present clip.
 *
 * A clip is upright and has whole pixels, so under a rotation it is the box around the area.
 */
GESSO_API void gesso_canvas_clip(gesso_canvas *canvas, gesso_area area);

/** Fills a rectangle. An upright one is fitted to whole pixels, unless it is thinner than one. */
GESSO_API void gesso_canvas_rect(gesso_canvas *canvas, gesso_area area, gesso_color color);

/**
 * Draws a smooth line that is cut square at its two points.
 *
 * Errors: GESSO_ERROR_ARGUMENT for a negative width.
 */
GESSO_API void gesso_canvas_line(gesso_canvas *canvas, float from_x, float from_y, float to_x,
                                 float to_y, float width, gesso_color color);

/**
 * Stretches a sprite over `area`, turns it by `angle` about its middle, and multiplies it by
 * `tint`.
 *
 * Consecutive sprites with the same texture, sampler, blend and clip are one API draw.
 *
 * Errors: GESSO_ERROR_MISMATCH for a texture that is not 2D, or is multisampled.
 */
GESSO_API void gesso_canvas_sprite(gesso_canvas *canvas, const gesso_sprite *sprite,
                                   gesso_area area, float angle, gesso_color tint);

/** Sets the font of the text that follows. It must last until that text has been added. */
GESSO_API void gesso_canvas_font(gesso_canvas *canvas, gesso_font *font);

/**
 * Sets which point of the text that follows is put at its position.
 *
 * (0, 0) is the top left, as at first. (0.5, 0.5) is the middle, and (1, 1) the bottom right. Each
 * line is aligned on its own.
 */
GESSO_API void gesso_canvas_align(gesso_canvas *canvas, float x, float y);

/**
 * Draws UTF-8 text, with kerning. `size` is the font's em, as in CSS.
 *
 * `\n` starts a new line, and `\t` moves to the next multiple of four spaces. A character that the
 * font lacks shows as a box. Bytes that are not UTF-8 are taken as U+FFFD.
 *
 * Errors: GESSO_ERROR_ARGUMENT for a negative size.
 */
GESSO_API void gesso_canvas_text(gesso_canvas *canvas, float x, float y, float size,
                                 gesso_color color, const char *text);

/** As gesso_canvas_text, for text of any length that is formatted as printf does. */
GESSO_API void gesso_canvas_printf(gesso_canvas *canvas, float x, float y, float size,
                                   gesso_color color, const char *format, ...) GESSO_PRINTF(6, 7);

/**
 * Draws a line between two points of the world, as the view's `view_projection` sees them.
 *
 * It is `width` units wide at any distance. The clip and the view's scale apply to it, but the
 * transform does not.
 *
 * Errors:
 * - GESSO_ERROR_STATE if the view has no `view_projection`.
 * - GESSO_ERROR_ARGUMENT for a negative width.
 */
GESSO_API void gesso_canvas_line_3d(gesso_canvas *canvas, const float from[3], const float to[3],
                                    float width, gesso_color color);

/**
 * Draws the twelve edges of a box, as gesso_canvas_line_3d does. An empty box draws nothing.
 *
 * `transform` is an affine matrix from the box to the world, column after column, or NULL for none.
 */
GESSO_API void gesso_canvas_box(gesso_canvas *canvas, gesso_box box, const float transform[16],
                                float width, gesso_color color);

/** Draws a sphere as a circle around each axis, as gesso_canvas_line_3d does. */
GESSO_API void gesso_canvas_sphere(gesso_canvas *canvas, const float center[3], float radius,
                                   float width, gesso_color color);

/**
 * Makes a font from the bytes of a TrueType or OpenType file, which it copies, or returns NULL.
 *
 * Of a collection it takes the first font.
 *
 * Errors:
 * - GESSO_ERROR_FILE if the bytes are damaged, or are no font with outlines and Unicode characters.
 * - GESSO_ERROR_LIMIT for more than GESSO_MAX_FONT_BYTES.
 * - GESSO_ERROR_UNSUPPORTED if Gesso was built without FreeType.
 *
 * Threads: any, with or without a device.
 */
GESSO_API gesso_font *gesso_font_create(gesso_bytes file);

/**
 * As gesso_font_create, for the file at a UTF-8 path.
 *
 * Errors: those of gesso_font_create, and GESSO_ERROR_FILE if the file cannot be read.
 *
 * Threads: any, with or without a device.
 */
GESSO_API gesso_font *gesso_font_load(const char *path);

/**
 * Destroys a font. Text that was already added to a canvas is still drawn. NULL is ignored.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void gesso_font_destroy(gesso_font *font);

/**
 * Returns the room that gesso_canvas_text gives a text at any scale, or all zero on failure.
 *
 * Errors: GESSO_ERROR_ARGUMENT for a size that is negative or not finite.
 *
 * Threads: any, with or without a device.
 */
GESSO_API gesso_text_extent gesso_font_measure(gesso_font *font, float size, const char *text);

#endif
