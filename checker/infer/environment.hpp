#pragma once

#include "checker/infer/type_term.hpp"
#include "spec-lang/tree/document.hpp"

#include <deque>
#include <functional>
#include <optional>
#include <vector>

namespace zrule::checker {

// The names in scope. Each name points at its innermost meaning, so a lookup takes constant time.
class Environment {
public:
    explicit Environment(const lang::Document& document) : document_(document) {}

    // Makes the globals of a section and its ancestors visible; with no section, those of all. Of the toolkit's names,
    // only those that `keeps` accepts are visible.
    void enterSection(std::optional<std::uint32_t> section, const std::function<bool(const Global&)>& keeps);

    [[nodiscard]] Global* findGlobal(lang::Name name) const;

    // Whatever is visible or hides it; null before the toolkit has defined it.
    [[nodiscard]] const Global* findInToolkit(lang::Name name) const;

    Global& define(Global global);

    // Pairs of visible globals of different sections that have one name.
    [[nodiscard]] std::vector<std::pair<const Global*, const Global*>> findClashes() const;

    // Valid until the next scope begins.
    [[nodiscard]] const Component* findLocal(lang::Name name) const {
        const std::uint32_t position = innermost_.at(name);
        return position == 0 ? nullptr : &locals_[position - 1].component;
    }

    // The innermost first.
    [[nodiscard]] std::vector<lang::Name> namesInScope() const;

    // Whether a fault may hide a name that would be in scope.
    [[nodiscard]] bool isPartial() const { return partialScopes_ > 0 || sectionIsIncomplete_; }

    // Keeps some variables in scope for as long as it lives.
    class Scope {
    public:
        Scope(Environment& environment, const Signature& signature);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Environment& environment_;
        std::size_t outerCount_;
        bool isPartial_;
    };

private:
    struct Local {
        Component component;
        std::uint32_t hidden; // what innermost_ held before
    };

    [[nodiscard]] bool isVisible(const Global& global) const;

    const lang::Document& document_;
    std::deque<Global> globals_;
    lang::NameMap<Global*> latest_;
    std::vector<lang::Name> definedTwice_;
    std::vector<bool> visibleSections_;
    std::vector<bool> withheld_; // by serial, for the toolkit's globals
    bool sectionIsIncomplete_ = false;
    std::vector<Local> locals_;
    lang::NameMap<std::uint32_t> innermost_; // 1 more than the position in locals_
    std::size_t partialScopes_ = 0;
};

} // namespace zrule::checker
