/* Linked into a program that was built with -fsanitize-coverage, runs it on each file of a question
 * and says what each run met. See tracer.rs for both formats. */

#define _GNU_SOURCE
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 3, REPLIES = 4 };
enum { SLOTS = 1 << 14, MOST_VISITS = SLOTS / 2, MOST_CASES = 64 };
enum { FILE_MICROSECONDS = 50000, MOST_CUT_SHORT = 3 };

struct visit {
    uintptr_t site;
    uint64_t part, times, less, equal, greater;
    int64_t left, right;
};

/* The child writes it, and the server reads it, so it outlasts a crash. */
static struct {
    size_t count;
    uint16_t slots[SLOTS];
    struct visit visits[MOST_VISITS];
} *trace;

static struct visit *visit(const void *address, uint64_t part) {
    uintptr_t site = (uintptr_t)address;
    if (trace == NULL || trace->count >= MOST_VISITS) {
        return NULL;
    }
    for (size_t slot = (site + part) % SLOTS;; slot = (slot + 1) % SLOTS) {
        if (trace->slots[slot] == 0) {
            trace->visits[trace->count] = (struct visit){.site = site, .part = part};
            trace->slots[slot] = (uint16_t)++trace->count;
        }
        struct visit *found = &trace->visits[trace->slots[slot] - 1];
        if (found->site == site && found->part == part) {
            found->times++;
            return found;
        }
    }
}

static uint64_t gap(int64_t left, int64_t right) {
    return left < right ? (uint64_t)right - (uint64_t)left : (uint64_t)left - (uint64_t)right;
}

static void compare(const void *address, uint64_t part, int64_t left, int64_t right) {
    struct visit *seen = visit(address, part);
    if (seen == NULL) {
        return;
    }
    int is_closer = seen->left == seen->right || gap(left, right) < gap(seen->left, seen->right);
    if (left != right && is_closer) {
        seen->left = left;
        seen->right = right;
    }
    seen->less += left < right;
    seen->equal += left == right;
    seen->greater += left > right;
}

static void compare_reals(const void *address, double left, double right) {
    const double most = 9e18;
    if (-most < left && left < most && -most < right && right < most) {
        compare(address, 0, (int64_t)left, (int64_t)right);
    }
}

#define CALLER __builtin_return_address(0)
#define COMPARISON(name, type) \
    void __sanitizer_cov_trace_##name(type left, type right) { compare(CALLER, 0, left, right); }

COMPARISON(cmp1, int8_t)
COMPARISON(cmp2, int16_t)
COMPARISON(cmp4, int32_t)
COMPARISON(cmp8, int64_t)
COMPARISON(const_cmp1, int8_t)
COMPARISON(const_cmp2, int16_t)
COMPARISON(const_cmp4, int32_t)
COMPARISON(const_cmp8, int64_t)

void __sanitizer_cov_trace_cmpf(float left, float right) { compare_reals(CALLER, left, right); }

void __sanitizer_cov_trace_cmpd(double left, double right) { compare_reals(CALLER, left, right); }

void __sanitizer_cov_trace_pc(void) { visit(CALLER, 0); }

/* The number of cases and their width come before them. */
void __sanitizer_cov_trace_switch(int64_t value, const int64_t *cases) {
    for (int64_t at = 0; at < cases[0] && at < MOST_CASES; at++) {
        compare(CALLER, (uint64_t)at, value, cases[at + 2]);
    }
}

/* The program's own stdout must be as fresh in each child, so this does not use it. */
static void tell(FILE *reply, int status, int is_cut_short) {
    fputs(is_cut_short ? "cut" : status == 0 ? "ended" : "failed", reply);
    for (size_t at = 0; at < trace->count && at < MOST_VISITS; at++) {
        const struct visit *it = &trace->visits[at];
        fprintf(reply, ",%" PRIuPTR " %" PRIu64 " %" PRIu64, it->site, it->part, it->times);
        if (it->less + it->equal + it->greater > 0) {
            fprintf(reply, " %" PRIu64 " %" PRIu64 " %" PRIu64, it->less, it->equal, it->greater);
            fprintf(reply, " %" PRId64 " %" PRId64, it->left, it->right);
        }
    }
    fputc('\n', reply);
    fflush(reply);
}

static void become_the_program(const char *file) {
    const struct itimerval limit = {.it_value = {.tv_usec = FILE_MICROSECONDS}};
    int input = memfd_create("input", 0), nowhere = open("/dev/null", O_WRONLY);
    if (write(input, file, strlen(file)) < 0 || lseek(input, 0, SEEK_SET) < 0) {
        _exit(1);
    }
    dup2(input, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    setitimer(ITIMER_PROF, &limit, NULL);
}

/* Says whether this process is now a child, which is to go on into the program. */
static int answer(const char *files, const char *end, FILE *reply) {
    for (int cut_short = 0; files < end && cut_short < MOST_CUT_SHORT; files += strlen(files) + 1) {
        int status = 0;
        trace->count = 0;
        memset(trace->slots, 0, sizeof trace->slots);
        pid_t child = fork();
        if (child == 0) {
            become_the_program(files);
            return 1;
        }
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            _exit(1);
        }
        int is_cut_short = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
        cut_short += is_cut_short;
        tell(reply, status, is_cut_short);
    }
    fputc('\n', reply);
    fflush(reply);
    return 0;
}

/* The earliest priority open to a program, so that each child runs the static constructors. */
__attribute__((constructor(101))) static void serve(void) {
    const int32_t ready = 0;
    char request;
    struct stat question;
    FILE *reply = fdopen(dup(STDOUT_FILENO), "w");
    trace = mmap(NULL, sizeof *trace, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    while (reply != NULL && trace != MAP_FAILED && write(REPLIES, &ready, sizeof ready) > 0
           && read(REQUESTS, &request, 1) == 1 && fstat(STDIN_FILENO, &question) == 0) {
        size_t len = (size_t)question.st_size;
        char *files = mmap(NULL, len, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
        if (files == MAP_FAILED) {
            break;
        }
        if (answer(files, files + len, reply)) {
            return;
        }
        munmap(files, len);
    }
    _exit(0);
}
