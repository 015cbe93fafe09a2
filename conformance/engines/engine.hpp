#pragma once

#include "conformance/engines/trial.hpp"
#include "conformance/protocol/implementation.hpp"

namespace zrule::conformance::engines {

inline constexpr std::size_t longestExcerpt = 200;
inline constexpr std::size_t longestRemarks = 2'000;

struct Reply {
    enum class Status : std::uint8_t { Edited, Refused, Crash, Hang, Flood, Malformed };

    Status status = Status::Edited;
    SourceFiles files;   // Edited, Refused: those of the project that remain, in its order, and then any new ones
    std::string text;    // otherwise: the engine's reason, or what went wrong
    std::string excerpt; // Malformed: the start of what it sent
    std::string remarks; // the end of its stderr
};

// A tool that edits source code. It only ever sees copies. After trouble, the next request goes to a fresh process.
class Engine {
public:
    virtual ~Engine() = default;

    // Throws Interruption, and lang::Failure if the tool cannot be started.
    virtual Reply apply(const Trial& trial) = 0;
};

struct EngineOptions {
    std::string command;
    std::string operation;
    Seconds timeout{};
    const std::atomic<bool>* interrupted = nullptr;
};

// Both start the command at once, and throw lang::Failure if they cannot.

// A process that answers a line of JSON by editing the files of a folder.
std::unique_ptr<Engine> startAdapter(const EngineOptions& options, const languages::Language& language);

// A language server, which is sent the first node and the first name as `textDocument/rename`.
std::unique_ptr<Engine> startLanguageServer(const EngineOptions& options, const languages::Language& language);

// An adapter's line, without the files. Throws lang::Failure if it says that its engine is unavailable.
Reply readAdapterReply(const std::string& line);

// For a reception that is no message. Throws Interruption if that is what it is.
Reply troubleOf(const process::Reception& reception, Seconds timeout);

// Leaves out the scratch folder, which differs from run to run.
std::string withoutRoot(std::string text, const std::filesystem::path& root);

} // namespace zrule::conformance::engines
