/* Long arrays, which HLSL passes without a copy wherever that makes no difference. */
#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9
const int table[40] = {TEN(1), TEN(2), TEN(3), TEN(4)};
int global[40];

int pick(int from[40], int i) { return from[i]; }
int pick_constant(const int from[40], int i) { return from[i]; }
int pick_two(int from[40], int i) { return pick(from, i) + from[i + 1]; }
int spoil(int own[40], int i) { own[i] = 7; return own[i] + own[i + 1]; }
void add(inout int to[40], int i) { to[i] += 100; }
void add_twice(inout int to[40], int i) { add(to, i); add(to, i); }
void set_one(out int made[40], int i) { made[i] = 1; }
int add_and_pick(inout int to[40], int from[40], int i) { to[i] += 100; return from[i]; }
int pick_and_add(int from[40], inout int to[40], int i) { to[i] += 100; return from[i]; }
int set_and_pick(out int made[40], int from[40], int i) { made[i] = 1; return from[i]; }
int clear_global(int from[40], int i) { global[i] = 0; return from[i]; }
int add_and_look(inout int to[40], int i) { to[i] += 100; return global[i]; }

void tables() {
    CHECK(pick(table, I(3)) == 13 && pick_constant(table, I(39)) == 49);
    CHECK(pick_two(table, I(10)) == 41);
    for (int turn = 0; turn < I(2); turn++) {
        CHECK(spoil(table, 1 - turn) == 7 + 12 - turn);
    }
}

void locals() {
    int own[40] = table;
    CHECK(spoil(own, I(0)) == 18 && own[0] == 10);
    add_twice(own, I(1));
    CHECK(pick_two(own, I(1)) == 211 + 12);
    CHECK(add_and_pick(own, own, I(2)) == 12 && own[2] == 112);
    CHECK(pick_and_add(own, own, I(3)) == 13 && own[3] == 113);
    CHECK(set_and_pick(own, own, I(5)) == 15 && own[5] == 1 && own[4] == 0);
    set_one(own, I(6));
    CHECK(own[I(6)] == 1 && own[I(5)] == 0);
}

void globals() {
    CHECK(pick(global, I(9)) == 0);
    global = table;
    CHECK(clear_global(global, I(1)) == 11 && global[1] == 0);
    CHECK(add_and_look(global, I(2)) == 12 && global[2] == 112);
}

int counted(int i) {
    int counts[64];
    counts[i]++;
    return counts[I(1)] + 10 * counts[I(2)];
}

void check_all() {
    tables();
    locals();
    globals();
    CHECK(counted(I(1)) == 1 && counted(I(2)) == 10);
}
