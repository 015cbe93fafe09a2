/* A rewrite of legacy.c, with a table in place of the calls. It has one fault: it never holds more than 30 cents, where
 * the old machine takes 10 cents on top of 25. */
#include <stdio.h>
#include <string.h>

static const struct {
    const char *input;
    int change;
} actions[] = {{"5ct", 5}, {"10ct", 10}, {"mars", -10}, {"twix", -15}, {"snickers", -25}};

static int credit;

static int act(const char *input) {
    for (size_t index = 0; index < sizeof actions / sizeof *actions; ++index) {
        const int next = credit + actions[index].change;
        if (strcmp(input, actions[index].input) == 0 && next >= 0 && next <= 30) {
            credit = next;
            return 1;
        }
    }
    return 0;
}

int main(void) {
    char line[100];
    while (fgets(line, sizeof line, stdin) != NULL) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strcmp(line, "reset") == 0) {
            credit = 0;
        } else {
            puts(act(line) ? "OK" : "NOK");
            fflush(stdout);
        }
    }
    return 0;
}
