/* More branches inside each other than Microsoft's compiler can take as they are. */
#define TEN(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
#define FROM_10_TO_79(F) TEN(F, 1) TEN(F, 2) TEN(F, 3) TEN(F, 4) TEN(F, 5) TEN(F, 6) TEN(F, 7)

int steps;

int return_at(int wanted, out int last) {
#define RETURN_AT(n) steps++; last = n; if (wanted == n) return 2 * n;
    FROM_10_TO_79(RETURN_AT)
    return -1;
}

void returns() {
    int last, sum = 0;
    for (int wanted = I(10); wanted < I(100); wanted += 23) {
        sum += return_at(wanted, last);
    }
    CHECK(sum == 2 * (10 + 33 + 56 + 79) && last == 79 && steps == 1 + 24 + 47 + 70);
}

/* In a compute stage, each arm writes to a buffer. */
void chain(int wanted) {
    steps = 0;
#define ARM(n) if (++steps == wanted) CHECK(steps == n - 9); else
    FROM_10_TO_79(ARM) steps = -1;
}

struct Pair { ivec2 halves[2]; };

Pair ordered(int a, int b) {
    return a < b ? Pair(ivec2[](ivec2(a), ivec2(b))) : Pair(ivec2[](ivec2(b), ivec2(a)));
}

void check_all() {
    returns();
    for (int wanted = I(1); wanted < I(71); wanted += 23) {
        chain(wanted);
    }
    CHECK(steps == 70);
    /* Values that are made before a branch and used after it. */
    Pair both[2] = Pair[](ordered(I(5), 2), I(1) > 0 && I(2) > 0 ? ordered(3, I(4)) : ordered(0, 0));
    CHECK(both[0].halves[1].x == 5 && both[1].halves[0].y == 3);
}
