#pragma once

#include "machines/learn/teacher.hpp"
#include "spec-lang/source/source_set.hpp"

#include <fstream>

namespace zrule::machines {

// A file that gains a line of JSON for each query as it is answered, so that even a run that is killed loses none.
class Journal {
public:
    // Gives the teacher what the file holds, if it exists, and checks some of that against the component. Throws
    // lang::Failure, and then leaves the file as it was.
    Journal(std::string path, lang::SourceSet& sources, Teacher& teacher);

    // The queries that the file held.
    [[nodiscard]] std::size_t recalled() const { return recalled_; }

    // Throws lang::Failure if the line cannot be written.
    void add(Node node);

private:
    void recall(const lang::Source& source);

    std::string path_;
    Teacher& teacher_;
    std::ofstream file_;
    std::size_t recalled_ = 0;
};

// All that the teacher knows, as the text of such a file.
std::string journalOf(const Teacher& teacher);

} // namespace zrule::machines
