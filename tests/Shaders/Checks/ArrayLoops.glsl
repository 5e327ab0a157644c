#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
// Each loop writes to an array on only some of the paths that leave it or go round it.
int slots[3];

int Digits() { return slots[0] * 100 + slots[1] * 10 + slots[2]; }

int FillFirstFree(int value) {
    for (int n = 0; n < I(3); ++n) {
        if (slots[n] == value) {
            slots[n] = 9;
            break;
        }
        if (slots[n] == 0) {
            slots[n] = value;
            break;
        }
        if (slots[n] > value) {
            slots[n] -= 1;
            return -Digits();
        }
    }
    return Digits();
}

int SortOut(int count) {
    slots = int[](0, 0, 0);
    for (int n = 0; n < count; ++n) {
        if (n == I(0)) {
            slots[I(0)] = 1;
            continue;
        }
        slots[1] = 2;
        if (n == I(2)) {
            slots[1] = 3;
            continue;
        }
    }
    slots[I(2)] = 4;
    return Digits();
}

bool MarkAndCompare(int n, int end) {
    slots[1] = 8;
    return n < end;
}

int BreakBeforeTestThatWrites(int stop) {
    slots = int[](0, 0, 0);
    int n = 0;
    do {
        slots[1] = 5;
        if (n == stop) break;
        slots[I(2)] += 1;
    } while (MarkAndCompare(++n, I(3)));
    return Digits();
}

void RunChecks() {
    CHECK_NEAR(FillFirstFree(I(3)), 300, 0.0);
    CHECK_NEAR(FillFirstFree(I(5)), 350, 0.0);
    CHECK_NEAR(FillFirstFree(I(4)), -340, 0.0);
    CHECK_NEAR(FillFirstFree(I(4)), 390, 0.0);
    CHECK_NEAR(SortOut(I(2)), 124, 0.0);
    CHECK_NEAR(SortOut(I(3)), 134, 0.0);
    CHECK_NEAR(BreakBeforeTestThatWrites(I(1)), 51, 0.0);
    CHECK_NEAR(BreakBeforeTestThatWrites(I(7)), 83, 0.0);
}
