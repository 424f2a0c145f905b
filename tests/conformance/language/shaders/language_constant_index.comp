// Makes vectors of the element of a constant array that a specialisation constant picks.
layout(local_size_x = 1) in;
layout(constant_id = 0) const int PICKED = 0;

const int NUMBERS[] = {10, 20, 30};
const bool IS_ODD[] = {false, true, false};

buffer Vectors {
    ivec2 repeated;
    ivec2 chosen;
};

void main() {
    repeated = ivec2(NUMBERS[PICKED]);
    chosen = IS_ODD[PICKED] ? ivec2(1, 2) : ivec2(3, 4);
}
