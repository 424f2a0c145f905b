/*
 * The built-in font: monospaced strokes of a round pen, whose points are moved to whole pixels.
 *
 * A point is two characters. The first is x, from 0 to 8. The second is y in hexadecimal, upward:
 * descenders reach 0, the baseline is 3, small letters reach b and capitals e. A stroke joins its
 * points, a point after ~ is the control of a quadratic curve, and a space lifts the pen.
 */
#include "canvas/font.h"

#include <math.h>

enum { BASELINE = 3, CAPITAL_RISE = 3, CURVE_STEPS = 12, FIRST_ACCENTED = 0xC0, ACCENTED = 64 };

static const float ADVANCE = 0.5625F;

#define BOX "030e8e8303"
#define CAPITAL_O "43~03070a~0e4e~8e8a87~8343"
#define SMALL_O "43~0307~0b4b~8b87~8343"
#define CAPITAL_C "8c~7e4e~0e0a07~0343~7385"
#define CAPITAL_P "030e4e~8e8b~884808"
#define LEFT_BOWL "89~7b4b~0b07~0343~7385"
#define RIGHT_BOWL "09~1b4b~8b87~8343~1305"
#define DOTLESS_I "1b4b43 1373"

/* clang-format off */
static const struct {
    uint16_t character;
    const char *strokes;
} GLYPHS[] = {
    {' ', ""},
    {'!', "4e47 4344"},
    {'"', "2e2b 6e6b"},
    {'#', "3d13 7d53 0a8a 0686"},
    {'$', "8c~7d4d~0d0b~0949~8986~8444~1405 4f42"},
    {'%', "2e~0e0c~0a2a~4a4c~4e2e 67~4745~4363~8385~8767 068b"},
    {'&', "832a~1b1c~1e3e~5e5c~5b39~0706~0333~7388"},
    {'\'', "4e4b"},
    {'(', "6f~3c38~3461"},
    {')', "2f~5c58~5421"},
    {'*', "4c46 1b77 177b"},
    {'+', "4b45 0888"},
    {',', "4443~4231"},
    {'-', "1878"},
    {'.', "4344"},
    {'/', "127f"},
    {'0', CAPITAL_O " 4849"},
    {'1', "1c4e43 1373"},
    {'2', "0c~1e4e~8e8b~8957~060383"},
    {'3', "0c~1e4e~8e8b~893939~8986~8343~1305"},
    {'4', "636e5e070686"},
    {'5', "7e1e09~2a4a~8a87~8343~1305"},
    {'6', "7e5e~0e0807~0343~8387~8a4a~1a07"},
    {'7', "0e8e33"},
    {'8', "49~1a1c~1e4e~7e7c~7a49~0806~0343~8386~8849"},
    {'9', "1333~83898a~8e4e~0e0a~0747~778a"},
    {':', "4344 494a"},
    {';', "4443~4231 494a"},
    {'<', "7c1874"},
    {'=', "0a8a 0686"},
    {'>', "1c7814"},
    {'?', "0c~1e4e~8e8b~8a69~4847 4344"},
    {'@', "72~6141~01060a~0e4e~8e8a8656~3638~3a5a8a"},
    {'A', "034e83 2767"},
    {'B', "030e4e~7e7c~7949 0949~8986~834303"},
    {'C', CAPITAL_C},
    {'D', "030e3e~8e8988~833303"},
    {'E', "8e0e0383 0969"},
    {'F', "8e0e03 0969"},
    {'G', CAPITAL_C "8848"},
    {'H', "030e 838e 0989"},
    {'I', "1e7e 4e43 1373"},
    {'J', "3e7e76~7343~1305"},
    {'K', "030e 8e07 2983"},
    {'L', "0e0383"},
    {'M', "030e478e83"},
    {'N', "030e838e"},
    {'O', CAPITAL_O},
    {'P', CAPITAL_P},
    {'Q', CAPITAL_O " 4682"},
    {'R', CAPITAL_P " 4883"},
    {'S', "8c~7e4e~0e0b~0949~8886~8343~1305"},
    {'T', "0e8e 4e43"},
    {'U', "0e07~0343~83878e"},
    {'V', "0e438e"},
    {'W', "0e134a738e"},
    {'X', "0e83 8e03"},
    {'Y', "0e488e 4843"},
    {'Z', "0e8e0383"},
    {'[', "6f3f3161"},
    {'\\', "1f72"},
    {']', "2f5f5121"},
    {'^', "1a4e7a"},
    {'_', "0181"},
    {'`', "3f5d"},
    {'a', "1a~2b4b~8b8883 8737~0705~0333~7386"},
    {'b', "0f03 " RIGHT_BOWL},
    {'c', "8a~7b4b~0b07~0343~7384"},
    {'d', "8f83 " LEFT_BOWL},
    {'e', "0787~8b4b~0b07~0343~7384"},
    {'f', "8f6f~3f3c33 0b7b"},
    {'g', "8b83~8040~2011 " LEFT_BOWL},
    {'h', "0f03 09~1b4b~8b8883"},
    {'i', DOTLESS_I " 4e4f"},
    {'j', "2b6b63~603010 6e6f"},
    {'k', "0f03 7b06 3883"},
    {'l', "1f4f45~436383"},
    {'m', "030b 0a~1b2b~4b4943 49~4b6b~8b8983"},
    {'n', "0b03 09~1b4b~8b8883"},
    {'o', SMALL_O},
    {'p', "0b00 " RIGHT_BOWL},
    {'q', "8b80 " LEFT_BOWL},
    {'r', "1b13 18~2b5b~7b8a"},
    {'s', "8a~7b4b~0b09~0747~8785~8343~1304"},
    {'t', "3e36~336383 0b8b"},
    {'u', "8b83 0b06~0343~7385"},
    {'v', "0b438b"},
    {'w', "0b2349638b"},
    {'x', "0b83 8b03"},
    {'y', "0b43 8b43~301000"},
    {'z', "0b8b0383"},
    {'{', "7f~4f4c4a~4818~484644~4171"},
    {'|', "4f41"},
    {'}', "1f~4f4c4a~4878~484644~4111"},
    {'~', "08~2a48~6688"},
    {0x00A0, ""},
    {0x00A1, "4047 4a4b"},
    {0x00A3, "8d~7e5e~2e2b23 0383 0969"},
    {0x00AB, "4a1744 8a5784"},
    {0x00B0, "4e~2e2c~2a4a~6a6c~6e4e"},
    {0x00B1, "4c46 0989 0383"},
    {0x00B5, "8b83 0b00 06~0343~7385"},
    {0x00B7, "4849"},
    {0x00BB, "0a3704 4a7744"},
    {0x00BF, "82~7040~0003~0425~4647 4a4b"},
    {0x00C6, "033e8e 4e4383 4979 1747"},
    {0x00D0, "232e3e~8e8988~833323 0949"},
    {0x00D7, "1b75 157b"},
    {0x00D8, CAPITAL_O " 038e"},
    {0x00DE, "030e 0c4c~8c89~864606"},
    {0x00DF, "030c~0f4f~7f7c~7a4a~8986~835333"},
    {0x00E6, "0b2b~4b4945~4323~0305~072787 8789~8b6b~4b49 45~436383"},
    {0x00F0, "2f~8c87~8343~0306~0a4a~7a87 2c7e"},
    {0x00F7, "0888 4b4b 4545"},
    {0x00F8, SMALL_O " 038b"},
    {0x00FE, "0f00 " RIGHT_BOWL},
    {0x0131, DOTLESS_I},
    {0x2013, "0888"},
    {0x2014, "0888"},
    {0x2018, "4b4c~4d5e"},
    {0x2019, "4e4d~4c3b"},
    {0x201C, "2b2c~2d3e 6b6c~6d7e"},
    {0x201D, "2e2d~2c1b 6e6d~6c5b"},
    {0x2026, "0304 4344 8384"},
    {0x20AC, "8d~7e5e~2e2a27~2353~7384 0a6a 0757"},
    {0x2190, "0888 3b0835"},
    {0x2191, "434d 0a4d8a"},
    {0x2192, "0888 5b8855"},
    {0x2193, "434d 064386"},
};

