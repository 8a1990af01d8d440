// Makes the setting trace.server enough to log the protocol.
import * as vscode from "vscode";
import { setting } from "./settings";

/**
 * The client heeds that setting only if its channel's level is Trace, and an extension cannot set a level.
 * This view of `log` claims that level while the setting is on, and writes at one that shows.
 */
export function traceChannel(log: vscode.LogOutputChannel): vscode.LogOutputChannel {
  const level = (): vscode.LogLevel =>
    setting<string>("trace.server", "off") === "off" ? log.logLevel : vscode.LogLevel.Trace;
  return {
    ...log,
    logLevel: level(),
    onDidChangeLogLevel(listener) {
      const tell = (): void => {
        listener(level());
      };
      return vscode.Disposable.from(log.onDidChangeLogLevel(tell), vscode.workspace.onDidChangeConfiguration(tell));
    },
    trace(message) {
      log.info(message);
    },
  };
}
