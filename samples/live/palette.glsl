vec3 palette(float phase) {
    return 0.5 + 0.5 * cos(6.2832 * (phase + vec3(0.0, 0.15, 0.35)));
}
