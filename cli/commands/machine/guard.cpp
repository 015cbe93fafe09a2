#include "animator/snapshot/json_document.hpp"
#include "cli/codes.hpp"
#include "cli/commands/machine/commands.hpp"
#include "cli/machines/machine_files.hpp"
#include "cli/machines/machine_text.hpp"
#include "cli/report/counted.hpp"
#include "cli/session.hpp"
#include "conformance/emit/source_text.hpp"
#include "machines/codes.hpp"
#include "machines/guards/source.hpp"
#include "machines/model/minimise.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <map>

namespace zrule::cli {
namespace {

namespace fs = std::filesystem;
using machines::Mealy;

// In the order of machines::GuardKind.
constexpr std::array kinds{"observer", "armor", "enforcer", "shield"};

std::string someOf(std::span<const std::string> states) {
    constexpr std::size_t shown = 8;
    return fmt::format("{} {}{}", states.size() == 1 ? "state" : "states",
                       fmt::join(states.first(std::min(shown, states.size())), ", "),
                       states.size() > shown ? fmt::format(" and {} more", states.size() - shown) : "");
}

void reportDeadEnds(Session& session, const Mealy& machine, const std::vector<machines::DeadEnd>& deadEnds,
                    bool hasResetWord) {
    std::map<machines::Input, std::vector<std::string>> statesByInput;
    std::vector<std::string> objects;
    for (const auto [state, input] : deadEnds) {
        statesByInput[input].push_back(machine.stateNames[state]);
        objects.push_back(fmt::format(R"({{"state":{},"input":{}}})", animator::jsonString(machine.stateNames[state]),
                                      input == machines::none ? "null" : animator::jsonString(machine.inputs[input])));
    }
    session.setField("dead_ends", fmt::format("[{}]", fmt::join(objects, ",")));
    for (const auto& [input, states] : statesByInput) {
        if (input != machines::none) {
            session.report(
                {.code = &machines::codes::noLegalisingWord,
                 .message = fmt::format("from {}, no word of legal inputs leads to a state that accepts `{}`",
                                        someOf(states), machine.inputs[input]),
                 .help = "there the shield blocks it"});
            continue;
        }
        session.report(
            {.code = &machines::codes::noResetWord,
             .message = fmt::format("from {}, {} to the initial state", someOf(states),
                                    hasResetWord ? "the reset word does not lead" : "no word of legal inputs leads"),
             .help = "there the enforcer only blocks; with --own-reset it calls a reset of the component"});
    }
}

class MachineGuardCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {.name = "machine guard",
                .summary = "Generate a class that watches or protects a component at run time",
                .example = "zrule machine guard vending.dot --kind armor --accept OK --out VendingArmor.java"};
    }

    Options options() override {
        return {
            modelOption(model_),
            {"--kind",
             &kind_,
             "Whether to log an illegal input, block it, also reset, or make it legal",
             "KIND",
             {kinds.begin(), kinds.end()},
             true},
            {"--accept", &accepted_, "An output that makes its input legal", "OUTPUT"},
            {"--reject", &rejected_, "In place of those, an output that makes it illegal", "OUTPUT"},
            {"--weight", &weights_, "The cost of an input in a reset word or a legalising word; by default 1",
             "INPUT=N"},
            {"--reset-word", &resetWord_, "The inputs by which an enforcer resets, and not the cheapest", "INPUT..."},
            {"--own-reset", &callsReset_, "Have an enforcer call a reset that the component has"},
            {"--language", &language_, "The language, if not that of --out or else C++", "LANGUAGE", {"cpp", "java"}},
            {"--name", &name_, "The name of the class", "NAME"},
            {"-o,--out", &path_, "Write to this file", "FILE"}};
    }

