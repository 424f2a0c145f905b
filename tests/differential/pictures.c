#include "pictures.h"

#include "random/dice.h"

picture_shape shape_of_picture(uint32_t picture, uint32_t level) {
    uint32_t width = picture % 3 == 0 ? 16 : 8;
    uint32_t height = picture % 3 == 1 ? 16 : 8;
    return (picture_shape){width >> level, height >> level, 2 + picture % 2};
}

float picture_value(uint32_t picture, uint32_t level, uint32_t texel, uint32_t channel) {
    uint32_t mixed = stir(stir(stir(stir(picture, 0), level), texel), channel);
    return (float)(mixed % 129) / 4 - 16;
}
