const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const documentSelector = ["zrule", "latex", "markdown"].map((language) => ({ language }));
  client = new LanguageClient("zrule", { command: "zrule", args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
