#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"
#include "spec-lang/tree/document.hpp"

#include <memory>

namespace zrule::lang {

struct ReadOptions {
    Dialect latexDialect = Dialect::Spivey;
    bool followIncludes = false; // \input and \include
    bool followParents = true;
    std::vector<std::string> includePaths;
    const Source* prelude = nullptr; // in place of the toolkit
    UnsavedTexts unsaved;            // for parents and included files
};

// By the file's extension: `.zr` is text, `.md` and `.markdown` are Markdown, and all else is LaTeX.
Markup markupOf(const Source& source);

// Reads sources into one document, with the parent sections and the files that they name.
class Reader {
public:
    // Begins with the toolkit.
    Reader(SourceSet& sources, Document& document, ReadOptions options, Diagnostics& diagnostics);
    ~Reader();
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    // Does nothing if the file has been read already, as a parent or by \input.
    void read(const Source& source);

    // A term that sees the operators of all sections. Null if it reports an error.
    const Term* readTerm(const Source& source, Notation notation, Diagnostics& diagnostics);

    // Whose rules such a term follows.
    [[nodiscard]] Dialect termDialect(Notation notation) const;

    // A file named by \input or \include may well be one of LaTeX's own, so these matter only if there are errors.
    [[nodiscard]] const Diagnostics& missingIncludes() const;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

} // namespace zrule::lang
