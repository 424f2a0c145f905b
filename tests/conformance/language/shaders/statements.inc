struct Item {
    vec3 line; /* these three are keywords of HLSL */
    int point;
    float linear[2];
};

const int primes[] = {2, 3, 5, 7};
const Item presets[] = {{vec3(1), 2, {3, 4}}, {vec3(5), 6, {7, 8}}};
int calls = 0;

bool count_call() { return ++calls > 0; }

void swap(inout int a, inout int b) {
    int old = a;
    a = b;
    b = old;
}

int first_above(int limit) {
    for (int i = 0; i < primes.length(); i++) {
        if (primes[i] > limit) {
            return primes[i];
        }
    }
    return -1;
}

int[2] pair(int first) { return int[](first, first + 1); }

int fall_through(int choice) {
    int sum = 0;
    switch (choice) {
    case 0:
        sum += 1;
    case 1:
    case 2:
        sum += 10;
        break;
    case 3:
        return 7;
    default:
        sum = -1;
    }
    return sum;
}

void control() {
    CHECK(first_above(I(3)) == 5 && first_above(I(7)) == -1);
    CHECK(fall_through(I(0)) == 11 && fall_through(I(2)) == 10);
    CHECK(fall_through(I(3)) == 7 && fall_through(I(9)) == -1);
    int sum = 0;
    int i = 0;
    do {
        if (i % 2 == 1) {
            continue;
        }
        sum += i;
    } while (++i < I(7));
    CHECK(sum == 12);
    CHECK((I(1) == 1 || count_call()) && !(I(1) == 0 && count_call()) && calls == 0);
    bool yes = F(1) > 0;
    bool no = F(1) > 2;
    CHECK(vec4(yes == no, yes, int(yes), yes ^^ no) == vec4(0, 1, 1, 1));
    CHECK(vec2(equal(bvec2(yes, no), bvec2(no))) + uvec2(bvec2(no, yes)) == vec2(0, 2));
    swap(sum, i);
    CHECK(sum == 7 && i == 12);
}

void aggregates() {
    Item item = presets[I(1)];
    CHECK(item.point == 6 && item.linear[I(1)] == 8 && item != presets[0]);
    Item items[3] = {item, item, item};
    items[I(2)].linear[I(0)] = 1;
    items[I(1)].line.y = 2;
    CHECK(items[2].linear == float[](1, 8) && items[1].line == vec3(5, 2, 5) && items[0] == item);
    item = I(1) == 1 ? presets[0] : items[1];
    CHECK(item.point == 2 && pair(I(4))[I(1)] == 5);
    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    grid[I(1)][I(0)] += 10;
    CHECK(grid[I(1)][0] == 14 && grid[0][I(2)] == 3);
}

void components() {
    vec4 vector = F4(1, 2, 3, 4);
    vector[I(2)] += 10;
    vector.wzy[I(0)] = 9;
    CHECK(vector == vec4(1, 2, 13, 9) && vector[I(1)] == 2);
    uvec3 large = uvec3(U(0xFFFFFFF1u), 2, 3);
    CHECK(I(1) == 1 && (large[I(1)] = 7u) == 7u);
    CHECK(large[I(0)] == 0xFFFFFFF1u && large.y == 7u);
    mat3 matrix = mat3(F(1));
    matrix[I(1)] = vec3(4, 5, 6);
    matrix[I(2)][I(0)] = 7;
    CHECK(matrix == mat3(1, 0, 0, 4, 5, 6, 7, 0, 1) && matrix[I(1)][I(2)] == 6);
    ivec2 counts = ivec2(0);
    for (int i = 0; i < I(3); counts[i++ % 2]++) {
    }
    CHECK(counts == ivec2(2, 1));
}

void check_all() {
    control();
    aggregates();
    components();
}
