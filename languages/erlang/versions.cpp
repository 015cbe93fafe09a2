#include "languages/erlang/versions.hpp"

#include "languages/codes.hpp"
#include "languages/edit/folder.hpp"
#include "languages/erlang/read/helper.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace zrule::languages::erlang {
namespace {

using nlohmann::json;
using process::Seconds;

constexpr std::size_t mostMegabytes = 2048;

// For confirming a difference. Then the process is replaced, since one step, such as a huge product, may take hours.
constexpr Seconds grace{10};

Function functionFrom(const json& outline) {
    return {.label = outline.at("label"),
            .module = outline.at("module"),
            .name = outline.at("name"),
            .arity = outline.at("arity"),
            .place = {outline.at("file"), outline.at("line"), 1},
            .isExported = outline.at("exported"),
            .code = outline.at("code"),
            .callees = outline.at("callees"),
            .mayCallAnything = outline.at("dynamic"),
            .metrics = {outline.at("size"), outline.at("branching"), outline.at("nesting")}};
}

Tree treeFrom(const json& triple) {
    Tree tree{.kind = triple.at(0), .text = triple.at(1)};
    std::ranges::transform(triple.at(2), std::back_inserter(tree.parts), treeFrom);
    return tree;
}

json triplesOf(const std::vector<Tree>& trees) {
    json triples = json::array();
    for (const Tree& tree : trees) {
        triples.push_back(json::array({tree.kind, tree.text, triplesOf(tree.parts)}));
    }
    return triples;
}

json tripleOf(const Function& function) {
    return json::array({function.module, function.name, function.arity});
}

Trial trialFrom(const json& reply) {
    if (reply.contains("lost")) {
        return {.reason = "a call ended Erlang, or took all its time or memory: " + reply.value("lost", "")};
    }
    const std::string status = reply.at("status");
    return {.status = status == "agreed"    ? Trial::Status::Agreed
                      : status == "differs" ? Trial::Status::Differs
                                            : Trial::Status::Undecided,
            .calls = reply.value("calls", 0U),
            .raised = reply.value("raised", 0U),
            .unfinished = reply.value("unfinished", 0U),
            .reason = reply.value("reason", ""),
            .difference = {.calls = {reply.value("old_call", ""), reply.value("new_call", "")},
                           .deeds = {reply.value("old", ""), reply.value("new", "")}}};
}

// scripts/zrule_sides.erl is the other end.
class ErlangVersions final : public Versions {
public:
    ErlangVersions(VersionSources sources, lang::Diagnostics& diagnostics) : sources_(std::move(sources)) {
        const json reply = read();
        for (const json& problem : reply.value("problems", json::array())) {
            lang::report(diagnostics, codes::badSource, {}, problem.at("message")).place =
                lang::Place{problem.at("file"), problem.at("line"), problem.at("column")};
        }
        for (const Age age : bothAges) {
            std::ranges::transform(reply.value(wordFor(age), json::array()), std::back_inserter(functions_[age]),
                                   functionFrom);
        }
    }

    [[nodiscard]] std::string_view language() const override { return "erlang"; }

    [[nodiscard]] const std::vector<Function>& functions(Age age) const override { return functions_[age]; }

    const Tree* definition(Age age, const std::string& label) override {
        const auto function = std::ranges::find(functions_[age], label, &Function::label);
        if (function == functions_[age].end()) {
            return nullptr;
        }
        if (!definitions_[age].contains(label)) {
            const json reply = ask({{"step", "define"}, {"age", wordFor(age)}, {"function", tripleOf(*function)}}, {});
            definitions_[age][label] = treeFrom(answered(reply).at("tree"));
        }
        return &definitions_[age].at(label);
    }

    Trial replay(const Counterparts& pair, const std::vector<Tree>& arguments, Seconds limit) override {
        return run(pair, {{"step", "replay"}, {"arguments", triplesOf(arguments)}}, limit);
    }

    std::optional<Trial> test(const Counterparts& pair, const TestPlan& plan) override {
        return run(pair, {{"step", "test"}, {"seed", plan.seed}, {"calls", plan.calls}}, plan.limit);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw lang::Failure({.code = &codes::frontEndFailed,
                             .message = "Erlang gave no answer: " + cause,
                             .place = lang::Place{sources_.units.after.front().string()}});
    }

    [[nodiscard]] json answered(json reply) const {
        if (reply.contains("lost") || reply.contains("crash")) {
            fail(reply.front());
        }
        return reply;
    }

    json read() {
        json request{{"step", "read"}, {"scratch", scratch_.path().string()}, {"trusted", sources_.trustedModules}};
        for (const Age age : bothAges) {
            request[wordFor(age)] = std::vector<std::string>(sources_.units[age].begin(), sources_.units[age].end());
        }
        return answered(helper_.attempt("versions", request, sources_.options, {}));
    }

    json ask(const json& request, std::optional<Seconds> limit) {
        if (isLost_) {
            read();
        }
        json reply = helper_.attempt("versions", request, sources_.options, limit);
        if (reply.contains("crash")) {
            fail(reply.at("crash"));
        }
        isLost_ = reply.contains("lost");
        return reply;
    }

    Trial run(const Counterparts& pair, json request, Seconds limit) {
        for (const Age age : bothAges) {
            request[wordFor(age)] = tripleOf(*pair.functions[age]);
        }
        request["order"] = pair.order;
        request["milliseconds"] = std::llround(std::ceil(1000 * limit.count()));
        json preparation = request;
        preparation["step"] = "prepare";
        const json prepared = ask(preparation, {});
        return trialFrom(prepared.value("status", "") == "prepared" ? ask(request, limit + grace) : prepared);
    }

    VersionSources sources_;
    ScratchFolder scratch_; // the working folder of the code that is run
    Helper helper_{mostMegabytes};
    bool isLost_ = false; // the process has ended, and the next one knows nothing of the versions
    OldAndNew<std::vector<Function>> functions_;
    OldAndNew<std::map<std::string, Tree>> definitions_;
};

} // namespace

std::unique_ptr<Versions> readVersions(VersionSources sources, lang::Diagnostics& diagnostics) {
    auto versions = std::make_unique<ErlangVersions>(std::move(sources), diagnostics);
    return lang::hasErrors(diagnostics) ? nullptr : std::move(versions);
}

} // namespace zrule::languages::erlang
