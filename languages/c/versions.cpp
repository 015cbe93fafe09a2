#include "languages/c/versions.hpp"

#include "languages/c/c.hpp"
#include "languages/c/outline.hpp"
#include "languages/c/replay.hpp"

#include <algorithm>
#include <map>

namespace zrule::languages::c {
namespace {

namespace fs = std::filesystem;

std::vector<Outline> outlinesOf([[maybe_unused]] const fs::path& unit, [[maybe_unused]] const ReadOptions& options,
                                [[maybe_unused]] lang::Diagnostics& diagnostics) {
#ifdef LIBCLANG_PATH
    return readOutlines(unit, options, diagnostics);
#else
    failForLackOfLibclang();
#endif
}

// The units of one version, with their names resolved as a linker would.
class Version {
public:
    struct Definition {
        std::size_t unit = 0;
        Outline outline;
        std::string label;
    };

    void read(const std::vector<fs::path>& units, const ReadOptions& options, lang::Diagnostics& diagnostics) {
        units_ = units;
        for (std::size_t unit = 0; unit < units.size(); ++unit) {
            for (Outline& outline : outlinesOf(units[unit], options, diagnostics)) {
                byName_[outline.name].push_back(definitions_.size());
                definitions_.push_back({unit, std::move(outline)});
            }
        }
        label();
        for (Definition& definition : definitions_) {
            if (definition.outline.isFunction) {
                relabelCalls(definition.outline.tree, definition.unit);
                functions_.push_back(functionOf(definition));
            }
        }
    }

    [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }

    [[nodiscard]] const Definition* find(const std::string& label) const {
        const auto found = byLabel_.find(label);
        return found == byLabel_.end() ? nullptr : found->second;
    }

    [[nodiscard]] Call callOf(const std::string& label) const {
        const Definition& definition = *find(label);
        Call call{.unit = units_[definition.unit],
                  .function = definition.outline.name,
                  .result = definition.outline.tree.type};
        std::set<const Definition*> reached{&definition};
        std::set<fs::path> others;
        for (std::vector pending{&definition}; !pending.empty();) {
            const Definition* caller = pending.back();
            pending.pop_back();
            others.insert(units_[caller->unit]);
            for (const std::string& name : caller->outline.functions) {
                for (const Definition* callee : meaningsOf(name, caller->unit)) {
                    if (reached.insert(callee).second) {
                        pending.push_back(callee);
                    }
                }
            }
        }
        others.erase(call.unit);
        call.otherUnits.assign(others.begin(), others.end());
        return call;
    }

private:
    // The unit's own function or static variable, or else those of that name that any unit exports.
    [[nodiscard]] std::vector<const Definition*> meaningsOf(const std::string& name, std::size_t unit) const {
        std::vector<const Definition*> own;
        std::vector<const Definition*> external;
        for (const std::size_t index : byName_.contains(name) ? byName_.at(name) : std::vector<std::size_t>{}) {
            const Definition& definition = definitions_[index];
            if (definition.unit == unit && (definition.outline.isFunction || !definition.outline.isExternal)) {
                own.push_back(&definition);
            } else if (definition.outline.isExternal) {
                external.push_back(&definition);
            }
        }
        return own.empty() ? external : own;
    }

    void label() {
        std::set<std::string> undefined;
        for (const Definition& definition : definitions_) {
            std::ranges::copy_if(definition.outline.functions, std::inserter(undefined, undefined.end()),
                                 [&](const std::string& name) { return meaningsOf(name, definition.unit).empty(); });
        }
        for (Definition& definition : definitions_) {
            const std::string& name = definition.outline.name;
            if (!definition.outline.isFunction) {
                continue;
            }
            const bool isUnique = byName_.at(name).size() == 1 && !undefined.contains(name);
            definition.label = isUnique ? name : units_[definition.unit].stem().string() + ":" + name;
            // Units in different folders may have one name.
            while (!byLabel_.emplace(definition.label, &definition).second) {
                definition.label += '\'';
            }
        }
    }

    [[nodiscard]] std::string labelOf(const std::string& name, std::size_t unit) const {
        const std::vector meanings = meaningsOf(name, unit);
        return meanings.size() == 1 && meanings.front()->outline.isFunction ? meanings.front()->label : name;
    }

    void relabelCalls(Tree& tree, std::size_t unit) const {
        if (tree.kind == "call") {
            tree.text = labelOf(tree.text, unit);
        }
        for (Tree& part : tree.parts) {
            relabelCalls(part, unit);
        }
    }

    // Its code includes the variables that it mentions, and those that their initial values mention.
    [[nodiscard]] Function functionOf(const Definition& definition) const {
        const Outline& outline = definition.outline;
        Function function{.label = definition.label,
                          .module = units_[definition.unit].stem(),
                          .name = outline.name,
                          .arity = outline.arity,
                          .place = outline.place,
                          .isExported = outline.isExternal,
                          .metrics = outline.metrics};
        std::vector parts{&definition};
        std::set<const Definition*> seen;
        for (std::size_t next = 0; next < parts.size(); ++next) {
            const Definition& part = *parts[next];
            function.code += part.outline.code;
            function.mayCallAnything = function.mayCallAnything || part.outline.mayCallAnything;
            for (const std::string& name : part.outline.functions) {
                function.callees.push_back(labelOf(name, part.unit));
                function.mayCallAnything = function.mayCallAnything || meaningsOf(name, part.unit).size() > 1;
            }
            for (const std::string& name : part.outline.variables) {
                std::ranges::copy_if(meaningsOf(name, part.unit), std::back_inserter(parts),
                                     [&](const Definition* variable) { return seen.insert(variable).second; });
            }
        }
        return function;
    }

    std::vector<fs::path> units_;
    std::vector<Definition> definitions_;
    std::map<std::string, std::vector<std::size_t>> byName_;
    std::map<std::string, const Definition*> byLabel_;
    std::vector<Function> functions_;
};

class CVersions final : public Versions {
public:
    CVersions(VersionSources sources, lang::Diagnostics& diagnostics) : options_(std::move(sources.options)) {
        for (const Age age : bothAges) {
            versions_[age].read(sources.units[age], options_, diagnostics);
        }
    }

    [[nodiscard]] std::string_view language() const override { return "c"; }

    [[nodiscard]] const std::vector<Function>& functions(Age age) const override { return versions_[age].functions(); }

    const Tree* definition(Age age, const std::string& label) override {
        const Version::Definition* found = versions_[age].find(label);
        return found == nullptr ? nullptr : &found->outline.tree;
    }

    Trial replay(const Counterparts& pair, const std::vector<Tree>& arguments, process::Seconds limit) override {
        OldAndNew<Call> calls;
        for (const Age age : bothAges) {
            calls[age] = versions_[age].callOf(pair.functions[age]->label);
            for (std::size_t index = 0; index < arguments.size(); ++index) {
                calls[age].arguments.push_back(arguments[age == Age::Old ? index : pair.order[index]].text);
            }
        }
        return c::replay(calls, options_, limit);
    }

    std::optional<Trial> test(const Counterparts& /*pair*/, const TestPlan& /*plan*/) override { return std::nullopt; }

private:
    ReadOptions options_;
    OldAndNew<Version> versions_;
};

} // namespace

std::unique_ptr<Versions> readVersions(VersionSources sources, lang::Diagnostics& diagnostics) {
    auto versions = std::make_unique<CVersions>(std::move(sources), diagnostics);
    return lang::hasErrors(diagnostics) ? nullptr : std::move(versions);
}

} // namespace zrule::languages::c
