#include "cli/arguments.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"

#include <pthread.h>

#ifdef __GLIBC__
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace zrule::cli {
namespace {

Exit runCommand(Command& command, Session& session) {
    try {
        return command.run(session);
    } catch (const AlreadyReported&) {
        return Exit::Holds;
    } catch (const lang::Failure& failure) {
        session.report(failure.diagnostic());
    } catch (const std::bad_alloc&) {
        session.report({.code = &codes::outOfMemory, .message = "memory ran out"});
    } catch (const std::exception& error) {
        session.report({.code = &codes::internalError,
                        .message = error.what(),
                        .help = "this is a fault in zrule; please report it with the input"});
    }
    return Exit::Holds;
}

Exit run(std::vector<std::string> words) {
    const std::vector<std::unique_ptr<Command>> commands = allCommands();
    const Invocation invocation = parseArguments(std::move(words), commands);
    Session session(invocation.format);
    if (invocation.fault) {
        session.report(*invocation.fault);
    }
    session.print(invocation.helpText);
    return session.finish(invocation.command == nullptr ? Exit::Holds : runCommand(*invocation.command, session));
}

struct Call {
    std::vector<std::string> words;
    Exit exit = Exit::InternalError;
};

void* runCall(void* argument) {
    Call& call = *static_cast<Call*>(argument);
    call.exit = run(std::move(call.words));
    return nullptr;
}

// Page faults are a fifth of the time that checking takes, so the heap begins as one stretch of huge pages.
void prepareHeap() {
#ifdef __GLIBC__
    constexpr int firstStretch = 32 << 20;
    constexpr std::size_t hugePage = std::size_t{2} << 20U;
    // A second thread would get a heap of its own.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, firstStretch);
    mallopt(M_TOP_PAD, firstStretch);
    mallopt(M_TRIM_THRESHOLD, 2 * firstStretch);
    void* stretch = nullptr;
    if (posix_memalign(&stretch, hugePage, firstStretch / 2) == 0) {
        madvise(stretch, firstStretch, MADV_HUGEPAGE);
        std::free(stretch);
    }
#endif
}

// Every stage recurses over terms, and the deepest that the parser admits need more than the usual stack.
void runOnLargeStack(Call& call) {
    constexpr std::size_t stackBytes = std::size_t{512} << 20U;

    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, stackBytes) == 0 &&
        pthread_create(&thread, &attributes, runCall, &call) == 0) {
        pthread_join(thread, nullptr);
    } else {
        runCall(&call);
    }
}

} // namespace
} // namespace zrule::cli

int main(int argc, char** argv) {
    zrule::cli::Call call{{argv + 1, argv + argc}};
    if (const std::string_view program = argv[0]; program == "fuzz" || program.ends_with("/fuzz")) {
        call.words.insert(call.words.begin(), {"check", "--dialect", "spivey", "--format", "fuzz"});
    }
    zrule::cli::prepareHeap();
    zrule::cli::runOnLargeStack(call);
    return static_cast<int>(call.exit);
}
