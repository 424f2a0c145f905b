/* Files that Gesso does not read, which it knows only so as to say what they are. */
#include "asset/image/reader.h"

#include <string.h>

typedef struct kind {
    const char *name;
    size_t at;
    const char *signature;
    size_t size;
} kind;

#define SIGNATURE(text) text, sizeof(text) - 1

static const kind PICTURES[] = {
    {"Basis Universal outside KTX 2", 0, SIGNATURE("sB\x13\0")},
    {"a GIF file", 0, SIGNATURE("GIF8")},
    {"a GIMP XCF file", 0, SIGNATURE("gimp xcf")},
    {"a HEIF file", 4, SIGNATURE("ftyphei")},
    {"a HEIF file", 4, SIGNATURE("ftypmif1")},
    {"a JPEG 2000 file", 0, SIGNATURE("\xFF\x4F\xFF\x51")},
    {"a JPEG 2000 file", 4, SIGNATURE("jP  ")},
    {"a JPEG XL file", 0, SIGNATURE("\xFF\x0A")},
    {"a JPEG XL file", 4, SIGNATURE("JXL ")},
    {"a JPEG XR file", 0, SIGNATURE("II\xBC")},
    {"a Photoshop file", 0, SIGNATURE("8BPS")},
    {"a PKM file", 0, SIGNATURE("PKM ")},
    {"a PVR file", 0, SIGNATURE("PVR\3")},
    {"a QOI file", 0, SIGNATURE("qoif")},
    {"a TIFF file", 0, SIGNATURE("II*\0")},
    {"a TIFF file", 0, SIGNATURE("II+\0")},
    {"a TIFF file", 0, SIGNATURE("MM\0*")},
    {"a TIFF file", 0, SIGNATURE("MM\0+")},
    {"a Valve VTF file", 0, SIGNATURE("VTF\0")},
    {"ASTC outside KTX or DDS", 0, SIGNATURE("\x13\xAB\xA1\x5C")},
    {"an AVIF file", 4, SIGNATURE("ftypavi")},
    {"an OpenEXR file", 0, SIGNATURE("v/1\1")},
    {"an SVG file", 0, SIGNATURE("<svg")},
};

static const kind OTHERS[] = {
    {"a Git LFS pointer to a file that has not been fetched", 0, SIGNATURE("version https://git")},
    {"a glTF model", 0, SIGNATURE("glTF")},
    {"a gzip archive", 0, SIGNATURE("\x1F\x8B")},
    {"a PDF document", 0, SIGNATURE("%PDF")},
    {"a PNG file whose line endings have been converted", 0, SIGNATURE("\x89PNG")},
    {"a ZIP archive", 0, SIGNATURE("PK\3\4")},
    {"SVG or other XML", 0, SIGNATURE("<?xml")},
    {"a web page", 0, SIGNATURE("<!DOCTYPE html")},
    {"a web page", 0, SIGNATURE("<!doctype html")},
    {"a web page", 0, SIGNATURE("<html")},
};

static const char *name_among(const gso_reader *reader, const kind *kinds, size_t count) {
    for (const kind *each = kinds; each < kinds + count; each++) {
        if (gso_holds(reader, each->at, each->size) &&
            memcmp(reader->bytes + each->at, each->signature, each->size) == 0) {
            return each->name;
        }
    }
    return NULL;
}

static bool is_one_of(const gso_reader *reader, size_t at, const char *letters) {
    uint32_t found = gso_read8(reader, at);
    return found && strchr(letters, (int)found);
}

static const char *name_of_picture(const gso_reader *reader) {
    if (gso_read8(reader, 0) == 'P' && is_one_of(reader, 1, "1234567Ff") &&
        is_one_of(reader, 2, " \r\n")) {
        return "a Netpbm file (PBM, PGM, PPM, PAM or PFM)";
    }
    /* Only its count of pictures tells it from a TGA file that lacks its palette. */
    if (gso_read32(reader, 0) == 0x10000 && gso_read16(reader, 4) > 0) {
        return "a Windows icon";
    }
    return name_among(reader, PICTURES, COUNT_OF(PICTURES));
}

bool gso_check_not_foreign(const gso_reader *reader) {
    const char *picture = name_of_picture(reader);
    if (picture) {
        return gso_refuse(reader, GESSO_ERROR_UNSUPPORTED, "it is %s, which is not supported",
                          picture);
    }
    const char *other = name_among(reader, OTHERS, COUNT_OF(OTHERS));
    return !other || gso_refuse(reader, GESSO_ERROR_FILE, "it is %s", other);
}
