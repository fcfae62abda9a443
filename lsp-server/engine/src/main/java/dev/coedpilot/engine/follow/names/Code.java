package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What one file's tree tells about its names, without a resolver. */
final class Code {
    private static final Set<String> DOTS = Set.of(".", "?.", "::");
    private static final Set<String> BEFORE_PATTERN_ENTRY = Set.of("{", ",", ":", "...");
    private static final Set<String> ARROWS = Set.of("=>", "->");

    private final SourceFile file;
    private final Dialect dialect;
    private final Map<String, List<Declaration>> byName;
    private final List<Imported> imports;
    private final Map<Declaration, Span> reaches = new HashMap<>();

    Code(SourceFile file, Dialect dialect) {
        this.file = file;
        this.dialect = dialect;
        byName = file.declarations().stream().collect(Collectors.groupingBy(Declaration::name));
        imports = Imported.in(file, dialect);
    }

    SourceFile file() {
        return file;
    }

    String path() {
        return file.path();
    }

    boolean isBeside(String other) {
        return FileName.folder(other).equals(FileName.folder(path()));
    }

    Text text() {
        return file.text();
    }

    Dialect dialect() {
        return dialect;
    }

    List<Imported> imports() {
        return imports;
    }

    Optional<Imported> importOf(String name) {
        return imports.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    boolean isInImport(int offset) {
        return imports.stream().anyMatch(each -> each.statement().span().contains(offset));
    }

    List<Declaration> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    boolean declares(Node name) {
        return named(name.text()).stream().anyMatch(each -> each.nameNode().equals(name));
    }

    /** The innermost declaration that a plain name may stand for. */
    Optional<Declaration> visible(Node name) {
        return named(name.text()).stream()
                .filter(each -> dialect == Dialect.JAVA
                        ? each.signature().isPresent() == isCalled(name) || each.kind() == Kind.TYPE
                        : !isMember(each))
                .filter(each -> reach(each).contains(name.span()))
                .max(Comparator.comparingInt(each -> reach(each).start()));
    }

    /** Whether it is looked up in the scopes around it, and the file does not bind it. */
    boolean isFree(Node name) {
        return isPlain(name) && importOf(name.text()).isEmpty() && visible(name).isEmpty() && !isUnpacked(name.text());
    }

    /** What {@code const {a} = await import("b")} binds is neither a declaration nor among the imports. */
    private boolean isUnpacked(String name) {
        return dialect == Dialect.SCRIPT
                && file.names(name).stream()
                        .filter(each -> !isKey(each))
                        .flatMap(each -> each.parent().stream())
                        .anyMatch(pattern -> pattern.children().get(0).hasText("{")
                                && signAfter(pattern).equals("="));
    }

    static boolean isMember(Declaration declaration) {
        return declaration.kind() == Kind.FIELD
                || !declaration.qualifier().isEmpty()
                || (declaration.signature().isPresent()
                        && declaration
                                .owner()
                                .filter(owner -> owner.kind() == Kind.TYPE)
                                .isPresent());
    }

    /** Unlike {@link Declaration#isLocal}, also inside a nameless function at the top level. */
    boolean isLocal(Declaration declaration) {
        return !reach(declaration).equals(file.root().span());
    }

    /** Where it can be named. It may be too wide, but is not too narrow. */
    Span reach(Declaration declaration) {
        return reaches.computeIfAbsent(declaration, this::scopeOf);
    }

    private Span scopeOf(Declaration declaration) {
        Node name = declaration.nameNode();
        if (isMember(declaration) || (declaration.kind() == Kind.TYPE && !declaration.isLocal())) {
            return file.root().span();
        }
        if (dialect == Dialect.PYTHON) {
            return declaration
                    .owner()
                    .map(Declaration::node)
                    .orElse(file.root())
                    .span();
        }
        boolean isParameter = declaration.kind() == Kind.PARAMETER;
        boolean isHoisted = dialect == Dialect.SCRIPT && signBefore(name).equals("var");
        boolean isInPattern = dialect == Dialect.SCRIPT && BEFORE_PATTERN_ENTRY.contains(signBefore(name));
        for (Node around : name.ancestors().toList()) {
            Node first = around.children().get(0);
            if (isParameter && first.equals(name) && ARROWS.contains(signAfter(name))) {
                return around.span();
            } else if (first.hasText("(") && (isParameter || isInPattern)) {
                return around.parent().orElse(around).span();
            } else if (first.hasText("{")
                    && !(isInPattern && name.ancestors().limit(2).anyMatch(around::equals))
                    && !(isHoisted && !isFunctionBody(around))) {
                return around.span();
            }
        }
        return file.root().span();
    }

    private boolean isFunctionBody(Node block) {
        return signBefore(block).equals("=>")
                || block.parent()
                        .filter(parent -> parent.children().stream().anyMatch(child -> child.hasText("function")))
                        .isPresent();
    }

    /** Whether no other package could name it. */
    boolean isPrivate(Declaration declaration) {
        String name = declaration.name();
        Node token = declaration.nameNode();
        String modifiers = file.content(new Span(file.lineStart(lineOf(token)), token.start()));
        return isLocal(declaration)
                || switch (dialect) {
                    case JAVA -> modifiers.contains("private ");
                    case PYTHON -> name.startsWith("_") && !name.endsWith("__");
                    case GO -> !Character.isUpperCase(name.charAt(0));
                    case SCRIPT ->
                        isMember(declaration)
                                ? modifiers.contains("private ") || name.startsWith("#")
                                : !modifiers.contains("export");
                };
    }

    boolean isPlain(Node name) {
        return !followsDot(name) && !isKey(name) && !declares(name) && !isInImport(name.start());
    }

    boolean followsDot(Node name) {
        return DOTS.contains(signBefore(name));
    }

    /** Whether it names an option: a literal's key, a keyword argument, or an element's attribute. */
    boolean isKey(Node name) {
        String before = signBefore(name);
        String after = signAfter(name);
        return switch (dialect) {
            case JAVA, PYTHON ->
                after.equals("=")
                        && before.matches("[(,]")
                        && name.parent()
                                .flatMap(Node::parent)
                                .filter(list -> list.children().get(0).hasText("("))
                                .isPresent();
            case GO, SCRIPT ->
                (after.equals(":") && before.matches("[{,]"))
                        || (after.equals("=")
                                && name.parent()
                                        .flatMap(Node::parent)
                                        .filter(tag -> tag.children().get(0).hasText("<"))
                                        .isPresent());
        };
    }

    boolean isCalled(Node name) {
        return signAfter(name).equals("(") && !signBefore(name).matches("new|@");
    }

    String signBefore(Node node) {
        return tokenBefore(node).map(Node::text).orElse("");
    }

    String signAfter(Node node) {
        return tokenAfter(node).map(Node::text).orElse("");
    }

    Optional<Node> tokenBefore(Node node) {
        return tokenFrom(node.start() - 1, -1);
    }

    Optional<Node> tokenAfter(Node node) {
        return tokenFrom(node.end(), 1);
    }

    private Optional<Node> tokenFrom(int start, int step) {
        for (int at = start; at >= 0 && at < file.content().length(); at += step) {
            if (!Character.isWhitespace(file.content().charAt(at))) {
                Node token = file.root().at(at);
                if (token.children().isEmpty() && !token.isComment()) {
                    return Optional.of(token);
                }
            }
        }
        return Optional.empty();
    }

    List<Node> namesIn(LineRange lines) {
        return lines.isEmpty()
                ? List.of()
                : file.root().tokensIn(span(lines)).stream()
                        .filter(Node::isName)
                        .toList();
    }

    Span span(LineRange lines) {
        return new Span(file.lineStart(lines.start()), file.lineStart(lines.end()));
    }

    int lineOf(Node node) {
        return file.lineOf(node.start());
    }

    LineRange lines(Node node) {
        return lines(node.span());
    }

    /** Some grammars count the blank lines after a statement as its own. */
    LineRange lines(Span span) {
        int last = span.end() - 1;
        while (last > span.start() && Character.isWhitespace(file.content().charAt(last))) {
            last--;
        }
        return text().clamp(file.lineOf(span.start()), file.lineOf(Math.max(last, span.start())) + 1);
    }

    /** Its lines, with the comments that stand right above them. */
    LineRange linesWithComments(Declaration declaration) {
        LineRange lines = lines(declaration.node());
        int start = lines.start();
        while (start > 0 && isComment(start - 1)) {
            start--;
        }
        return new LineRange(start, lines.end());
    }

    /** Lines that stand alone take the blank ones after them along. */
    LineRange withSpareBlankLine(LineRange lines) {
        int end = lines.end();
        if (lines.start() == 0 || text().line(lines.start() - 1).isBlank()) {
            while (end < text().size() && text().line(end).isBlank()) {
                end++;
            }
        }
        return new LineRange(lines.start(), end);
    }

    /** Whether no other code shares its lines. */
    boolean hasOwnLines(Node node) {
        LineRange lines = lines(node);
        return file.root().tokensIn(span(lines)).stream()
                .allMatch(token -> node.span().contains(token.span())
                        || token.hasText(";")
                        || token.text().isBlank());
    }

    boolean isComment(int line) {
        return !text().line(line).isBlank()
                && file.root()
                        .at(file.lineStart(line) + Layout.depth(text().line(line)))
                        .isComment();
    }

    /** Innermost first. */
    List<Declaration> around(Node node) {
        return file.declarations().stream()
                .filter(each -> each.node().span().contains(node.span()))
                .sorted(Comparator.comparingInt(
                        each -> each.node().end() - each.node().start()))
                .toList();
    }

    Optional<Declaration> typeAround(Node node) {
        return around(node).stream().filter(each -> each.kind() == Kind.TYPE).findFirst();
    }

    /** With those that are declared outside it, as Go's methods are. */
    List<Declaration> membersOf(Declaration type) {
        return file.declarations().stream()
                .filter(each -> each.qualifier().equals(type.name())
                        || (each.owner().equals(Optional.of(type)) && isMember(each)))
                .toList();
    }

    List<Declaration> topLevel() {
        return file.declarations().stream()
                .filter(each ->
                        each.owner().isEmpty() && !isInImport(each.nameNode().start()) && !isLocal(each))
                .toList();
    }

    Place place(LineRange range) {
        return new Place(path(), range);
    }

    Place line(int line) {
        return place(new LineRange(line, line + 1));
    }

    Place gap(int line) {
        return place(LineRange.gapBefore(line));
    }
}
