#include "shared.h"

int total = 9;

int add(int left, int right) { return left - half(right) + BUMPED; }
