#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "checker/analysis/operation.hpp"

namespace zrule::animator {

class JsonDocument;

// Which variables a snapshot holds. Their declarations decide how their values are written as JSON.
struct Layout {
    const checker::Definitions* definitions = nullptr;
    std::vector<const checker::Variable*> state;
    std::vector<const checker::Variable*> inputs;
    const checker::Term* declarations = nullptr; // a predicate with its schemas expanded; if null, types decide
};

// The before-state and the inputs. An outcome's state and outputs can be written with it too.
Layout layoutOf(const checker::Specification& specification, const checker::Operation& operation);

// The text of a snapshot file, known to be JSON. It may be in any encoding that lang::decode knows.
class SnapshotText {
public:
    static constexpr std::size_t maxBytes = std::size_t{2} << 30U;

    // `name` stands for the file in diagnostics. Throws lang::Failure, with the line and column, if it is not JSON.
    SnapshotText(std::string name, std::string bytes);
    ~SnapshotText();
    SnapshotText(const SnapshotText&) = delete;
    SnapshotText& operator=(const SnapshotText&) = delete;

    // The layout that it fits best, for a caller that has no operation: that of an operation with its state and inputs,
    // or else the components of a schema.
    [[nodiscard]] Layout findLayout(checker::Specification& specification) const;

    // Throws lang::Failure, with the JSON path, if the text does not have the layout's shape. Every state variable must
    // be there, and inputs may be missing. The bindings come in the layout's order.
    [[nodiscard]] Snapshot read(const Layout& layout) const;

    // `{"state": ..., "outputs": ...}`: the whole text, or its field with that name. New elements are added to the
    // snapshot's names. Throws lang::Failure unless every variable is there.
    [[nodiscard]] Outcome readOutcome(const Layout& layout, const std::vector<const checker::Variable*>& outputs,
                                      const Snapshot& before, std::string_view field = {}) const;

    // For the fields that are no part of a Snapshot.
    [[nodiscard]] const JsonDocument& document() const { return *document_; }

private:
    std::unique_ptr<JsonDocument> document_;
};

// The value of one variable from JSON, or from a bare word that names an element or a constant. `label` says where the
// text comes from. New elements are added to the snapshot's names. Throws lang::Failure.
Value readValue(const std::string& label, std::string_view text, const checker::Variable* variable,
                const Layout& layout, const Snapshot& snapshot);

// The writers give JSON text on one line. They throw lang::Failure for an infinite set that has no spelling, and for
// two names with one key.

// {"zrule": 1, "given": ..., "constants": ..., "state": ..., "inputs": ...}, without the optional fields that are
// empty.
std::string writeSnapshot(const Snapshot& snapshot, const Layout& layout);

// An object with a field for each binding, such as an outcome's state or outputs. `model` has their given sets.
std::string writeBindings(const Bindings& bindings, const Layout& layout, const Snapshot& model);

// The objects that a snapshot has under `given` and `constants`.
std::string writeGiven(const Snapshot& snapshot);
std::string writeConstants(const Snapshot& snapshot);

// A snapshot as a file holds it: the same JSON, with a line for each component.
std::string writeSnapshotFile(const Snapshot& snapshot, const Layout& layout);

} // namespace zrule::animator
