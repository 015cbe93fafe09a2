#include "cli/page/verdicts.hpp"

#include "cli/page/graph.hpp"
#include "cli/page/scene_table.hpp"
#include "cli/report/counted.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zrule::cli::page {
namespace {

using proofs::Verdict;

std::string idOf(const Finding& finding, const std::vector<Finding>& all) {
    return fmt::format("obligation-{}", &finding - all.data() + 1);
}

// As in the text of `prove`, a verdict that is no proof and does not fail the run stands in brackets.
Html badgeOf(const Finding& finding, const std::string& prefix = {}) {
    const std::string words = prefix + std::string(nameOf(finding.verdict));
    if (finding.verdict == Verdict::Proved) {
        return badge(Standing::Holds, words);
    }
    const Standing standing = finding.verdict == Verdict::Refuted ? Standing::Fails : Standing::Undecided;
    return finding.failsRun() ? badge(standing, words)
                              : styled("span", "tolerated", badge(standing, "(" + words + ")"));
}

// A record is worded for the terminal, if there is one.
std::string withoutColours(std::string text) {
    for (std::size_t start = 0; (start = text.find("\x1b[", start)) != std::string::npos;) {
        const std::size_t end = text.find_first_not_of("0123456789;", start + 2);
        if (end != std::string::npos && text[end] == 'm') {
            text.erase(start, end + 1 - start);
        } else {
            ++start;
        }
    }
    return text;
}

class VerdictWriter {
public:
    VerdictWriter(const std::vector<Finding>& findings, const Records& records, const Places& places)
        : findings_(findings), records_(records), places_(places) {}

    [[nodiscard]] Html operationTable() const {
        std::vector<const proofs::Obligation*> operations;
        std::map<std::pair<std::string, proofs::Obligation::Kind>, const Finding*> cells;
        for (const Finding& finding : findings_) {
            const proofs::Obligation* obligation = finding.obligation;
            if (isInTable(finding)) {
                if (operations.empty() || operations.back()->span != obligation->span) {
                    operations.push_back(obligation);
                }
                cells[{Places::idOf(*places_.paragraphAt(obligation->span)), obligation->kind}] = &finding;
            }
        }
        Html headings = element("td", {});
        for (const proofs::Obligation::Kind kind : operationKinds) {
            headings += element("th", nameOf(kind));
        }
        Html rows;
        for (const proofs::Obligation* operation : operations) {
            Html row = element("th", {{"scope", "row"}}, places_.linkTo(operation->span, operation->subject));
            for (const proofs::Obligation::Kind kind : operationKinds) {
                const auto found = cells.find({Places::idOf(*places_.paragraphAt(operation->span)), kind});
                row += found == cells.end()
                           ? element("td", {})
                           : element("td", {{"data-kind", std::string(nameOf(kind))}}, mention(*found->second));
            }
            rows += element("tr", row);
        }
        const Html table =
            styled("table", "verdicts", element("thead", element("tr", headings)) + element("tbody", rows));
        return rows.empty() ? Html() : styled("div", "wide", table);
    }

    [[nodiscard]] Html otherList() const {
        Html items;
        for (const Finding& finding : findings_) {
            if (!isInTable(finding)) {
                items += element("li", mention(finding) + " " +
                                           places_.linkTo(finding.obligation->span, finding.obligation->id()));
            }
        }
        return items.empty() ? items : styled("ul", "others", items);
    }

    // Those that fail the run come first, and open.
    [[nodiscard]] Html cards() const {
        Html failing;
        Html tolerated;
        for (const Finding& finding : findings_) {
            if (finding.verdict != Verdict::Proved) {
                (finding.failsRun() ? failing : tolerated) += cardOf(finding);
            }
        }
        return failing + tolerated;
    }

private:
    [[nodiscard]] bool isInTable(const Finding& finding) const {
        const proofs::Obligation& obligation = *finding.obligation;
        return obligation.operation && std::ranges::count(operationKinds, obligation.kind) > 0 &&
               places_.paragraphAt(obligation.span) != nullptr;
    }

