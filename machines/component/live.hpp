#pragma once

#include "conformance/protocol/connector.hpp"
#include "machines/component/component.hpp"

namespace zrule::machines {

struct LiveOptions {
    std::string resetLine = "reset";
    bool restarts = false; // a fresh instance takes the place of the reset line
    process::Seconds timeout{10};
};

// The output that a line stands for: UTF-8 on one line, as it is in a machine's file.
std::string asSymbol(std::string line);

// A program that takes an input on each line and answers it with a line. The reset line gets no answer. If it hangs,
// dies or speaks unasked, a lang::Failure names the word. A wait may throw conformance::Interruption.
class LiveComponent final : public Component {
public:
    // Starts it at once, so that a bad command is known before any work is done.
    LiveComponent(conformance::Connector connect, Alphabet inputs, LiveOptions options);
    ~LiveComponent() override;
    LiveComponent(const LiveComponent&) = delete;
    LiveComponent& operator=(const LiveComponent&) = delete;

    void reset() override;
    Output step(Input input) override;
    void requireQuiet() override;

private:
    void requireQuietFor(process::Seconds time);
    [[noreturn]] void fail(const std::string& deed, std::string help);

    conformance::Connector connect_;
    LiveOptions options_;
    std::unique_ptr<process::LineChannel> channel_;
    Word word_; // since the last reset
    Answer answer_;
    Word previousWord_;
};

} // namespace zrule::machines
