#include "cli/commands/lsp.hpp"

#include "cli/lsp/transport.hpp"

namespace zrule::cli {
namespace {

class LspCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "lsp",
                .summary = "Serve an editor through the Language Server Protocol, on standard input and output",
                .example = "zrule lsp",
                .formats = {"text"}};
    }

    Options options() override {
        return {{"-I,--include", &includePaths_,
                 "A further folder in which to look for parent sections and included files", "DIR"},
                {"--stdio", &usesStdio_, "Changes nothing; some editors always pass it"}};
    }

    Exit run(Session& /*session*/) override { return lsp::serve(includePaths_) ? Exit::Holds : Exit::SubjectAtFault; }

private:
    std::vector<std::string> includePaths_;
    bool usesStdio_ = false;
};

} // namespace

std::unique_ptr<Command> makeLspCommand() {
    return std::make_unique<LspCommand>();
}

} // namespace zrule::cli
