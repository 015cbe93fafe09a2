#include "languages/c/replay.hpp"

#include "languages/c/compiler.hpp"
#include "languages/edit/folder.hpp"

#include <fmt/format.h>

namespace zrule::languages::c {
namespace {

constexpr std::string_view undefined = "has undefined behaviour";

// The unit is included, since the function may be static. Each argument is converted to its parameter's type.
std::string driverFor(const Call& call) {
    std::vector<std::string> literals;
    literals.reserve(call.arguments.size());
    for (const std::string& argument : call.arguments) {
        literals.push_back(argument + "ULL");
    }
    const std::string invocation = fmt::format("({})({})", call.function, fmt::join(literals, ", "));
    const std::string report =
        call.result.bits == 0 ? invocation + R"(; __builtin_printf("\nreturns\n"))"
        : call.result.isSigned
            ? fmt::format(R"(__builtin_printf("\nreturns %lld\n", (long long){}))", invocation)
            : fmt::format(R"(__builtin_printf("\nreturns %llu\n", (unsigned long long){}))", invocation);
    const std::string path = std::filesystem::absolute(call.unit);
    return fmt::format(fmt::runtime(path.find('"') == std::string::npos ? "#include \"{}\"\n" : "#include <{}>\n"),
                       path) +
           "static void zrule_call(void) { " + report +
           "; }\n#undef main\nint main(void) { zrule_call(); return 0; }\n";
}

Behaviour run(const Call& call, const ReadOptions& options, process::Seconds limit) {
    const ScratchFolder folder;
    folder.hold({{"zrule_driver.c", driverFor(call)}});
    std::vector units{folder.path() / "zrule_driver.c"};
    units.insert(units.end(), call.otherUnits.begin(), call.otherUnits.end());
    // What the call does not reach is dropped, so that it need not link.
    return compileAndRun(units, options, limit,
                         {"-Dmain=zrule_main", "-fgnu89-inline", "-fsanitize=undefined",
                          "-fsanitize-undefined-trap-on-error", "-ffunction-sections", "-fdata-sections",
                          "-Wl,--gc-sections", "-Wl,--allow-multiple-definition"});
}

// Empty if the call did not end.
std::string deedOf(const Behaviour& behaviour) {
    if (behaviour.status != Behaviour::Status::Ended) {
        return "";
    }
    if (behaviour.hasRaised) {
        return std::string(undefined);
    }
    const std::size_t start = behaviour.text.rfind("\nreturns");
    return start == std::string::npos
               ? ""
               : behaviour.text.substr(start + 1, behaviour.text.find('\n', start + 1) - start - 1);
}

} // namespace

Trial replay(const OldAndNew<Call>& calls, const ReadOptions& options, process::Seconds limit) {
    Difference difference;
    for (const Age age : bothAges) {
        const Call& call = calls[age];
        if (std::filesystem::absolute(call.unit).string().find_first_of("\r\n") != std::string::npos) {
            return {.reason = "no `#include` can name a path with a line end"};
        }
        const Behaviour behaviour = run(call, options, limit);
        difference.calls[age] = fmt::format("{}({})", call.function, fmt::join(call.arguments, ", "));
        difference.deeds[age] = deedOf(behaviour);
        if (behaviour.status == Behaviour::Status::Rejected || behaviour.status == Behaviour::Status::Compiled) {
            return {.reason = fmt::format("{} cannot be compiled: {}", difference.calls[age], behaviour.text)};
        }
        if (difference.deeds[age].empty()) {
            return {.reason = difference.calls[age] + " does not return"};
        }
    }
    if (difference.deeds.before == undefined) {
        return {.reason = fmt::format("{} {} in the old version", difference.calls.before, undefined)};
    }
    if (difference.deeds.before == difference.deeds.after) {
        return {.status = Trial::Status::Agreed,
                .calls = 1,
                .reason = fmt::format("{} {} in both", difference.calls.before, difference.deeds.before)};
    }
    return {.status = Trial::Status::Differs, .difference = difference};
}

} // namespace zrule::languages::c
