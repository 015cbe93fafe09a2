#include "conformance/emit/schemas.hpp"

#include "animator/value/print.hpp"
#include "checker/analysis/global_names.hpp"
#include "checker/analysis/structure.hpp"
#include "checker/print/print.hpp"
#include "conformance/emit/source_text.hpp"

#include <fmt/format.h>

#include <map>

namespace zrule::conformance {
namespace {

using checker::Term;
using proofs::TestClass;

class SchemaWriter {
public:
    SchemaWriter(checker::Specification& specification, const checker::Operation& operation, const proofs::Suite& suite)
        : builder_(specification.builder()), operation_(operation), suite_(suite),
          taken_(checker::globalNamesOf(specification.definitions())) {
        std::vector<const Term*> components;
        for (const checker::Variable* component : operation.schema->components) {
            components.push_back(builder_.reference(component));
        }
        names_[""] =
            latex(builder_.make({.op = checker::Op::SchemaRef, .operands = components, .schema = operation.schema}));
    }

    std::string text() {
        for (const TestClass& testClass : suite_.classes) {
            if (testClass.condition->op == checker::Op::True) {
                names_[testClass.id] = names_[testClass.parent];
            } else if (testClass.status != TestClass::Status::Empty) {
                addClass(testClass);
            }
        }
        for (std::size_t number = 0; number < suite_.cases.size(); ++number) {
            addCase(number);
        }
        return std::move(text_);
    }

private:
    static std::string latex(const Term* term) { return checker::print(term, lang::Notation::Latex); }

    std::string newName(std::string_view kind, std::size_t number) {
        return unusedName(fmt::format("{}{}{}", camelCase(operation_.schema->name.plain()), kind, number), taken_);
    }

    void addSchema(std::string comment, const std::string& name, const std::string& included,
                   const std::string& predicate) {
        std::ranges::replace_if(comment, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
        text_ += fmt::format("% {}\n\\begin{{schema}}{{{}}}\n  {}\n\\where\n  {}\n\\end{{schema}}\n\n", comment, name,
                             included, predicate);
    }

    void addClass(const TestClass& testClass) {
        std::vector<std::string> lines;
        std::ranges::transform(checker::conjuncts(testClass.condition), std::back_inserter(lines), latex);
        names_[testClass.id] = newName("Class", ++classes_);
        addSchema(testClass.id + ": " + testClass.title, names_[testClass.id], names_[testClass.parent],
                  fmt::format("{}", fmt::join(lines, " \\\\\n  ")));
    }

    void addCase(std::size_t number) {
        const auto& [id, test, isNew] = suite_.cases[number];
        const animator::Snapshot& snapshot = test.snapshot;
        const auto show = [&](const animator::Value& value, const checker::Type* type) {
            return animator::print(value, type, *snapshot.elements, {.notation = lang::Notation::Latex});
        };
        std::vector<std::string> declarations;
        std::vector<std::string> facts;
        for (const auto& [set, members] : snapshot.given) {
            for (const animator::Value& member : members.members()) {
                declarations.push_back(show(member, set->type) + " : " + latex(builder_.carrier(set->type)));
            }
            if (members.members().size() > 1) {
                facts.push_back(
                    fmt::format("\\# {} = {}", show(members, builder_.powerType(set->type)), members.members().size()));
            }
        }
        for (const auto& [constant, value] : snapshot.constants) {
            const Term* name =
                builder_.make({.op = checker::Op::Constant, .type = constant->type, .constant = constant});
            facts.push_back(latex(name) + " = " + show(value, constant->type));
        }
        for (const animator::Bindings& bindings :
             {snapshot.state, snapshot.inputs, animator::resultsIn(test.expected, operation_)}) {
            for (const auto& [variable, value] : bindings) {
                facts.push_back(latex(builder_.reference(variable)) + " = " + show(value, variable->type));
            }
        }
        const std::string lead =
            declarations.empty() ? "" : fmt::format("\\exists {} @ \\\\\n  \\t1 ", fmt::join(declarations, "; "));
        addSchema(
            id, newName("Case", number + 1), names_[id],
            fmt::format("{}{}", lead, fmt::join(facts, declarations.empty() ? " \\\\\n  " : " \\land \\\\\n  \\t1 ")));
    }

    checker::Builder& builder_;
    const checker::Operation& operation_;
    const proofs::Suite& suite_;
    std::set<std::string> taken_;
    std::map<std::string, std::string> names_; // of each class's schema, by its id
    std::size_t classes_ = 0;
    std::string text_;
};

} // namespace

std::string emitSchemas(checker::Specification& specification, const checker::Operation& operation,
                        const proofs::Suite& suite) {
    return SchemaWriter(specification, operation, suite).text();
}

} // namespace zrule::conformance
