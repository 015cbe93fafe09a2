"""One module a topic, each with a function run(setting) that gives its targets."""
