/* An index is clamped, and whole arrays pass through calls and choices. */
struct Shelf {
    int slots[2];
};

const int squares[] = {1, 4, 9, 16};
Shelf shelf = Shelf(int[](5, 6));

void reads() {
    int local[3] = {I(7), 8, 9};
    CHECK(local[I(3)] == 9 && local[I(-1)] == 7 && local[U(0xFFFFFFFFu)] == 9);
    CHECK(local[I(0x40000000)] == 9 && local[I(0x80000000)] == 7);
    CHECK(squares[I(4)] == 16 && squares[I(-2)] == 1 && squares[K(9)] == 16 && squares[K(-9)] == 1);
    int grid[2][3] = {{I(1), 2, 3}, {4, 5, 6}};
    CHECK(grid[0][I(3)] == 3 && grid[1][I(-1)] == 4 && grid[I(2)][I(1)] == 5);
    vec3 vector = F3(1, 2, 3);
    CHECK(vector[I(3)] == 3 && vector[I(-1)] == 1 && (vector * 2)[U(7u)] == 6);
    CHECK(vector.zx[I(2)] == 1 && vector[K(5)] == 3);
    mat3x2 matrix = mat3x2(vector, 4, 5, 6);
    CHECK(matrix[I(3)] == vec2(5, 6) && matrix[I(-1)][I(2)] == 2);
}

void writes() {
    int grid[2][2] = {{1, 2}, {3, 4}};
    grid[0][I(2)] = 7;
    grid[I(5)][I(-1)] = 8;
    CHECK(grid[0] == int[](1, 7) && grid[1] == int[](8, 4));
    ivec3 vector = ivec3(0);
    vector[I(3)] = 1;
    vector[I(-3)] = 2;
    mat2 matrix = mat2(0);
    matrix[I(2)][I(-1)] = 3;
    CHECK(vector == ivec3(2, 0, 1) && matrix == mat2(0, 0, 3, 0));
    shelf.slots[U(0x80000000u)] = 2;
    CHECK(shelf.slots == int[](5, 2));
}

/* These look as if they stayed in range. */
void counters() {
    int sum = 0;
    for (int i = 0; i <= 4; i++) {
        sum += squares[i];
    }
    CHECK(sum == 46);
    sum = 0;
    for (int i = -1; i < 2; i++) {
        sum += squares[i];
    }
    CHECK(sum == 6);
    for (int i = 0; i < 4; i++) {
        i += I(6);
        sum = squares[i];
    }
    CHECK(sum == 16 && squares[I(-7) % 4] == 1);
}

int after_return(int choice) {
    switch (choice) {
    case 0:
        return 3;
    }
    int offsets[2] = {-4, 1};
    return int[](20, 30)[offsets[0]];
}

void fill(out float single[1], inout ivec2 pairs[2]) {
    single = float[](2.5);
    pairs = ivec2[](ivec2(5, 6), ivec2(7, 8));
}

void pick(int index, out ivec3 three) { three = ivec3[](ivec3(1, 2, 3), ivec3(4, 5, 6))[index]; }

void wholes() {
    CHECK(after_return(0) == 3 && after_return(I(0)) == 3 && after_return(I(1)) == 20);
    float single[1] = {1};
    ivec2 pairs[2] = {ivec2(1), ivec2(2)};
    fill(single, pairs);
    CHECK(single[0] == 2.5 && pairs[0] == ivec2(5, 6) && pairs[I(1)].y == 8);
    CHECK((I(1) == 2 ? int[](1, 2) : int[](3, 4)) == int[](3, 4));
    CHECK((I(1) == 1 ? mat2(2) : mat2(3)) == mat2(2));
    ivec3 three = ivec3(0);
    pick(I(1), three.yxz);
    CHECK(three == ivec3(5, 4, 6));
}

void check_all() {
    reads();
    writes();
    counters();
    wholes();
}
