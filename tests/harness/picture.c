#include "harness/picture.h"

#include "harness/case.h"

#include <inttypes.h>
#include <stdlib.h>

static int channel_of(rgba color, unsigned channel) {
    return (int)(color >> (24 - 8 * channel) & 0xFF);
}

gesso_color color_of(rgba color) {
    return (gesso_color){(float)channel_of(color, 0) / 255, (float)channel_of(color, 1) / 255,
                         (float)channel_of(color, 2) / 255, (float)channel_of(color, 3) / 255};
}

void store_color(uint8_t texel[4], rgba color) {
    for (unsigned channel = 0; channel < 4; channel++) {
        texel[channel] = (uint8_t)channel_of(color, channel);
    }
}

static uint32_t level_size(uint32_t size, uint32_t level) {
    return size >> level > 0 ? size >> level : 1;
}

static gesso_region with_defaults(gesso_texture texture, gesso_region region) {
    gesso_texture_info info = gesso_texture_describe(texture);
    if (region.width == 0 && region.height == 0) {
        region.width = level_size(info.width, region.level);
        region.height = level_size(info.height, region.level);
    }
    if (region.layers == 0) {
        region.layers = 1;
    }
    return region;
}

void *read_texels(gesso_texture texture, gesso_region region) {
    gesso_region box = with_defaults(texture, region);
    gesso_format format = gesso_texture_describe(texture).format;
    size_t size = gesso_format_size(format, box.width, box.height, box.layers);
    gesso_read_desc read = {.region = region, .output = {scratch(size), size}};
    REQUIRE(gesso_texture_read(texture, &read));
    return read.output.data;
}

picture read_region(gesso_texture texture, gesso_region region) {
    gesso_format format = gesso_texture_describe(texture).format;
    bool blue_first = format == GESSO_FORMAT_BGRA8 || format == GESSO_FORMAT_BGRA8_SRGB;
    REQUIRE(blue_first || format == GESSO_FORMAT_RGBA8 || format == GESSO_FORMAT_RGBA8_SRGB);

    gesso_region box = with_defaults(texture, region);
    picture image = blank_picture((int32_t)box.width, (int32_t)box.height, NOTHING);
    const uint8_t *texel = read_texels(texture, region);
    for (size_t i = 0; i < (size_t)box.width * box.height; i++, texel += 4) {
        image.pixels[i] = blue_first ? RGBA(texel[2], texel[1], texel[0], texel[3])
                                     : RGBA(texel[0], texel[1], texel[2], texel[3]);
    }
    return image;
}

picture read_picture(gesso_texture texture) {
    return read_region(texture, (gesso_region){0});
}

picture blank_picture(int32_t width, int32_t height, rgba color) {
    picture canvas = {width, height, scratch((size_t)width * (size_t)height * sizeof(rgba))};
    paint(canvas, AREA(0, 0, width, height), color);
    return canvas;
}

static bool has_pixel(picture image, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < image.width && y < image.height;
}

void paint(picture canvas, gesso_rect area, rgba color) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (has_pixel(canvas, x, y)) {
                canvas.pixels[y * canvas.width + x] = color;
            }
        }
    }
}

rgba pixel_at(picture image, int32_t x, int32_t y) {
    REQUIRE(has_pixel(image, x, y));
    return image.pixels[y * image.width + x];
}

size_t count_pixels(picture image, rgba color) {
    size_t count = 0;
    for (int32_t i = 0; i < image.width * image.height; i++) {
        count += image.pixels[i] == color;
    }
    return count;
}

static bool alike(rgba a, rgba b, int tolerance) {
    for (unsigned channel = 0; channel < 4; channel++) {
        if (abs(channel_of(a, channel) - channel_of(b, channel)) > tolerance) {
            return false;
        }
    }
    return true;
}

/* Compares an area of `image` with all of `expected`. */
static bool compare(source_line line, picture image, gesso_rect area, picture expected,
                    int tolerance) {
    count_check();
    int32_t total = area.width * area.height;
    int32_t wrong = 0;
    int32_t first = 0;
    for (int32_t i = total - 1; i >= 0; i--) {
        rgba found = pixel_at(image, area.x + i % area.width, area.y + i / area.width);
        if (!alike(found, expected.pixels[i], tolerance)) {
            wrong++;
            first = i;
        }
    }
    if (wrong == 0) {
        return true;
    }
    int32_t x = area.x + first % area.width;
    int32_t y = area.y + first / area.width;
    return fail_at(line,
                   "pixel (%d, %d) is #%08" PRIX32 ", expected #%08" PRIX32
                   " within %d; %d of %d pixels are wrong",
                   x, y, pixel_at(image, x, y), expected.pixels[first], tolerance, wrong, total);
}

bool expect_area(source_line line, picture image, gesso_rect area, rgba color, int tolerance) {
    if (area.width <= 0 || area.height <= 0) {
        return fail_at(line, "an empty area checks nothing");
    }
    return compare(line, image, area, blank_picture(area.width, area.height, color), tolerance);
}

bool expect_only(source_line line, picture image, gesso_rect area, rgba inside, rgba outside,
                 int tolerance) {
    picture expected = blank_picture(image.width, image.height, outside);
    paint(expected, area, inside);
    return expect_picture(line, image, expected, tolerance);
}

bool expect_picture(source_line line, picture image, picture expected, int tolerance) {
    if (image.width != expected.width || image.height != expected.height) {
        return fail_at(line, "the picture is %dx%d, expected %dx%d", image.width, image.height,
                       expected.width, expected.height);
    }
    return compare(line, image, AREA(0, 0, image.width, image.height), expected, tolerance);
}
