// Makes any adapter a process for `zrule conform`: a request and a reply on each line.

#include <nlohmann/json.hpp>

#include <iostream>

nlohmann::json zruleAdapter(const nlohmann::json& request);

int main() {
    try {
        for (std::string line; std::getline(std::cin, line);) {
            std::cout << zruleAdapter(nlohmann::json::parse(line)) << '\n' << std::flush;
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
