int total = 2;
int count(void);

static int scale(int value, int factor) {
    return value * factor;
}

static int sum(int size, const int row[size]) {
    int result = 0;
    for (int i = 0; i < size; i++) {
        result += row[i];
    }
    return result;
}

static int difference(int left, int right) {
    return left - right;
}

int gap(void) {
    return difference(count(), count());
}

int main(void) {
    int outer = 1;
    {
        int inner = 3;
        return scale(outer, inner) + sum(1, &total) + total;
    }
}
