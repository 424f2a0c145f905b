// A skinned character's depth.
#pragma gesso vertex
#include "skinning.vert"

void main() {
    gl_Position = skinned_position();
}
