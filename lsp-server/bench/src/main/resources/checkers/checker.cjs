// Checks the TypeScript project of a tsconfig.json, with some files in other texts, for ScriptChecker. It uses the
// `typescript` that is installed in the working folder.
const { createRequire } = require("node:module");
const path = require("node:path");
const readline = require("node:readline");

/** @typedef {import("typescript").Node} Node */
/** @typedef {import("typescript").Symbol} Named */
/** @typedef {import("typescript").Type} Type */
/** @typedef {import("typescript").SourceFile} SourceFile */
/** @typedef {import("typescript").Program} Program */
/** @typedef {import("typescript").TypeChecker} TypeChecker */
/** @typedef {{written: Record<string, string>, deleted: string[], paths: string[], name: string}} Request */

const root = process.cwd();
/** @type {typeof import("typescript")} */
const ts = createRequire(path.join(root, "index.js"))("typescript");
const UNUSED = new Set([6133, 6138, 6192, 6196, 6198, 6199]);

const config = readConfig(path.resolve(process.argv[2]));
// A parameter that was just added is not used yet.
const options = { ...config.options, noEmit: true, noUnusedParameters: false };
/** @type {Map<string, SourceFile | undefined>} */
const cleanFiles = new Map();
const cleanProgram = createProgram({}, []);
let last = { key: "", program: cleanProgram };

/** @param {string} file */
function readConfig(file) {
  const parsed = ts.getParsedCommandLineOfConfigFile(file, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: (error) => console.error(messageOf(error)),
  });
  if (!parsed || parsed.errors.length > 0) {
    parsed?.errors.forEach((error) => console.error(messageOf(error)));
    process.exit(1);
  }
  return parsed;
}

/** @param {import("typescript").Diagnostic} error */
function messageOf(error) {
  return ts.flattenDiagnosticMessageText(error.messageText, "\n");
}

/** @param {string} file */
function relative(file) {
  return path.relative(root, file).split(path.sep).join("/");
}

/**
 * @param {Record<string, string>} texts
 * @param {string[]} deleted
 */
function createProgram(texts, deleted) {
  const written = new Map(Object.entries(texts).map(([file, text]) => [path.resolve(file), text]));
  const gone = new Set(deleted.map((file) => path.resolve(file)));
  const host = ts.createCompilerHost(options, true);
  const { getSourceFile } = host;
  host.fileExists = (file) => written.has(file) || (!gone.has(file) && ts.sys.fileExists(file));
  host.directoryExists = (folder) =>
    ts.sys.directoryExists(folder) || [...written.keys()].some((file) => file.startsWith(folder + path.sep));
  host.getSourceFile = (file, version) => {
    const text = written.get(file);
    if (text !== undefined) {
      return ts.createSourceFile(file, text, version, true);
    }
    if (!cleanFiles.has(file)) {
      cleanFiles.set(file, getSourceFile(file, version));
    }
    return gone.has(file) ? undefined : cleanFiles.get(file);
  };
  const created = [...written.keys()].filter((file) => /\.[cm]?tsx?$/.test(file) && !ts.sys.fileExists(file));
  return ts.createProgram([...config.fileNames.filter((file) => !gone.has(file)), ...created], options, host);
}

/** @param {Request} request */
function programFor({ written, deleted }) {
  if (Object.keys(written).length + deleted.length === 0) {
    return cleanProgram;
  }
  const key = JSON.stringify([written, deleted]);
  if (key !== last.key) {
    last = { key, program: createProgram(written, deleted) };
  }
  return last.program;
}

/**
 * @param {SourceFile} file
 * @param {number} offset
 */
function locate(file, offset) {
  const { line, character } = file.getLineAndCharacterOfPosition(offset);
  return { line: { path: relative(file.fileName), index: line }, column: character };
}

/**
 * @param {Program} program
 * @param {SourceFile} file
 */
function errorsIn(program, file) {
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => ({
    ...locate(file, error.start ?? 0),
    rule: UNUSED.has(error.code) ? "unused" : `TS${error.code}`,
    message: messageOf(error),
  }));
}

/**
 * @param {TypeChecker} checker
 * @param {Named | undefined} symbol
 * @returns {string[]}
 */
function idsOf(checker, symbol) {
  if (!symbol) {
    return [];
  }
  const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return checker
    .getRootSymbols(target)
    .flatMap((each) => each.declarations ?? [])
    .map((declaration) => {
      const file = declaration.getSourceFile().fileName;
      return file.includes("/node_modules/") ? "library" : `${file}:${declaration.pos}:${declaration.kind}`;
    });
}

/**
 * @param {TypeChecker} checker
 * @param {Type | undefined} type
 * @param {string} name
 */
function propertyIds(checker, type, name) {
  const choices = type?.isUnion() ? type.types : type ? [type] : [];
  return choices.flatMap((choice) => idsOf(checker, checker.getPropertyOfType(checker.getApparentType(choice), name)));
}

/**
 * @param {TypeChecker} checker
 * @param {Node} token
 * @param {string} name
 */
function bind(checker, token, name) {
  const { parent } = token;
  const own = idsOf(checker, checker.getSymbolAtLocation(token));
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && !parent.propertyName) {
    return { symbols: own, also: propertyIds(checker, checker.getTypeAtLocation(parent.parent), name) };
  }
  const around = parent.parent;
  if (!around || !("name" in parent) || parent.name !== token) {
    return { symbols: own, also: [] };
  }
  if (ts.isObjectLiteralExpression(around)) {
    const expected = propertyIds(checker, checker.getContextualType(around), name);
    const also = ts.isShorthandPropertyAssignment(parent)
      ? idsOf(checker, checker.getShorthandAssignmentValueSymbol(parent))
      : [];
    return { symbols: [...own, ...expected], also };
  }
  if (ts.isClassLike(around) || ts.isInterfaceDeclaration(around)) {
    const inherited = (around.heritageClauses ?? [])
      .flatMap((clause) => [...clause.types])
      .flatMap((base) => propertyIds(checker, checker.getTypeAtLocation(base), name));
    return { symbols: [...own, ...inherited], also: [] };
  }
  return { symbols: own, also: [] };
}

/**
 * @param {Program} program
 * @param {SourceFile} file
 * @param {string} name
 */
function bindingsIn(program, file, name) {
  /** @type {object[]} */
  const found = [];
  /** @param {Node} node */
  const visit = (node) => {
    if ((ts.isMemberName(node) || ts.isStringLiteral(node)) && node.text === name) {
      const binding = bind(program.getTypeChecker(), node, name);
      if (binding.symbols.length + binding.also.length > 0) {
        found.push({ ...locate(file, node.getStart() + (ts.isStringLiteral(node) ? 1 : 0)), ...binding });
      }
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}

/** @param {Request} request */
function answer(request) {
  const program = programFor(request);
  const files = request.paths.flatMap((file) => program.getSourceFile(path.resolve(file)) ?? []);
  return request.name
    ? { bindings: files.flatMap((file) => bindingsIn(program, file, request.name)) }
    : { errors: files.flatMap((file) => errorsIn(program, file)) };
}

console.log(JSON.stringify({ paths: config.fileNames.map(relative) }));
readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
