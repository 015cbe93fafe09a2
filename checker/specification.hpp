#pragma once

#include "checker/check_options.hpp"
#include "checker/core/builder.hpp"
#include "checker/index/mention.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

#include <memory>
#include <string>
#include <vector>

namespace zrule::checker {

// A checked specification: the typed core of some files, which is all that later stages see of them.
class Specification {
public:
    // Reads and checks the sources as one specification. Parent sections and included files are added to `sources`,
    // which must outlive the result. The core is complete only if no error was reported.
    Specification(lang::SourceSet& sources, const std::vector<const lang::Source*>& files, const CheckOptions& options,
                  lang::Diagnostics& diagnostics);
    ~Specification();
    Specification(const Specification&) = delete;
    Specification& operator=(const Specification&) = delete;

    [[nodiscard]] const Definitions& definitions() const;
    [[nodiscard]] const lang::SourceSet& sources() const;
    Builder& builder();

    // The notation of the first file, or text if there is none. Terms are read and printed in it.
    [[nodiscard]] lang::Notation notation() const;

    // By its name, with or without markup; null if there is none.
    [[nodiscard]] const Schema* findSchema(std::string_view name) const;

    // Checks one predicate or expression as if it followed the files, with `scope` as further variables. `label`
    // stands for the file in diagnostics. Gives null if it reports an error.
    const Term* readTerm(std::string label, std::string text, Variables scope, lang::Diagnostics& diagnostics);

    // The same for an expression that must have a type, which also settles generic parameters, as in `\emptyset`.
    const Term* readValue(std::string label, std::string text, const Type* wanted, Variables scope,
                          lang::Diagnostics& diagnostics);

    // The same for a predicate, so that a schema is read as one.
    const Term* readPredicate(std::string label, std::string text, Variables scope, lang::Diagnostics& diagnostics);

    // The global names with their types, in the format of `fuzz -t`. Needs CheckOptions::listTypes.
    [[nodiscard]] const std::string& typeListing() const;

    // Each place where a name is written. Needs CheckOptions::listMentions.
    [[nodiscard]] const std::vector<Mention>& mentions() const;

    // Whether the files follow the grammar, whatever their types.
    [[nodiscard]] bool isWellFormed() const;

    // The syntax that was read, for tools that work on the text.
    [[nodiscard]] const lang::Document& document() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace zrule::checker
