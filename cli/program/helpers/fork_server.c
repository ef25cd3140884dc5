/* The warm worker of native programs; process/worker.rs has the protocol.
 *
 * It is linked into the program and runs before the program's own constructors. For each case it forks a child, which
 * goes on to run the program. It compiles as C and as C++, and calls few functions by name, since a solution's global
 * called `read` or `write` would take their place. */
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns the file descriptor in a path such as /dev/fd/12. */
static int snakediff_descriptor(const char *path) {
    int number = 0;
    for (; *path; path++) {
        if (*path >= '0' && *path <= '9') number = 10 * number + (*path - '0');
    }
    return number;
}

__attribute__((constructor(101))) static void snakediff_serve(void) {
    char request;
    if (!getenv("SNAKEDIFF_GO")) return;
    int go = snakediff_descriptor(getenv("SNAKEDIFF_GO"));
    int done = snakediff_descriptor(getenv("SNAKEDIFF_DONE"));
    while (syscall(SYS_read, go, &request, 1) == 1) {
        struct rusage usage;
        int reply[2];
        pid_t child = fork();
        if (child == 0) return;
        if (child < 0 || wait4(child, &reply[0], 0, &usage) < 0) break;
        /* A process that the program left behind could write into the next case. */
        if (wait4(-1, 0, WNOHANG, 0) >= 0) break;
        reply[1] = (int)usage.ru_maxrss;
        syscall(SYS_write, done, reply, sizeof reply);
    }
    _exit(0);
}
