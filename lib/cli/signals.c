#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/private.h"

/* A handler can reach nothing but globals. */
static const char *volatile guarded[GR_CLI_MAX_FILES];
static char interrupted_message[128];
static char time_limit_message[512];

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGPIPE, SIGALRM};

static void end_tool(int number)
{
    for (size_t i = 0; i < GR_CLI_MAX_FILES; i++) {
        if (guarded[i] != NULL) {
            unlink(guarded[i]);
        }
    }
    if (number != SIGPIPE) {
        const char *message = number == SIGALRM ? time_limit_message : interrupted_message;
        ssize_t ignored = write(STDERR_FILENO, message, strlen(message));
        (void)ignored;
    }
    if (number == SIGALRM) {
        _exit(EXIT_FAILURE);
    }
    /* Dying of the signal itself tells a shell or make to stop too. */
    signal(number, SIG_DFL);
    raise(number);
}

static sigset_t ending_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < GR_LENGTH(ENDING_SIGNALS); i++) {
        sigaddset(&set, ENDING_SIGNALS[i]);
    }
    return set;
}

void gr_signals_install(const gr_tool_t *tool, double time_limit)
{
    const char *fresh_line = isatty(STDERR_FILENO) ? "\r\x1b[K" : "";
    snprintf(interrupted_message, sizeof interrupted_message,
             "%s%s: interrupted by a signal, so there is no result\n", fresh_line, tool->name);
    snprintf(time_limit_message, sizeof time_limit_message,
             "%s%s: stopped at the time limit of %g s, so there is no result: %s\n", fresh_line,
             tool->name, time_limit,
             tool->bound_hint != NULL ? tool->bound_hint : "raise --time-limit");

    struct sigaction action = {.sa_handler = end_tool, .sa_mask = ending_signals()};
    for (size_t i = 0; i < GR_LENGTH(ENDING_SIGNALS); i++) {
        int number = ENDING_SIGNALS[i];
        struct sigaction inherited;
        sigaction(number, NULL, &inherited);
        if (number != SIGHUP || inherited.sa_handler != SIG_IGN) { /* as under nohup */
            sigaction(number, &action, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* so that the write fails, with a message */

    if (time_limit > 0) {
        long long microseconds = (long long)(GR_MIN(time_limit, 1e9) * 1e6) + 1;
        struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
        setitimer(ITIMER_REAL, &timer, NULL);
    }
}

void gr_signals_guard(size_t slot, const char *temporary)
{
    guarded[slot] = temporary;
}

void gr_signals_block(bool blocked)
{
    sigset_t set = ending_signals();
    pthread_sigmask(blocked ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}
