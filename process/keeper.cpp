#include "process/keeper.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <optional>
#include <poll.h>
#include <spawn.h>
#include <sstream>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <system_error>

namespace zrule::process {
namespace {

// The keeper says two numbers on the lifeline: the error from starting the program, and later its wait status.
void tell(int lifeline, int number) {
    ::send(lifeline, &number, sizeof number, MSG_NOSIGNAL);
}

std::optional<int> hear(int lifeline) {
    int number = 0;
    ssize_t size = 0;
    do {
        size = ::recv(lifeline, &number, sizeof number, MSG_WAITALL);
    } while (size < 0 && errno == EINTR);
    return size == sizeof number ? std::optional(number) : std::nullopt;
}

// Gives the error, or 0. The program leads a process group, so that Ctrl-C does not look like its crash.
int spawn(const std::vector<std::string>& words, pid_t& program) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (const std::string& word : words) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int error = ::posix_spawnp(&program, arguments.front(), nullptr, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

std::vector<pid_t> ownChildren() {
    std::vector<pid_t> children;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        // "pid (name) state parent ...", where the name may hold anything.
        std::string status;
        std::getline(std::ifstream(entry.path() / "stat"), status, '\0');
        std::istringstream afterName(status.substr(status.rfind(')') + 1));
        char state = 0;
        pid_t parent = 0;
        pid_t child = 0;
        if (afterName >> state >> parent && parent == ::getpid() && std::istringstream(status) >> child) {
            children.push_back(child);
        }
    }
    return children;
}

// A descendant that has left the program's group becomes the keeper's child when its parent dies.
void killOrphans() {
    while (::waitpid(-1, nullptr, WNOHANG) >= 0) {
        bool hasKilled = false;
        for (const pid_t child : ownChildren()) {
            if (::kill(child, SIGKILL) == 0) {
                ::waitpid(child, nullptr, 0);
                hasKilled = true;
            }
        }
        if (!hasKilled) {
            return;
        }
    }
}

// The program is not reaped here, so that no other process can take its number before its group is killed.
void awaitEndOrDismissal(pid_t program, int lifeline) {
    sigset_t childSignal;
    sigemptyset(&childSignal);
    sigaddset(&childSignal, SIGCHLD);
    const int signals = ::signalfd(-1, &childSignal, SFD_NONBLOCK);
    std::array<pollfd, 2> watched{{{lifeline, POLLIN, 0}, {signals, POLLIN, 0}}};
    while (watched[0].revents == 0) {
        siginfo_t ended{};
        if (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == program) {
            return;
        }
        if (ended.si_pid != 0) {
            ::waitpid(ended.si_pid, nullptr, 0);
            continue;
        }
        ::poll(watched.data(), watched.size(), -1);
        signalfd_siginfo taken{};
        std::ignore = ::read(signals, &taken, sizeof taken);
    }
}

// Leaves the keeper with the program's streams, the lifeline right after them, and nothing else of its parent's.
int arrangeDescriptors(const std::array<int, 3>& streams, int lifeline) {
    std::array<int, 4> wanted{streams[0], streams[1], streams[2], lifeline};
    const int count = static_cast<int>(wanted.size());
    for (int& descriptor : wanted) {
        descriptor = ::fcntl(descriptor, F_DUPFD, count);
    }
    for (int number = 0; number < count; ++number) {
        ::dup3(wanted[number], number, number == count - 1 ? O_CLOEXEC : 0);
    }
    ::closefrom(count);
    return count - 1;
}

[[noreturn]] void keep(const std::vector<std::string>& words, const std::array<int, 3>& streams, int lifeline) {
    // What ends the parent, or its whole group, must not end the keeper.
    sigset_t all;
    sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    ::setpgid(0, 0);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    lifeline = arrangeDescriptors(streams, lifeline);

    pid_t program = 0;
    const int error = spawn(words, program);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        ::close(stream);
    }
    tell(lifeline, error);
    if (error == 0) {
        awaitEndOrDismissal(program, lifeline);
        ::kill(-program, SIGKILL);
        ::kill(program, SIGKILL);
        int status = 0;
        ::waitpid(program, &status, 0);
        killOrphans();
        tell(lifeline, status);
    }
    ::_exit(0);
}

} // namespace

Keeper::Keeper(const std::vector<std::string>& words, const std::array<int, 3>& streams) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    lifeline_ = Descriptor(ends[0]);
    Descriptor keepersEnd(ends[1]);
    keeper_ = ::fork();
    if (keeper_ < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    if (keeper_ == 0) {
        try {
            keep(words, streams, keepersEnd.number());
        } catch (...) {
            ::_exit(1); // it must never go on as a second copy of the caller
        }
    }
    keepersEnd.close();
    if (const int error = hear(lifeline_.number()).value_or(ECHILD); error != 0) {
        dismiss();
        throw std::system_error(error, std::generic_category());
    }
}

Keeper::~Keeper() {
    dismiss();
}

void Keeper::dismiss() {
    // Closing would not do while a forked worker holds a copy.
    ::shutdown(lifeline_.number(), SHUT_WR);
    while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::string Keeper::awaitEnd() {
    const std::optional<int> status = hear(lifeline_.number());
    if (!status) {
        return "was lost";
    }
    if (WIFSIGNALED(*status)) {
        return "was ended by signal " + std::to_string(WTERMSIG(*status)) + " (" + ::strsignal(WTERMSIG(*status)) + ")";
    }
    return "exited with status " + std::to_string(WEXITSTATUS(*status));
}

} // namespace zrule::process
