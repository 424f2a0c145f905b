/* Each argument has the value that it had before the arguments to its right were evaluated. */
#define BRACKETED(x) (x)

struct Pair {
    int first, second;
};

int seed;

int next_seed() {
    return ++seed;
}

int advance(inout int state) {
    return state += 10;
}

int join(int tens, int ones) {
    return 100 * tens + ones;
}

int join(int hundreds, int tens, int ones) {
    return 10000 * hundreds + join(tens, ones);
}

void join(out int only) {
    only = 0;
}

struct imageSize2 {
    int side;
};

imageSize2 canvas;

int widen();

int side_of(imageSize2 size, int unused) {
    return size.side;
}

int early = join(seed, next_seed());

int first_of(Pair pair, int unused) {
    return pair.first;
}

int sum_of(int values[2], int extra) {
    return values[0] + values[1] + extra;
}

float half_of(float whole, int unused) {
    return whole / 2;
}

void store_sum(out int sum, int left, int right) {
    sum = left + right;
}

int widen() {
    return ++canvas.side;
}

void check_all() {
    int i = I(1);
    CHECK(join(i, i++) == 101);
    CHECK(join(BRACKETED(i), i = 7) == 207);
    CHECK(join(i, advance(i), i) == 71717);
    CHECK(half_of(i, i -= 14) == 8.5);
    CHECK(join(join(i, ++i), i) == 30404);

    CHECK(join(+i, i++) == 404 && --i == 4);

    CHECK(early == 1);
    canvas.side = I(3);
    CHECK(side_of(canvas, widen()) == 3);
    seed = I(5);
    CHECK(join(seed, next_seed()) == 506);

    Pair pair = Pair(I(1), 2);
    CHECK(first_of(pair, pair.first++) == 1);
    CHECK(join(pair.second, pair.second *= 3) == 206);

    int values[2] = {I(3), 4};
    CHECK(sum_of(values, values[1]++) == 11);
    int index = I(0);
    CHECK(join(values[int(index++)], values[0] = 9) == 309 && index == 1);

    ivec2 both = ivec2(I(1), 2);
    CHECK(join(both.yx.x, both.y++) == 202);

    store_sum(i, i, i++);
    CHECK(i == 8);
}