    // A proof has no card, so its badge is the target of links.
    [[nodiscard]] Html mention(const Finding& finding) const {
        const std::string id = idOf(finding, findings_);
        return finding.verdict == Verdict::Proved ? element("span", {{"id", id}}, badgeOf(finding))
                                                  : link(id, badgeOf(finding));
    }

    [[nodiscard]] Html cardOf(const Finding& finding) const {
        const proofs::Obligation& obligation = *finding.obligation;
        Html body;
        if (finding.verdict != Verdict::Refuted) {
            body += element("p", "This is not proved, and may be false.");
        }
        if (!finding.failsRun()) {
            body += styled("p", "note",
                           obligation.failsRun ? "This verdict is allowed, so it does not fail the run."
                                               : "This is not required, so it does not fail the run.");
        }
        if (const Record& record = records_.at(&obligation); record.contains("scene")) {
            const Scene scene = sceneIn(record.at("scene"));
            body += styled("div", "scene", graphsOf(scene) + tableOf(scene));
        }
        if (!finding.details.empty()) {
            body += places_.listing(withoutColours(finding.details));
        }
        if (places_.paragraphAt(obligation.span) != nullptr) {
            body += styled("p", "note", places_.linkTo(obligation.span, "Its paragraph in the specification"));
        }
        return foldable("card", badgeOf(finding) + " " + element("b", obligation.id()) + ": " + finding.summary,
                        element("div", {{"id", idOf(finding, findings_)}}, body), finding.failsRun());
    }

    const std::vector<Finding>& findings_;
    const Records& records_;
    const Places& places_;
};

std::string tallyOf(const std::vector<Finding>& findings) {
    std::vector<std::string> counts;
    for (const Verdict verdict : {Verdict::Proved, Verdict::Refuted, Verdict::Bounded, Verdict::Unknown}) {
        const auto count = std::ranges::count(findings, verdict, &Finding::verdict);
        if (count > 0) {
            counts.push_back(fmt::format("{} {}", count, nameOf(verdict)));
        }
    }
    const auto failing = std::ranges::count_if(findings, &Finding::failsRun);
    const bool isAllProved = std::ranges::count(findings, Verdict::Proved, &Finding::verdict) == std::ssize(findings);
    const std::string effect = failing == 0 ? "none fails" : counted(failing, "fails", "fail");
    return fmt::format("{}{}", fmt::join(counts, ", "), isAllProved ? "" : "; " + effect + " the run");
}

} // namespace

Section verdictSection(const std::vector<Finding>& findings, const Records& records, const Places& places) {
    const VerdictWriter writer(findings, records, places);
    const Exit exit = exitOf(findings);
    const auto isOpen = [](const Finding& each) {
        return each.verdict == Verdict::Bounded || each.verdict == Verdict::Unknown;
    };
    const Html key = styled("p", "note",
                            "Only “proved” holds for all sizes: “bounded” and “unknown” claims may be false. "
                            "A verdict in brackets does not fail the run.");
    return {.summary = tallyOf(findings),
            .standing = exit == Exit::SubjectAtFault            ? Standing::Fails
                        : std::ranges::any_of(findings, isOpen) ? Standing::Undecided
                                                                : Standing::Holds,
            .exit = exit,
            .body = writer.operationTable() + writer.otherList() + key + writer.cards()};
}

Remarks verdictRemarks(const std::vector<Finding>& findings, const Places& places) {
    Remarks remarks;
    for (const Finding& finding : findings) {
        if (const lang::Paragraph* paragraph = places.paragraphAt(finding.obligation->span)) {
            const std::string kind(nameOf(finding.obligation->kind));
            remarks[paragraph] += link(idOf(finding, findings), badgeOf(finding, kind + ": ")) + " ";
        }
    }
    return remarks;
}

} // namespace zrule::cli::page
