#include "tests/fuzz/subject.hpp"

namespace zrule::tests::fuzz {
namespace {

constexpr const char* subjectText = R"(
\begin{zed} [A, B] \also T ::= leaf | node \ldata T \cross T \rdata | list \ldata \seq A \rdata \end{zed}
\begin{axdef} limit : \nat \end{axdef}
\begin{schema}{Row} id : \num; tags : \bag A \end{schema}
\begin{schema}{State}
  count : \num; names : \power A; table : A \pfun \seq B; links : \nat \rel T \\
  rows : T \pfun Row; sets : \power (\power \num)
\end{schema}
\begin{schema}{Step} \Delta State; name? : A; tree? : T; size! : \num \where
  count' = count + 1 \\ names' = names \cup \{name?\} \\ size! = \# names \\
  table' = table \\ links' = links \\ rows' = rows \\ sets' = sets
\end{schema}
)";

} // namespace

Subject::Subject()
    : specification(sources, {&sources.add("subject.tex", subjectText)}, {}, diagnostics),
      operation(checker::findOperation(specification, "Step")) {}

Subject& subject() {
    static Subject only;
    return only;
}

} // namespace zrule::tests::fuzz
