/* Linked into a native program, forks it afresh for each run. See process/server.rs. */

#include <stdint.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 3, REPLIES = 4, READY = 0, DECLINED = -1 };

static int reply(int32_t number) {
    return write(REPLIES, &number, sizeof number) == (ssize_t)sizeof number;
}

/* The earliest priority open to a program, so that each child runs the static constructors. */
__attribute__((constructor(101))) static void serve(void) {
    char request;
    int status = READY;
    while (reply(status) && read(REQUESTS, &request, 1) == 1) {
        pid_t child = fork();
        if (child == 0) {
            close(REQUESTS);
            close(REPLIES);
            return;
        }
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            status = DECLINED;
        }
    }
    _exit(0);
}
