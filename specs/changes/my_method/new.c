/* Both conditions of old.c are reversed. */
int myMethod(int x, int y) {
    if (x <= 0)
        return y <= 0 ? 3 : 2;
    return 1;
}
