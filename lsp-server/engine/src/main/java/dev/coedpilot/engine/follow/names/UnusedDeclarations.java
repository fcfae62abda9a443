package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.follow.names.EditedFile.Mention;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The declarations whose last use an edit took away. */
final class UnusedDeclarations {
    /** Code is never deleted unseen. */
    private static final double DELETION = 0.5;

    /** An unused name stands on its declaration and in a comment or two. A file with more is not worth parsing. */
    private static final int MAX_OWN_LINES = 3;

    private final EditedFile file;
    private final Code code;
    private final Project project;

    UnusedDeclarations(EditedFile file, Project project) {
        this.file = file;
        this.project = project;
        code = file.now();
    }

    List<Finding> find() {
        Map<Declaration, Edit> lost = new LinkedHashMap<>();
        Set<List<Object>> seen = new HashSet<>();
        for (Mention old : file.taken()) {
            Code before = file.before();
            if (!before.declares(old.node())
                    && !before.isInImport(old.node().start())
                    && seen.add(List.of(old.name(), old.edit()))) {
                meant(old).forEach(each -> lost.putIfAbsent(each, old.edit()));
            }
        }
        List<Finding> findings = new ArrayList<>();
        lost.forEach((declaration, cause) -> findings.addAll(of(declaration, cause)));
        return joined(findings);
    }

    /** Those that touch are one place. */
    private static List<Finding> joined(List<Finding> findings) {
        findings.sort(Comparator.<Finding, String>comparing(each -> each.place().path())
                .thenComparingInt(each -> each.place().range().start()));
        List<Finding> runs = new ArrayList<>();
        for (Finding next : findings) {
            Optional<Finding> above = Homes.last(runs)
                    .filter(last -> last.place().path().equals(next.place().path())
                            && last.place().range().end()
                                    == next.place().range().start());
            above.ifPresent(unused -> runs.remove(runs.size() - 1));
            runs.add(above.map(last -> new Finding(
                            new Place(
                                    last.place().path(),
                                    new LineRange(
                                            last.place().range().start(),
                                            next.place().range().end())),
                            last.rule(),
                            last.name(),
                            last.reason() + ", and `" + next.name() + "` is unused too",
                            last.cause(),
                            next.options().isEmpty() ? List.of() : last.options()))
                    .orElse(next));
        }
        return runs;
    }

    private Stream<Declaration> meant(Mention old) {
        if (code.named(old.name()).isEmpty()) {
            List<String> others = project.othersWith(old.name(), code).limit(2).toList();
            return others.stream()
                    .filter(unused -> others.size() == 1
                            && code.file().names(old.name()).stream().allMatch(name -> code.isInImport(name.start())))
                    .filter(path -> project.linesWith(old.name(), path).length <= MAX_OWN_LINES)
                    .flatMap(path -> project.code(path).stream())
                    .flatMap(other -> other.named(old.name()).stream()
                            .filter(each -> !other.isLocal(each)
                                    && (code.dialect() != Dialect.GO
                                            || !other.isPrivate(each)
                                            || code.isBeside(other.path()))));
        }
        int offset = code.file().lineStart(old.edit().range().start());
        boolean isPlain = file.before().isPlain(old.node());
        return code.named(old.name()).stream()
                .filter(each ->
                        !code.isInImport(each.nameNode().start()) && !file.isEdited(code.lineOf(each.nameNode())))
                .filter(each -> Code.isMember(each) ? !isPlain || code.dialect() == Dialect.JAVA : isPlain)
                .filter(each -> !code.isLocal(each)
                        || (code.reach(each).start() <= offset
                                && offset <= code.reach(each).end() + 1));
    }