/* From U+00C0 on, the letter and the accent that make each character. A space is for neither. */
static const char LETTERS[] = "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y";
static const char ACCENTS[] = "123456 712351235 412345  12352  123456 712351235 412345  12352 5";
static const char *const ACCENT_STROKES[] = {
    "3f5d", "3d5f", "2d4f6d", "1d~2f4e~6d7f", "2e2e 6e6e", "4d~2d2e~2f4f~6f6e~6d4d", "4342~6130",
};
/* clang-format on */

static const char *strokes_of(uint32_t character) {
    size_t low = 0;
    size_t high = sizeof GLYPHS / sizeof GLYPHS[0];
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(character < GLYPHS[middle].character ? &high : &low) = middle;
    }
    return GLYPHS[low].character == character ? GLYPHS[low].strokes : NULL;
}

static bool is_accented(uint32_t character) {
    return character - FIRST_ACCENTED < ACCENTED && LETTERS[character - FIRST_ACCENTED] != ' ';
}

static gso_glyph find_glyph(gesso_font *font, uint32_t character, uint32_t previous) {
    (void)font;
    (void)previous;
    bool known =
        (character >= ' ' && character <= '~') || strokes_of(character) || is_accented(character);
    return (gso_glyph){known ? character : 0, 0, ADVANCE};
}

typedef struct point {
    float x, y;
} point;

