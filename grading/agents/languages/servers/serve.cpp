// Answers the referee's requests for a C++ agent. See players/source.py.
// It is compiled apart from the agent, so that the system's names cannot clash with a student's.

#include <cxxabi.h>
#include <exception>
#include <fcntl.h>
#include <new>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <typeinfo>
#include <unistd.h>

#if defined(_WIN32)
#include <io.h>
#include <windows.h>
#else
#include <sys/wait.h>
#endif
#if defined(__GLIBC__) || defined(__APPLE__)
#include <execinfo.h>
#endif

// The course's adapter supplies these.
namespace wumpus_engine {
void begin();
const char *act(const char *told);  // Gives a verb, or null.
void end(const char *told);
void forget();

// For an adapter, which should bring no library's names into the agent's sight.
int number_in(const char *text) { return atoi(text); }
}

// A place is told as its distance from here, which does not depend on where the program was loaded.
extern "C" void wumpus_anchor() {}

namespace {

const int MOST_CALLS = 48;
const int START_AFRESH = 42;

int requests = -1, answers = -1;
unsigned dice = 0;
volatile sig_atomic_t leaving = 0;  // The status to exit with, once nothing more is to be told.

void say(const char *format, ...) {
    char line[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line - 1, format, values);
    va_end(values);
    size_t length = strcspn(line, "\r\n");
    line[length] = '\n';
    if (write(answers, line, length + 1) < 0) _exit(1);
}

bool hear(char *line, size_t room) {
    static char buffer[4096];
    static long next = 0, filled = 0;
    for (size_t length = 0;; ++next) {
        if (next == filled) {
            next = 0;
            filled = read(requests, buffer, sizeof buffer);
            if (filled <= 0) return false;
        }
        if (buffer[next] == '\n') {
            ++next;
            line[length] = '\0';
            return true;
        }
        if (length + 1 < room) line[length++] = buffer[next];
    }
}

int calls_so_far(void **calls) {
#if defined(_WIN32)
    return CaptureStackBackTrace(0, MOST_CALLS, calls, NULL);
#elif defined(__GLIBC__) || defined(__APPLE__)
    return backtrace(calls, MOST_CALLS);
#else
    return 0;
#endif
}

// Tells why the agent cannot go on, and where it was. `exact` is the instruction that faulted.
void give_up(const char *word, const char *cause, void *exact = NULL) {
    if (leaving) _exit(leaving);
    leaving = 1;
    void *calls[MOST_CALLS];
    char place[MOST_CALLS * 22 + 1] = "";
    for (int index = 0, count = calls_so_far(calls); index < count; ++index) {
        // Any other address is where a call will return to, which may be on the next line.
        long long distance = (char *)calls[index] - (char *)(uintptr_t)&wumpus_anchor;
        snprintf(place + strlen(place), 22, "%lld ", distance - (calls[index] != exact));
    }
    say("%s %s\t%s", word, place, cause);
    fflush(stdout);
    _exit(1);
}

const char *meaning_of(int signal) {
    switch (signal) {
    case SIGFPE: return "it divided by zero.";
    case SIGABRT: return "it aborted, as after a failed assert or a damaged heap.";
    case SIGSEGV: return "segmentation fault: a bad pointer or index, or endless recursion.";
    default: return "it ran a bad instruction, as when a function ends without a return.";
    }
}

void on_exit_called() {
    if (!leaving) give_up("quit", "it called exit(). Return an action instead.");
}

void on_uncaught() {
    std::type_info *type = abi::__cxa_current_exception_type();
    if (!type) give_up("quit", meaning_of(SIGABRT));
    int status;
    const char *name = abi::__cxa_demangle(type->name(), NULL, NULL, &status);
    char cause[400];
    snprintf(cause, sizeof cause, "it threw %s.", name ? name : type->name());
    try {
        throw;
    } catch (const std::bad_alloc &) {
        give_up("full", "");
    } catch (const std::exception &error) {
        snprintf(cause, sizeof cause, "%s: %s", name ? name : type->name(), error.what());
    } catch (...) {
    }
    give_up("quit", cause);
}

#if defined(_WIN32)

const char *const NOWHERE = "NUL";

LONG WINAPI on_fault(EXCEPTION_POINTERS *fault) {
    DWORD code = fault->ExceptionRecord->ExceptionCode;
    int signal = code == EXCEPTION_INT_DIVIDE_BY_ZERO    ? SIGFPE
                 : code == EXCEPTION_ILLEGAL_INSTRUCTION ? SIGILL
                                                         : SIGSEGV;
    bool is_fault = signal != SIGSEGV || code == EXCEPTION_ACCESS_VIOLATION ||
                    code == EXCEPTION_STACK_OVERFLOW;
    if (is_fault) give_up("quit", meaning_of(signal), fault->ExceptionRecord->ExceptionAddress);
    return EXCEPTION_CONTINUE_SEARCH;
}

void on_abort(int signal) { give_up("quit", meaning_of(signal)); }

void catch_faults() {
    _setmode(requests, _O_BINARY);
    _setmode(answers, _O_BINARY);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    AddVectoredExceptionHandler(1, on_fault);
    signal(SIGABRT, on_abort);
}

// Without fork, the referee starts a new process for each world.
void keep_a_fresh_copy() {}

#else

const char *const NOWHERE = "/dev/null";

void *faulted_at(void *state) {
#if defined(__linux__) && defined(__x86_64__)
    return (void *)((ucontext_t *)state)->uc_mcontext.gregs[REG_RIP];
#elif defined(__linux__) && defined(__aarch64__)
    return (void *)((ucontext_t *)state)->uc_mcontext.pc;
#else
    return NULL;
#endif
}

void on_signal(int signal, siginfo_t *, void *state) {
    // The referee sends SIGTERM when the time is up, to learn where the agent was.
    if (signal == SIGTERM) give_up("at", feof(stdin) ? "input" : "", faulted_at(state));
    give_up("quit", meaning_of(signal == SIGBUS ? SIGSEGV : signal), faulted_at(state));
}

void catch_faults() {
    static char spare_stack[1 << 17];
    stack_t stack = {};
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);
    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM};
    for (int signal : signals) sigaction(signal, &action, NULL);
    void *calls[MOST_CALLS];
    calls_so_far(calls);  // The first call loads a library, which a damaged heap would not allow.
}

