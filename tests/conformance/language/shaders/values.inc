/* What checks are written with, given `record` and `report.zero`. */
#define CHECK(condition) record(condition, __LINE__)
#define NEAR(actual, expected) record(distance(actual, expected) < 0.002, __LINE__)

/* The same value, but only at run time. */
uint U(uint value) { return value ^ report.zero; }
int I(int value) { return value ^ int(report.zero); }
float F(float value) { return uintBitsToFloat(U(floatBitsToUint(value))); }
vec2 F2(float x, float y) { return vec2(F(x), F(y)); }
vec3 F3(float x, float y, float z) { return vec3(F(x), F(y), F(z)); }
vec4 F4(float x, float y, float z, float w) { return vec4(F(x), F(y), F(z), F(w)); }

/* The same value, which glslang does not fold but every compiler after it can. */
uint K(uint value) { return value; }
int K(int value) { return value; }
float K(float value) { return value; }
