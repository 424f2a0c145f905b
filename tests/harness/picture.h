/* Reading targets back, and expectations about their pixels. */
#ifndef HARNESS_PICTURE_H
#define HARNESS_PICTURE_H

#include "harness/expect.h"

/* 0xRRGGBBAA. */
typedef uint32_t rgba;

#define RGBA(r, g, b, a) ((rgba)(r) << 24 | (rgba)(g) << 16 | (rgba)(b) << 8 | (rgba)(a))
#define NOTHING 0x00000000U
#define BLACK 0x000000FFU
#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU
#define YELLOW 0xFFFF00FFU
#define CYAN 0x00FFFFFFU
#define MAGENTA 0xFF00FFFFU
#define WHITE 0xFFFFFFFFU

#define AREA(x, y, width, height) \
    ((gesso_rect){(int32_t)(x), (int32_t)(y), (int32_t)(width), (int32_t)(height)})

/* Its pixels last until the case ends. */
typedef struct picture {
    int32_t width, height;
    rgba *pixels; /* from the top left */
} picture;

/* Each channel divided by 255. */
gesso_color color_of(rgba color);

/* As the bytes of an RGBA8 texel. */
void store_color(uint8_t texel[4], rgba color);

/* Tightly packed texels of any format, which last until the case ends. */
void *read_texels(gesso_texture texture, gesso_region region);

/* One layer of an RGBA8 or BGRA8 texture, sRGB or not, with its values as they are stored. */
picture read_region(gesso_texture texture, gesso_region region);
picture read_picture(gesso_texture texture);

/* For building an expected picture by arithmetic. Painting is clipped to the picture. */
picture blank_picture(int32_t width, int32_t height, rgba color);
void paint(picture canvas, gesso_rect area, rgba color);

rgba pixel_at(picture image, int32_t x, int32_t y);
size_t count_pixels(picture image, rgba color);

#define EXPECT_PIXEL(image, x, y, color) expect_area(HERE, image, AREA(x, y, 1, 1), color, 0)
#define EXPECT_PIXEL_NEAR(image, x, y, color, tolerance) \
    expect_area(HERE, image, AREA(x, y, 1, 1), color, tolerance)
#define EXPECT_AREA(image, area, color) expect_area(HERE, image, area, color, 0)
#define EXPECT_AREA_NEAR(image, area, color, tolerance) \
    expect_area(HERE, image, area, color, tolerance)
#define EXPECT_FILLED(image, color) expect_only(HERE, image, AREA(0, 0, 0, 0), color, color, 0)
#define EXPECT_FILLED_NEAR(image, color, tolerance) \
    expect_only(HERE, image, AREA(0, 0, 0, 0), color, color, tolerance)

/* The area is `inside`, and every other pixel is `outside`. */
#define EXPECT_ONLY(image, area, inside, outside) expect_only(HERE, image, area, inside, outside, 0)
#define EXPECT_PICTURE(image, expected) expect_picture(HERE, image, expected, 0)
#define EXPECT_PICTURE_NEAR(image, expected, tolerance) \
    expect_picture(HERE, image, expected, tolerance)

/* What the macros call. A tolerance is in steps of 1/255, for each channel. */
bool expect_area(source_line line, picture image, gesso_rect area, rgba color, int tolerance);
bool expect_only(source_line line, picture image, gesso_rect area, rgba inside, rgba outside,
                 int tolerance);
bool expect_picture(source_line line, picture image, picture expected, int tolerance);

#endif