    private List<Finding> of(Declaration declaration, Edit cause) {
        Code home = project.codeOf(declaration);
        List<Node> mentions = project.mentions(declaration);
        boolean isElsewhere = !home.path().equals(code.path());
        if (declaration.kind() == Kind.CONSTRUCTOR
                || declaration.has(Declaration.Trait.OVERRIDE)
                || declaration.name().matches("_|self|cls|__\\w+__")
                || !mentions.stream().allMatch(name -> isWrite(home, name))
                || (!isElsewhere && project.isNamedElsewhere(declaration))) {
            return List.of();
        }
        String reason = "The edit at " + cause.place() + " took away the last use of `" + declaration.name() + "`";
        List<Finding> findings = new ArrayList<>();
        Rule rule = ruleFor(declaration, home);
        Node node = declaration.node();
        if (declaration.kind() == Kind.PARAMETER || !home.hasOwnLines(node) || !startsStatement(declaration, home)) {
            findings.add(new Finding(
                    home.line(home.lineOf(declaration.nameNode())), rule, declaration.name(), reason, cause));
        } else {
            boolean canGo = mentions.isEmpty()
                    && !file.isBroken()
                    && !mayBeRenamed(cause)
                    && home.isPrivate(declaration)
                    && !isQuoted(declaration, home)
                    && (declaration.signature().isPresent() || declaration.kind() == Kind.TYPE || !mayHaveEffect(node))
                    && !isAloneInBlock(home, home.lines(node));
            findings.add(new Finding(
                    home.place(
                            home.isLocal(declaration)
                                    ? home.lines(node)
                                    : home.withSpareBlankLine(home.linesWithComments(declaration))),
                    rule,
                    declaration.name(),
                    reason,
                    cause,
                    canGo ? List.of(new Option(List.of(), DELETION)) : List.of()));
        }
        mentions.forEach(write -> findings.add(
                new Finding(home.line(home.lineOf(write)), Rule.UNREAD_ASSIGNMENT, declaration.name(), reason, cause)));
        return findings;
    }

    /** Where the edit wrote a name that the project lacks, the declaration is more often renamed than deleted. */
    private boolean mayBeRenamed(Edit edit) {
        return file.brought().stream()
                .anyMatch(use ->
                        use.edit().equals(edit) && file.replacedBy(use).isPresent() && project.isNew(use.name(), code));
    }

    static boolean isWrite(Code code, Node name) {
        return code.signAfter(name).equals("=")
                && !code.isKey(name)
                && (!code.signBefore(name).equals(":") || code.dialect() == Dialect.JAVA);
    }

    /** A loop's variable is declared by the whole loop. */
    private static boolean startsStatement(Declaration declaration, Code code) {
        return !code.text().line(code.lineOf(declaration.node())).matches("\\s*(?:async )?(?:for|with|if|except)\\b.*");
    }

    private static Rule ruleFor(Declaration declaration, Code home) {
        if (declaration.kind() == Kind.PARAMETER) {
            return Rule.UNUSED_PARAMETER;
        }
        return home.isLocal(declaration)
                ? Rule.UNUSED_LOCAL
                : home.isPrivate(declaration) ? Rule.UNUSED_PRIVATE : Rule.UNUSED_PUBLIC;
    }

    /** Reflection may reach it by its name. */
    private static boolean isQuoted(Declaration declaration, Code home) {
        return Stream.of("\"", "'")
                .anyMatch(quote -> home.file().content().contains(quote + declaration.name() + quote));
    }

    private static boolean mayHaveEffect(Node node) {
        return node.tokens().stream().anyMatch(token -> token.text().matches("[(@]|await|yield|<-|\\+\\+|--|iota"))
                || node.tokens().stream().filter(token -> token.hasText("=")).count() > 1;
    }

    private static boolean isAloneInBlock(Code code, LineRange lines) {
        return code.dialect() == Dialect.PYTHON
                && Layout.openers(
                                code.text(),
                                lines.start(),
                                Layout.depth(code.text().line(lines.start())))
                        .findFirst()
                        .filter(opener -> Layout.block(code.text(), opener).end() == lines.end()
                                && code.signBefore(code.file()
                                                .root()
                                                .at(code.file().lineStart(lines.start())
                                                        + Layout.depth(
                                                                code.text().line(lines.start()))))
                                        .equals(":"))
                        .isPresent();
    }
}
