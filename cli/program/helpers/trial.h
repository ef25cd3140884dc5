/* Put before a C or C++ program that holds candidate fixes, each behind a switch. fix/screen.rs has the protocol. */
#include <stdio.h>

static int snakediff_edit = -1;
static long long snakediff_fuel = 1000000;

/* Reads the fuel and the number of the edit to run. Runs after the fork server, before the program's constructors. */
__attribute__((constructor(102))) static void snakediff_choose(void) {
    FILE *note = fopen("candidate", "r");
    if (!note || fscanf(note, "%lld %d", &snakediff_fuel, &snakediff_edit) != 2) __builtin_trap();
    fclose(note);
}

static int snakediff_burn(int fuel) {
    if ((snakediff_fuel -= fuel) < 0) __builtin_trap();
    return 0;
}
