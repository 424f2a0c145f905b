/* Loops and switches of the shapes that some compiler refuses or gets wrong. */
ivec2 marks[2] = {ivec2(1, 2), ivec2(3, 4)};
bvec2 never[2];
int total;

int skipping(int turns) {
    int sum = 0;
    for (int i = 0; i < turns; i++) {
        switch (i % 3) {
        case 0:
            sum += 1;
            break;
        case 1:
            switch (i) {
            case 4:
                continue;
            }
            sum += 10;
            break;
        default:
            continue;
        }
        sum += 100;
    }
    return sum;
}

int falling_into_return() {
    switch (2u) {
    case 2u:
        total = 1;
    default:
        return 8;
    }
}

void constant_switches() {
    int sum = 0;
    switch (4) {
    case -3:
    default:
        sum += 1;
    }
    switch (-2) {
    case -2:
        sum += 10;
    }
    switch (1) {
    case 1:
        sum += 100;
    default:
        sum += 1000;
    }
    CHECK(sum == 1111);
    CHECK(falling_into_return() == 8 && total == 1);
    for (int i = 0; i < 3; i++) {
        switch (5u) {
        default:
            continue;
        case 5u:
            break;
        }
        sum++;
    }
    CHECK(sum == 1114);
}

void switches() {
    CHECK(skipping(I(6)) == 312 && skipping(6) == 312);
    int sum = 0;
    switch (U(5u) % 3u) {
    case 0u:
        sum += 1;
    }
    CHECK(sum == 0);
    switch (I(-4)) {
    case 1:
        sum += 1;
    default:
        sum += 10;
    case 2:
        sum += 100;
    }
    CHECK(sum == 110);
}

void breaks() {
    for (int i = 0; i < 2; i++) {
        if (F(1) != 0) {
            marks[1] = ivec2(7, 8);
            break;
        }
    }
    CHECK(marks[1].y == 8);
    ivec2 found = ivec2(0);
    for (int i = 0; i < 1; i++) {
        if (I(1) == 1) {
            found.x += 5;
            break;
        }
    }
    uint turn = 0;
    do {
        if (I(3) >= -1) {
            found.y = 6;
            break;
        }
    } while (++turn < 3u);
    CHECK(found == ivec2(5, 6) && turn == 0u);
}

void leave_both_loops() {
    uint outer = 0;
    while (outer < 2u) {
        for (int inner = 0; 0 < I(4); inner++) {
            total += 20;
            return;
        }
    }
}

void conditions() {
    total = 0;
    leave_both_loops();
    CHECK(total == 20);
    for (uint i = 0; i < 3u && mat2(0)[I(1)].x < 1; i++) {
        total = 30;
        break;
    }
    for (int i = 0; i < 3 && never[0].y; i++) {
        total = marks[i].x;
    }
    CHECK(total == 30);
    float wholes[2][1] = {{9}, {9}};
    float part = 0;
    while (total > 0) {
        if (U(1u) < 4u || (total = 0, false)) {
            part = modf(-3.25, wholes[0][0]);
            break;
        }
    }
    CHECK(wholes[0][0] == -3 && part == -0.25 && wholes[1][0] == 9);
}

/* A hint changes no value, even where it cannot be followed. */
void hints() {
    int sum = 0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        [[dont_flatten]] if (i == I(2)) {
            continue;
        }
        sum += i;
    }
    [[unroll]] for (int i = 0; i < I(3); i++) {
        [[flatten]] if (i == 1) {
            sum += 10;
        }
    }
    [[dont_unroll]] for (int i = 0; i < 2; i++) {
        marks[i][i] = 100;
        [[dont_flatten]] switch (i) {
        case 1:
            sum += marks[0].x + marks[1].y;
        }
    }
    CHECK(sum == 214);
}

void check_all() {
    constant_switches();
    switches();
    breaks();
    conditions();
    hints();
}