    Exit run(Session& session) override {
        checkUsage();
        const std::string name = className();
        const Mealy machine = minimised(loadMachine(session, model_));
        const machines::GuardRequest request = requestFor(machine);
        const machines::GuardPlan plan = planGuard(machine, request);
        reportDeadEnds(session, machine, plan.deadEnds, !resetWord_.empty());
        const std::string source = guardSource(
            machine, request, plan, isJava() ? machines::GuardLanguage::Java : machines::GuardLanguage::Cpp, name);
        session.setField("class", animator::jsonString(name));
        if (path_.empty()) {
            session.printListing("source", source);
            return Exit::Holds;
        }
        lang::replaceFile(path_, source);
        if (!session.wantsJson()) {
            session.print(fmt::format("{}: the class {}, for {}\n", path_, name, counted(machine.size(), "state")));
        }
        return Exit::Holds;
    }

private:
    void checkUsage() const {
        if (accepted_.empty() == rejected_.empty()) {
            throw lang::Failure(codes::usage, {}, "a guard needs either --accept or --reject, once for each output");
        }
        if ((callsReset_ || !resetWord_.empty()) && (kind_ != "enforcer" || callsReset_ == !resetWord_.empty())) {
            throw lang::Failure(codes::usage, {}, "only an enforcer resets, and by either --reset-word or --own-reset");
        }
        if (!weights_.empty() && (kind_ == "observer" || kind_ == "armor" || callsReset_ || !resetWord_.empty())) {
            throw lang::Failure(
                codes::usage, {},
                "--weight is for a guard that looks for a cheapest word: a shield, or an enforcer with no given reset");
        }
    }

    [[nodiscard]] bool isJava() const { return language_.empty() ? path_.ends_with(".java") : language_ == "java"; }

    [[nodiscard]] std::string className() const {
        std::string name = name_;
        if (name.empty()) {
            // A public class of Java has the name of its file.
            name = isJava() && !path_.empty() ? fs::path(path_).stem().string()
                                              : conformance::camelCase(fs::path(model_).stem().string() + " " + kind_);
        }
        constexpr std::array usedInside{"Arrays", "Component", "Consumer",      "HashMap",  "Integer",
                                        "Kind",   "Log",       "Map",           "Optional", "Runnable",
                                        "String", "System",    "UnaryOperator", "Violation"};
        const auto isInName = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
        if (std::isupper(static_cast<unsigned char>(name[0])) == 0 || !std::ranges::all_of(name, isInName) ||
            std::ranges::count(usedInside, name) > 0) {
            throw lang::Failure(
                {.code = &codes::usage,
                 .message = fmt::format("`{}` cannot be the name of the class", name),
                 .help = "it takes a capital, and then letters and digits, and must be no name that the guard uses"});
        }
        return name;
    }

    [[nodiscard]] machines::GuardRequest requestFor(const Mealy& machine) const {
        machines::GuardRequest request{
            .kind = static_cast<machines::GuardKind>(std::ranges::find(kinds, kind_) - kinds.begin()),
            .isAccepted = outputsNamed(machine, accepted_.empty() ? rejected_ : accepted_),
            .weights = std::vector<std::uint64_t>(machine.inputs.size(), 1),
            .callsReset = callsReset_};
        if (accepted_.empty()) {
            request.isAccepted.flip();
        }
        for (const std::string& input : resetWord_) {
            request.resetWord.push_back(symbolNamed(machine.inputs, input, "input"));
        }
        for (const std::string& argument : weights_) {
            const std::size_t equals = argument.rfind('=');
            const char* end = argument.data() + argument.size();
            std::uint32_t weight = 0;
            const auto [stop, error] = std::from_chars(argument.data() + (equals + 1), end, weight);
            if (equals == std::string::npos || error != std::errc() || stop != end) {
                throw lang::Failure(
                    codes::usage, {},
                    fmt::format("--weight takes INPUT=N with a whole number below 2^32, and not `{}`", argument));
            }
            request.weights[symbolNamed(machine.inputs, argument.substr(0, equals), "input")] = weight;
        }
        return request;
    }

    std::string model_;
    std::string kind_;
    std::vector<std::string> accepted_;
    std::vector<std::string> rejected_;
    std::vector<std::string> weights_;
    std::vector<std::string> resetWord_;
    bool callsReset_ = false;
    std::string language_;
    std::string name_;
    std::string path_;
};

} // namespace

std::unique_ptr<Command> makeMachineGuardCommand() {
    return std::make_unique<MachineGuardCommand>();
}

} // namespace zrule::cli
