// Numbers each face of a cube from an array of the same format, and reports the sizes.
layout(local_size_z = 6) in;
layout(r32ui) uniform uimageCube cube;
layout(r32ui) readonly uniform uimage2DArray plain;
layout(r32ui) readonly uniform uimageCubeArray cubes;

void main() {
    ivec3 at = ivec3(1, 0, gl_LocalInvocationID.z);
    uint sizes = imageSize(cube).y * 100 + imageSize(cubes).z * 1000 + imageSize(plain).z * 10000;
    uint far = imageLoad(cubes, at + ivec3(0, 0, 6)).r;
    imageStore(cube, at, uvec4(sizes + far + imageLoad(plain, at).r));
}
