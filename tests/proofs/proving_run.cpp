#include "tests/proofs/proving_run.hpp"

namespace zrule::tests {

const std::string shop = R"([ITEM]
REPLY ::= sold | out
schema Shop
  stock : ITEM -+> nat
end
schema Sell
  Delta Shop
  i? : ITEM; r! : REPLY
where
  i? in dom stock
  stock(i?) > 0
  stock' = stock (+) {i? |-> stock(i?) - 1}
  r! = sold
end
schema SoldOut
  Xi Shop
  i? : ITEM; r! : REPLY
where
  i? in dom stock => stock(i?) <= 1
  r! = out
end
schema Peek
  Xi Shop
  i? : ITEM; n! : int
where
  n! = stock(i?)
end
Buy == Sell or
  SoldOut or
  [SoldOut | i? in dom stock and stock(i?) < 0]
)";

nlohmann::json obligationIn(const Run& run, const std::string& id) {
    return withId(run.json().at("obligations"), id);
}

std::map<std::string, std::string> verdictsOf(const Run& run) {
    const nlohmann::json document = run.json();
    std::map<std::string, std::string> verdicts;
    for (const nlohmann::json& obligation : document.at("obligations")) {
        verdicts[obligation["id"]] = obligation["verdict"];
    }
    return verdicts;
}

std::vector<std::string> diagnosticsIn(const Run& run) {
    const nlohmann::json document = run.json();
    std::vector<std::string> found;
    for (const nlohmann::json& entry : document.at("diagnostics")) {
        found.push_back(entry["code"].get<std::string>() + ":" + entry["line"].dump());
    }
    return found;
}

} // namespace zrule::tests
