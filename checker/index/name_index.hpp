#pragma once

#include "checker/check_options.hpp"
#include "checker/index/mention.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"
#include "spec-lang/tree/document.hpp"

#include <memory>

namespace zrule::checker {

struct VisibleName {
    enum class Kind : std::uint8_t { Variable, Constant, Set, Schema };

    lang::Identifier name;
    Kind kind = Kind::Variable;
    std::string type;
};

// What an editor needs to know of some files, which may be half written.
class NameIndex {
public:
    // Throws lang::Failure as a Specification does.
    NameIndex(lang::SourceSet& sources, const std::vector<const lang::Source*>& files, CheckOptions options);
    ~NameIndex();
    NameIndex(const NameIndex&) = delete;
    NameIndex& operator=(const NameIndex&) = delete;

    [[nodiscard]] const lang::Diagnostics& diagnostics() const;
    [[nodiscard]] const lang::Document& document() const;

    // In the order of their spans, outside the toolkit.
    [[nodiscard]] const std::vector<Mention>& mentions() const;

    // The one whose word, or a stroke after it, is at or just before the position. Null if there is none.
    [[nodiscard]] const Mention* mentionAt(std::uint32_t position) const;

    // Its name and type. A schema has a line for each component, with all that it includes written out.
    [[nodiscard]] std::string describe(const Mention& mention) const;

    // The variables that the box has declared so far, and the globals before it, nearest first.
    [[nodiscard]] std::vector<VisibleName> namesAt(std::uint32_t position, lang::Notation notation) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace zrule::checker
