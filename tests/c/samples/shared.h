#define BUMPED (total + 1)
#define TWICE(x) ((x) + (x))

extern int total;
int add(int left, int right);

static inline int half(int whole) { return whole / 2; }
