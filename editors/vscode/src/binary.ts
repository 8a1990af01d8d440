// Opens LLVM bitcode, SPIR-V binaries and MLIR bytecode as read-only text, through `ir-lsp disassemble`.
import { execFile } from "node:child_process";
import { open } from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { plain } from "./editor";
import { BINARY_SCHEME, messageOf, type Server } from "./server";
import { resolvePath, SECTION } from "./settings";
import { requireTrust } from "./trust";

/** By a file's first four bytes. The extension of the text gives it its language. */
const EXTENSIONS: Record<string, string | undefined> = {
  "4243c0de": ".ll",
  dec0170b: ".ll",
  "03022307": ".spvasm",
  "07230203": ".spvasm",
  "4d4cef52": ".mlir",
};
/** Node.js has no longer strings. */
const MOST_BYTES = 500 * 1024 * 1024;

async function textExtension(file: vscode.Uri): Promise<string | undefined> {
  const handle = await open(file.fsPath);
  const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close());
  return EXTENSIONS[buffer.toString("hex")];
}

function fileOf(text: vscode.Uri): vscode.Uri {
  return text.with({ scheme: "file", path: text.path.slice(0, -path.extname(text.path).length) });
}

/** Merely opening a file must not run a program that its folder names, so the workspace's value does not count. */
function toolchainOptions(): string[] {
  const folder = vscode.workspace.getConfiguration(SECTION).inspect<string>("toolchain")?.globalValue;
  return folder ? ["--toolchain", resolvePath(folder)] : [];
}

/** VS Code lets only a custom editor take a file over. This one hands it straight on to a text editor. */
export class BinaryFiles implements vscode.CustomReadonlyEditorProvider, vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  /** By the URI of the text. */
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly registrations: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.registrations = vscode.Disposable.from(
      vscode.window.registerCustomEditorProvider("ir-lsp.binary", this),
      vscode.workspace.registerTextDocumentContentProvider(BINARY_SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        this.watchers.get(uri.toString())?.dispose();
        this.watchers.delete(uri.toString());
      }),
    );
  }

  dispose(): void {
    vscode.Disposable.from(this.registrations, this.changed, ...this.watchers.values()).dispose();
  }

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  resolveCustomEditor({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): void {
    // The panel cannot be closed while VS Code is waiting for this method.
    this.replace(uri, panel).catch((error: unknown) => {
      panel.dispose();
      void vscode.window.showErrorMessage(plain(messageOf(error)));
    });
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const file = fileOf(uri);
    this.watch(file, uri);
    const command = ["disassemble", ...toolchainOptions(), "--", file.fsPath];
    requireTrust(`read ${path.basename(file.fsPath)}`);
    try {
      return (await promisify(execFile)(this.server.program(), command, { cwd: os.homedir(), maxBuffer: MOST_BYTES }))
        .stdout;
    } catch (error) {
      const cause = (error as { stderr?: string }).stderr?.trim();
      throw cause ? new Error(cause.replace(/^ir-lsp: /, "")) : error;
    }
  }

  private async replace(file: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
    // `.bc` is also the extension of a calculator's scripts.
    const extension = await textExtension(file);
    const text = extension ? file.with({ scheme: BINARY_SCHEME, path: file.path + extension }) : file;
    const document = await vscode.workspace.openTextDocument(text);
    await vscode.window.showTextDocument(document, { viewColumn: panel.viewColumn, preview: false });
    panel.dispose();
  }

  /** The text follows the file, as when it is compiled again. */
  private watch(file: vscode.Uri, text: vscode.Uri): void {
    if (this.watchers.has(text.toString())) return;
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.joinPath(file, ".."), "*"),
    );
    const notice = (changed: vscode.Uri): void => {
      if (changed.fsPath === file.fsPath) this.changed.fire(text);
    };
    watcher.onDidChange(notice);
    watcher.onDidCreate(notice);
    this.watchers.set(text.toString(), watcher);
  }
}
