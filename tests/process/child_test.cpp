#include "process/child.hpp"
#include "process/command_words.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <system_error>

namespace zrule::process {
namespace {

using Status = Reception::Status;
using Words = std::vector<std::string>;

constexpr Seconds patience{60};

std::unique_ptr<LineChannel> shell(const std::string& script, const ChildOptions& options = {}) {
    return startChild({"sh", "-c", script}, options);
}

TEST_CASE("a command is split as a shell would, and nothing is expanded") {
    CHECK(splitCommand("  a\tb  ") == Words{"a", "b"});
    CHECK(splitCommand(R"('a \ b' "c \" \d" e\ f '' g'h'"i")") == Words{R"(a \ b)", R"(c " \d)", "e f", "", "ghi"});
    CHECK(splitCommand("$HOME * ; |") == Words{"$HOME", "*", ";", "|"});
    CHECK_THROWS_WITH(splitCommand("a 'b"), "the quote at character 3 is not closed");
    CHECK_THROWS_WITH(splitCommand(" "), "the command is empty");
}

TEST_CASE("a line far longer than a pipe goes there and back") {
    const auto child = startChild({"cat"});
    const std::string line(1'000'000, 'x');
    child->send(line);
    child->send("next\r");
    CHECK((child->receive(patience).text == line));
    CHECK(child->receive(patience).text == "next");
    CHECK(child->receive(Seconds::zero()).status == Status::TimedOut);
}

TEST_CASE("a program that cannot start is an error") {
    CHECK_THROWS_AS(startChild({"./no such program"}), std::system_error);
}

TEST_CASE("an end is told after the last words, with its cause") {
    const auto child = shell("echo last; echo oops >&2; exit 3");
    CHECK(child->receive(patience).text == "last");
    CHECK(child->receive(patience).text == "exited with status 3");
    CHECK(child->remarks() == "oops\n");
    child->send("to nobody");
    CHECK(child->receive(patience).status == Status::Closed);
    CHECK(shell("kill -KILL $$")->receive(patience).text.starts_with("was ended by signal 9"));
}

TEST_CASE("a flood on either stream is cut off") {
    const ChildOptions small{.maxLineBytes = 1000, .maxErrorBytes = 1000};
    CHECK(shell("yes | tr -d '\\n'", small)->receive(patience).text == "wrote a line of more than 1000 bytes");
    CHECK(shell("yes >&2", small)->receive(patience).text == "wrote more than 1000 bytes to stderr");
}

TEST_CASE("no descendant outlives the channel, even one in a session of its own") {
    auto child = shell("sleep 600 & echo $!; setsid sh -c 'echo $$; exec sleep 600' & wait");
    const pid_t plain = std::stoi(child->receive(patience).text);
    const pid_t detached = std::stoi(child->receive(patience).text);
    REQUIRE(::kill(detached, 0) == 0);
    child.reset();
    CHECK(::kill(plain, 0) != 0);
    CHECK(::kill(detached, 0) != 0);
}

} // namespace
} // namespace zrule::process
