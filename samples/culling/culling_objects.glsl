/* What the three shaders share. */
const uint SHAPES = 8;
const uint ROOM = 16384; /* in the list of each shape: more than lie within REACH of any eye */
const float REACH = 90;  /* where the haze hides all */

struct Object {
    vec3 place;
    uint look; /* chooses its shape, its size, its spin and its texture */
};
