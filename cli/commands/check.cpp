#include "cli/commands/check.hpp"

#include "cli/session.hpp"
#include "cli/specification_input.hpp"

namespace zrule::cli {
namespace {

class CheckCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"check", "Check the syntax and types of a specification", "zrule check specs/rename.tex"};
    }

    Options options() override {
        Options all = input_.options();
        all.insert(
            all.end(),
            {
                {"-a,--no-abbreviations", &expandsAbbreviations_, "Show types without abbreviations such as seq X"},
                {"-d,--any-order", &checking_.useBeforeDefinition, "Allow a name to be used before its definition"},
                {"-q,--quantify", &checking_.implicitQuantifiers,
                 "Take undeclared names in a box's predicates as universally quantified"},
                {"-s,--syntax-only", &checking_.syntaxOnly, "Check the syntax, but not the types"},
                {"-t,--types", &checking_.listTypes, "List the global names with their types"},
            });
        return all;
    }

    Exit run(Session& session) override {
        checking_.buildCore = false;
        checking_.keepAbbreviations = !expandsAbbreviations_;
        const auto specification = input_.load(session, checking_);
        if (checking_.listTypes) {
            session.print(specification->typeListing());
        }
        return Exit::Holds;
    }

private:
    SpecificationInput input_;
    checker::CheckOptions checking_;
    bool expandsAbbreviations_ = false;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace zrule::cli
