/* What was never set is zero. */
struct Mixed {
    vec3 direction;
    int counts[2];
    bool seen;
};

const Mixed NONE = Mixed(vec3(0), int[](0, 0), false);
Mixed global_mixed;
mat2 global_matrix;
int global_sum;

void set_if(bool wanted, out int number, out vec2 pair) {
    if (wanted) {
        number = 5;
        pair.y = 6;
    }
}

int five_if(bool wanted) {
    if (wanted) {
        return 5;
    }
}

uvec2 pair_for(uint choice) {
    switch (choice) {
    case 0u:
        return uvec2(3, 4);
    }
}

Mixed mixed_if(bool wanted) {
    for (int i = 0; i < I(2); i++) {
        if (wanted) {
            return Mixed(vec3(1), int[](2, 3), true);
        }
    }
}

/* A second call must not see what the first left. */
int count_from_nothing(int step) {
    int count;
    count += step;
    return count;
}

void locals() {
    float on_one_path;
    if (I(0) == 1) {
        on_one_path = 7;
    }
    CHECK(floatBitsToUint(on_one_path) == 0u);
    int in_no_turn;
    for (int i = 0; i < I(0); i++) {
        in_no_turn = 7;
    }
    CHECK(in_no_turn == 0);
    int sum;
    for (int i = 1; i < I(4); i++) {
        sum += i;
    }
    CHECK(sum == 6);
    ivec3 part;
    part.y = I(2);
    int few[4];
    few[I(2)] = 8;
    CHECK(part == ivec3(0, 2, 0) && few == int[](0, 0, 8, 0));
    Mixed mixed;
    CHECK(mixed == NONE);
    CHECK(count_from_nothing(I(3)) == 3 && count_from_nothing(I(4)) == 4);
}

void globals() {
    global_sum += I(2);
    global_matrix[I(1)].x = 3;
    CHECK(global_sum == 2 && global_matrix == mat2(0, 0, 3, 0) && global_mixed == NONE);
}

void results() {
    int number = 9;
    vec2 pair = vec2(9);
    set_if(I(0) == 1, number, pair);
    CHECK(number == 0 && pair == vec2(0));
    for (int i = 0; i < I(2); i++) {
        set_if(i == 0, number, pair);
        CHECK(number == 5 - 5 * i && pair == vec2(0, 6 - 6 * i));
    }
    CHECK(five_if(I(1) == 1) == 5 && five_if(I(0) == 1) == 0);
    CHECK(pair_for(U(0u)) == uvec2(3, 4) && pair_for(min(U(6u), 1u)) == uvec2(0));
    CHECK(mixed_if(I(1) == 1).seen && mixed_if(I(0) == 1) == NONE);
}

void check_all() {
    locals();
    globals();
    results();
}