/* In pixels from the glyph's origin. */
typedef struct nib {
    float width;
    point origin; /* of the point "43" */
    point unit;
    gso_bitmap *bitmap;
} nib;

static point read_point(const nib *pen, const char *digits, int rise) {
    int y = digits[1] <= '9' ? digits[1] - '0' : digits[1] - 'a' + 10;
    return (point){pen->origin.x + roundf((float)(digits[0] - '4') * pen->unit.x),
                   pen->origin.y - roundf((float)(y + rise - BASELINE) * pen->unit.y)};
}

static void draw_line(const nib *pen, point from, point to) {
    gso_bitmap *bitmap = pen->bitmap;
    float reach = pen->width / 2 + 0.5F;
    point along = {to.x - from.x, to.y - from.y};
    float squared = fmaxf(along.x * along.x + along.y * along.y, 1e-9F);
    int left = (int)ceilf(fminf(from.x, to.x) - reach - 0.5F);
    int top = (int)ceilf(fminf(from.y, to.y) - reach - 0.5F);
    int right = (int)floorf(fmaxf(from.x, to.x) + reach - 0.5F);
    int bottom = (int)floorf(fmaxf(from.y, to.y) + reach - 0.5F);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            point at = {(float)x + 0.5F - from.x, (float)y + 0.5F - from.y};
            float t = fminf(fmaxf((at.x * along.x + at.y * along.y) / squared, 0), 1);
            float inside = reach - hypotf(at.x - t * along.x, at.y - t * along.y);
            uint8_t ink = (uint8_t)(255 * fminf(fmaxf(inside, 0), 1) + 0.5F);
            uint8_t *pixel =
                &bitmap->coverage[(y - bitmap->top) * bitmap->width + x - bitmap->left];
            *pixel = ink > *pixel ? ink : *pixel;
        }
    }
}

static void draw_curve(const nib *pen, point from, point control, point to) {
    point last = from;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        float t = (float)i / CURVE_STEPS;
        float s = 1 - t;
        point next = {s * s * from.x + 2 * s * t * control.x + t * t * to.x,
                      s * s * from.y + 2 * s * t * control.y + t * t * to.y};
        draw_line(pen, last, next);
        last = next;
    }
}

static void draw_strokes(const nib *pen, const char *strokes, int rise) {
    point last = {0};
    for (bool down = false; *strokes; strokes += 2) {
        if (*strokes == ' ') {
            strokes++;
            down = false;
        }
        if (*strokes == '~') {
            point control = read_point(pen, strokes + 1, rise);
            strokes += 3;
            draw_curve(pen, last, control, read_point(pen, strokes, rise));
        } else if (down) {
            draw_line(pen, last, read_point(pen, strokes, rise));
        }
        last = read_point(pen, strokes, rise);
        down = true;
    }
}

/* The pen is a whole number of pixels wide, and letters keep a pixel between them. */
static nib nib_for(float em) {
    float width = fmaxf(roundf(em / 13), 1);
    float cell = floorf(em * ADVANCE);
    float half = fmaxf(fminf(roundf(em * 0.17F), floorf((cell - width - 1) / 2)), 0);
    return (nib){
        .width = width,
        .origin = {floorf((cell - width) / 2) + width / 2, -width / 2},
        .unit = {half / 4, fmaxf(roundf(em * 0.7F) - width, 0) / 11},
    };
}

static gesso_error_code paint_glyph(gesso_font *font, uint32_t index, float em, float shift,
                                    gso_bitmap *bitmap) {
    (void)font;
    (void)shift;
    const char *accent = "";
    int rise = 0;
    if (is_accented(index)) {
        accent = ACCENT_STROKES[ACCENTS[index - FIRST_ACCENTED] - '1'];
        index = (uint32_t)LETTERS[index - FIRST_ACCENTED];
        rise = index < 'a' && index != 'C' ? CAPITAL_RISE : 0;
        index = index == 'i' ? 0x0131 : index;
    }
    const char *strokes = index ? strokes_of(index) : BOX;
    if (!*strokes) {
        return GESSO_OK;
    }
    nib pen = nib_for(em);
    pen.bitmap = bitmap;
    point low = read_point(&pen, "0f", rise);
    point high = read_point(&pen, "80", 0);
    float reach = pen.width / 2;
    gesso_error_code code =
        gso_bitmap_create(bitmap, low.x - reach, low.y - reach, high.x + reach, high.y + reach);
    if (code == GESSO_OK) {
        draw_strokes(&pen, strokes, 0);
        draw_strokes(&pen, accent, rise);
    }
    return code;
}

gesso_font gso_built_in_font = {
    .ascent = 1,
    .line_height = 1.25F,
    .reach = 2,
    .whole_pixels = true,
    .find = find_glyph,
    .paint = paint_glyph,
};