// Returns in a child, and again in a new one whenever the last has asked to start afresh.
void keep_a_fresh_copy() {
    fflush(stdout);
    for (bool first = true;; first = false) {
        signal(SIGTERM, SIG_IGN);
        pid_t child = fork();
        if (child == 0) {
            catch_faults();
            if (!first) {
                srand(dice);
                say("done");
            }
            return;
        }
        ++dice;
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
        if (!WIFEXITED(status)) _exit(128 + WTERMSIG(status));
        if (WEXITSTATUS(status) != START_AFRESH) _exit(WEXITSTATUS(status));
    }
}

#endif

// This runs before the constructors of the agent's globals, which may print or read too.
__attribute__((constructor(101))) void take_the_pipes() {
    requests = dup(0);
    answers = dup(1);
    const char *company = getenv("WUMPUS_COMPANY"), *seed = getenv("WUMPUS_DICE");
    bool echo = company && strcmp(company, "echo") == 0;
    int nowhere = open(NOWHERE, O_RDWR);
    dup2(nowhere, 0);
    if (!echo) dup2(nowhere, 2);
    dup2(2, 1);
    if (echo) setvbuf(stdout, NULL, _IONBF, 0);
    srand(dice = seed ? strtoul(seed, NULL, 10) : 0);
    catch_faults();
    std::set_terminate(on_uncaught);
    atexit(on_exit_called);
}

bool is(const char *line, const char *word) { return strncmp(line, word, strlen(word)) == 0; }

}  // namespace

int main() {
    using namespace wumpus_engine;
    say("ready");
    if (strcmp(getenv("WUMPUS_LIFETIME"), "batch") != 0) keep_a_fresh_copy();
    char line[4096];
    while (hear(line, sizeof line)) {
        const char *rest = line + strcspn(line, " ");
        if (is(line, "act ")) {
            if (const char *verb = act(rest + 1)) {
                say("do %s", verb);
            } else {
                say("do wait it answered a value outside the enum, which is not an action.");
            }
        } else if (is(line, "begin")) {
            begin();
        } else if (is(line, "world")) {
            forget();
        } else if (is(line, "dice ")) {
            srand(dice = strtoul(rest, NULL, 10));
        } else if (is(line, "afresh")) {
            return leaving = START_AFRESH;
        } else {
            end(rest + 1);
            if (is(line, "last ")) forget();
            say("done");
        }
    }
    leaving = 1;
    return 0;
}
