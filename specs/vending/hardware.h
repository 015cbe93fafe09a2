/* What the vending machine needs of its hardware. Each function returns 0 if all went well. */
#ifndef HARDWARE_H
#define HARDWARE_H

int keep_coin(int cents);
int return_coin(int cents);
int drop_bar(const char *name);

#endif
