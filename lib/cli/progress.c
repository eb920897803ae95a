/* A thread that watches the library's counters. A terminal gets a line that is redrawn; a log gets
 * one after half a minute and then at doubling intervals. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "cli/private.h"

static const double TICK = 0.5;
static const double FIRST_ON_TERMINAL = 1;
static const double FIRST_IN_LOG = 30;
static const double EXPLODING_AFTER = 5;             /* seconds, */
static const double EXPLODING_TOTAL = 3600;          /* if the whole looks like taking this long, */
static const uint64_t EXPLODING_PATTERNS = 50000000; /* or it has found this many */

static struct {
    pthread_mutex_t lock;
    pthread_cond_t stopping;
    pthread_t thread;
    const gr_cli_t *cli; /* NULL once stopped */
    bool line_open;
} watcher = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopping = PTHREAD_COND_INITIALIZER};

typedef struct {
    double wall, cpu;
    uint64_t patterns, share_parts;
} sample_t;

static double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static sample_t take_sample(const gr_progress_t *progress)
{
    return (sample_t){seconds(CLOCK_MONOTONIC), seconds(CLOCK_PROCESS_CPUTIME_ID),
                      GR_LOAD(&progress->patterns), GR_LOAD(&progress->share_parts)};
}

/* The first subtrees often go quickly, so the time left is judged by the recent pace. */
static bool is_exploding(sample_t earlier, sample_t now, double elapsed)
{
    double pace =
        ((double)now.share_parts - (double)earlier.share_parts) / (now.wall - earlier.wall);
    double left = (double)GR_PROGRESS_WHOLE - (double)now.share_parts;
    return elapsed >= EXPLODING_AFTER &&
           (now.patterns > EXPLODING_PATTERNS || left > pace * EXPLODING_TOTAL);
}

static void describe(sample_t earlier, sample_t now, double elapsed, gr_buffer_t *line)
{
    const gr_cli_t *cli = watcher.cli;
    uint64_t support = GR_LOAD(&cli->progress.support);
    double rate = ((double)now.patterns - (double)earlier.patterns) / (now.wall - earlier.wall);
    gr_buffer_printf(line, "%s: %.0f s", cli->tool->name, elapsed);
    if (now.patterns > 0 || support > 0) {
        gr_buffer_printf(line, ", %" PRIu64 " patterns (%.0f/s)", now.patterns, GR_MAX(rate, 0));
    }
    if (support > 0) {
        gr_buffer_printf(line, ", support %" PRIu64 ", ~%.0f%% done", support,
                         GR_MIN(100.0 * (double)now.share_parts / (double)GR_PROGRESS_WHOLE, 99));
        if (cli->tool->bound_hint != NULL && is_exploding(earlier, now, elapsed)) {
            gr_buffer_printf(line, "; exploding: %s", cli->tool->bound_hint);
        }
    }
}

static void clear_line(void)
{
    if (watcher.line_open) {
        fputs("\r\x1b[J", stderr);
        watcher.line_open = false;
    }
}

static void draw(gr_buffer_t *line, bool terminal)
{
    if (!terminal) {
        fprintf(stderr, "%s\n", gr_buffer_text(line));
        return;
    }
    /* The cursor returns to where the line began, even if it wrapped. */
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    for (size_t wraps = size.ws_col > 0 ? (line->count - 1) / size.ws_col : 0; wraps > 0; wraps--) {
        gr_buffer_add_text(line, "\x1b[A");
    }
    fprintf(stderr, "\r\x1b[J%s\r", gr_buffer_text(line));
    watcher.line_open = true;
}

static bool wait_a_tick(void)
{
    double until = seconds(CLOCK_REALTIME) + TICK;
    struct timespec deadline = {(time_t)until, (long)((until - (double)(time_t)until) * 1e9)};
    if (watcher.cli != NULL) {
        pthread_cond_timedwait(&watcher.stopping, &watcher.lock, &deadline);
    }
    return watcher.cli != NULL;
}

static void *watch(void *progress)
{
    bool terminal = isatty(STDERR_FILENO);
    double due = terminal ? FIRST_ON_TERMINAL : FIRST_IN_LOG;
    gr_buffer_t line = {0};
    sample_t start = take_sample(progress);
    sample_t earlier = start;
    sample_t recent = start;
    pthread_mutex_lock(&watcher.lock);
    while (wait_a_tick()) {
        sample_t now = take_sample(progress);
        double elapsed = now.wall - start.wall;

        /* Of a pipeline's tools, only those that are working speak. */
        bool working = now.cpu - earlier.cpu > (now.wall - earlier.wall) / 3 ||
                       GR_LOAD(&watcher.cli->progress.support) > 0;
        if (working && elapsed >= due) {
            line.count = 0;
            describe(earlier, now, elapsed, &line);
            draw(&line, terminal);
            due = terminal ? due : elapsed * 2;
        }
        if (now.wall - recent.wall > GR_MAX(elapsed / 4, 1)) {
            earlier = recent;
            recent = now;
        }
    }
    pthread_mutex_unlock(&watcher.lock);
    gr_buffer_free(&line);
    return NULL;
}

void gr_progress_start(gr_cli_t *cli)
{
    watcher.cli = cli;
    gr_signals_block(true); /* the thread inherits this */
    if (pthread_create(&watcher.thread, NULL, watch, &cli->progress) != 0) {
        watcher.cli = NULL;
    }
    gr_signals_block(false);
}

void gr_progress_stop(void)
{
    pthread_mutex_lock(&watcher.lock);
    bool running = watcher.cli != NULL;
    watcher.cli = NULL;
    clear_line();
    pthread_cond_signal(&watcher.stopping);
    pthread_mutex_unlock(&watcher.lock);
    if (running) {
        pthread_join(watcher.thread, NULL);
    }
}

void gr_progress_say(const char *tool, const char *line)
{
    pthread_mutex_lock(&watcher.lock);
    clear_line();
    fprintf(stderr, "%s: %s\n", tool, line);
    pthread_mutex_unlock(&watcher.lock);
}
