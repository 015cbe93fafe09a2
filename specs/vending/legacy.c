/* A chocolate vending machine, after the example in Van der Meijde's thesis. It stands for code that has no
 * specification. Its `main` is the adapter, which turns each line into a call. */
#include "hardware.h"

#include <stdio.h>
#include <string.h>

static int money;

static int insert(int cents) {
    if (money > 25) {
        return_coin(cents);
        return -1;
    }
    money += cents;
    return keep_coin(cents);
}

static int buy(const char *bar, int price) {
    if (money < price) {
        return -1;
    }
    money -= price;
    return drop_bar(bar);
}

static int call(const char *input) {
    if (strcmp(input, "5ct") == 0) return insert(5);
    if (strcmp(input, "10ct") == 0) return insert(10);
    if (strcmp(input, "mars") == 0) return buy(input, 10);
    if (strcmp(input, "twix") == 0) return buy(input, 15);
    if (strcmp(input, "snickers") == 0) return buy(input, 25);
    return -1;
}

int main(void) {
    char line[100];
    while (fgets(line, sizeof line, stdin) != NULL) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strcmp(line, "reset") == 0) {
            money = 0;
        } else {
            puts(call(line) == 0 ? "OK" : "NOK");
            fflush(stdout);
        }
    }
    return 0;
}
