// Prints the references of the TypeScript or JavaScript project in a folder, in the format that docs/dev/dependency.md
// describes.
import path from "node:path";
import ts from "typescript";

const root = path.resolve(process.argv[2]);
const files = new Set(
  ts.sys.readDirectory(root, [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs"], ["**/node_modules", "**/*.min.js"]),
);
const program = ts.createProgram([...files], {
  ...importAliases(),
  allowJs: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  // Scripts would otherwise share one global scope.
  moduleDetection: ts.ModuleDetectionKind.Force,
  target: ts.ScriptTarget.ESNext,
  types: [],
});
const checker = program.getTypeChecker();

for (const file of program.getSourceFiles().filter((file) => files.has(file.fileName))) {
  process.stdout.write(rows(file).join(""));
}

/** @returns {ts.CompilerOptions} */
function importAliases() {
  const { config } = ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile);
  const { baseUrl = ".", paths } = config?.compilerOptions ?? {};
  return { baseUrl: path.resolve(root, baseUrl), paths };
}

/** @param {ts.SourceFile} file */
function rows(file) {
  /** @type {string[]} */
  const found = [];
  /** @param {ts.Node} node */
  function visit(node) {
    if (ts.isMemberName(node)) {
      for (const target of new Set(targets(node))) {
        found.push(`${place(node)}\t${node.text.replace("#", "")}\t${target}\n`);
      }
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return found;
}

/** @param {ts.MemberName} name */
function targets(name) {
  const symbol = ts.isShorthandPropertyAssignment(name.parent)
    ? checker.getShorthandAssignmentValueSymbol(name.parent)
    : checker.getSymbolAtLocation(name);
  const original = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const declared = (original?.declarations ?? []).map((node) => ts.getNameOfDeclaration(node) ?? node);
  if (declared.some((node) => node === name)) {
    return [place(name), ...membersUsedBy(name).map(place)];
  }
  return declared.length === 0 ? ["?"] : declared.map(place);
}

/**
 * A key of an object literal declares a property, but it also uses the member of the type that is expected there.
 * @param {ts.MemberName} name
 */
function membersUsedBy(name) {
  const literal = name.parent.parent;
  if (!ts.isObjectLiteralExpression(literal)) {
    return [];
  }
  const member = checker.getContextualType(literal)?.getNonNullableType().getProperty(name.text);
  return (member?.declarations ?? []).map((node) => ts.getNameOfDeclaration(node) ?? node);
}

/** @param {ts.Node} node */
function place(node) {
  const file = node.getSourceFile();
  if (ts.isSourceFile(node) || !files.has(file.fileName)) {
    return "-";
  }
  return `${path.relative(root, file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}
