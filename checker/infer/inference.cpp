#include "checker/infer/inference.hpp"

#include "checker/codes.hpp"

#include <fmt/core.h>

namespace zrule::checker {

// Each suggestion looks through every name in scope, so a file full of errors gets only some.
constexpr std::size_t maxSuggestions = 100;

Inference::Inference(const Context& context)
    : document_(context.document), names_(context.document.names), sources_(context.sources), options_(context.options),
      types_(context.types), environment_(context.environment), globals_(context.globals), unifier_(context.types),
      suggestionsLeft_(maxSuggestions) {}

void Inference::solve(const lang::Paragraph& paragraph, lang::Diagnostics& diagnostics,
                      const std::function<void()>& check, const TypeTerm* fallback) {
    paragraph_ = &paragraph;
    diagnostics_ = &diagnostics;
    implicitNames_ = nullptr;
    scratch_.release();
    unifier_.beginParagraph();

    std::vector<Component> formals;
    for (const lang::Term* formal : paragraph.formals) {
        if (std::ranges::find(formals, formal->name, &Component::name) != formals.end()) {
            error(codes::redeclared, formal->span,
                  fmt::format("`{}` is a generic parameter already", spell(formal->name)));
        }
        formals.push_back(
            {formal->name, types_.power(types_.parameter(static_cast<std::uint32_t>(formals.size()))), formal->span});
        noteVariable(*formal, originOf(formal->span, formal->name), formals.back().type, true);
    }
    const std::size_t firstMention = log_ != nullptr ? log_->mentions.size() : 0;
    const std::size_t firstLocal = log_ != nullptr ? log_->locals.size() : 0;
    const Environment::Scope scope(environment_, {formals});

    // Real paragraphs settle in two or three passes; the cap keeps a contrived one from taking quadratic time.
    constexpr int maxPasses = 50;
    const std::size_t earlierDiagnostics = diagnostics.size();
    mayPostpone_ = !isSpivey();
    for (int pass = 1;; ++pass) {
        const std::size_t solved = unifier_.solvedCount();
        postponed_ = false;
        annotations_ = Annotations();
        schemas_.clear();
        reportedMissing_.clear();
        check();
        if (!postponed_) {
            break;
        }
        mayPostpone_ = unifier_.solvedCount() > solved && pass < maxPasses;
        diagnostics.resize(earlierDiagnostics);
        unifier_.beginFurtherPass();
    }
    if (fallback == nullptr && !unifier_.metError()) {
        reportUndetermined();
    }
    unifier_.solveRemainingAs(fallback == nullptr ? types_.error() : fallback);
    if (log_ != nullptr) {
        settleNotedTypes(firstMention, firstLocal);
    }
}

bool Inference::postpones(const TypeTerm* type) {
    const bool postpone = mayPostpone_ && type->form == TypeForm::Unknown;
    postponed_ = postponed_ || postpone;
    return postpone;
}

} // namespace zrule::checker
