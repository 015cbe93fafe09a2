/* Each way in which C opens a scope, declares a name or hides one. */
#include "shared.h"
#include <stdio.h>

typedef int count;
enum { limit = 3, twice = limit * 2 };
struct count {
    count limit;
    enum { nested = 4 } kind;
};

static int helper(int limit, int (*visit)(int limit, count helper));
static int tentative;
static int tentative = 5;

static int helper(int value, int (*visit)(int, count)) {
    count first = value, second = first;
    {
        enum { limit = limit + 1 };
        char value[sizeof value];
        first += limit + (int)sizeof value;
    }
    for (int second = 0; second < limit; second++) {
        int first = second;
        if (first && value)
            continue;
        int second = 7;
        value += second;
    }
    switch (second) {
    case twice:
        break;
    default:
        goto value;
    }
value:
    return visit ? visit(first, second) : nested + tentative;
}

static void release(int *held) { printf("é😀 %d\n", *held); }

int main(void) {
    extern int total;
    struct count count = {.limit = limit};
    int held __attribute__((cleanup(release))) = BUMPED;
    int next = ({
        int held = 2;
        held + 1;
    });
    printf("%s %d %d\n", __func__, TWICE(next) + total, helper(count.limit, add));
    return 0;
}
