#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

#include <span>
#include <stdexcept>
#include <string>

namespace zrule::tests::fuzz {

// Gives any bytes to some readers. It returns if they take or refuse them as they should, and otherwise throws.
struct Target {
    std::string_view name;
    void (*feed)(const std::string& bytes);
};

std::span<const Target> targets();

// Throws std::invalid_argument if there is none.
const Target& targetNamed(std::string_view name);

void feedLatex(const std::string& bytes);
void feedText(const std::string& bytes);
void feedMarkdown(const std::string& bytes);
void feedSnapshot(const std::string& bytes);
void feedMachine(const std::string& bytes);
void feedJsonLines(const std::string& bytes);
void feedLsp(const std::string& bytes);
void feedSettings(const std::string& bytes);

// Throws if the promise is broken.
void require(bool holds, std::string_view promise);

// Writes it in each of its formats. Throws if it blames zrule.
void show(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources);
void show(const lang::Diagnostics& diagnostics, const lang::SourceSet& sources);

// A refusal with a diagnostic is the only way in which a reader may fail.
template <typename Read>
void mayRefuse(const lang::SourceSet& sources, Read read) {
    try {
        read();
    } catch (const lang::Failure& failure) {
        show(failure.diagnostic(), sources);
    }
}

} // namespace zrule::tests::fuzz
