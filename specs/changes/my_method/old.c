/* The example of Szabó, Kotul and Petruš, "A closer look at software refactoring using symbolic execution". */
int myMethod(int x, int y) {
    if (x > 0)
        return 1;
    if (y > 0)
        return 2;
    return 3;
}
