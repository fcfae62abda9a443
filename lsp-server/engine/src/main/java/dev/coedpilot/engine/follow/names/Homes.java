package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.follow.names.EditedFile.Mention;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Collects the places where one missing name may be declared. */
final class Homes {
    private final Mention use;
    private final Project project;
    private final String reason;
    private final List<Finding> findings = new ArrayList<>();

    /** @param lack a clause that says where the name is missing */
    Homes(Mention use, Project project, String lack) {
        this.use = use;
        this.project = project;
        reason = "The edit at " + use.edit().place() + " uses `" + use.name() + "`, " + lack;
    }

    List<Finding> findings() {
        return findings;
    }

    void at(Place place, Rule rule) {
        findings.add(new Finding(place, rule, use.name(), reason, use.edit()));
    }

    /** The declaration of the name that it took the place of. */
    void inPlaceOf(Declaration old) {
        Code code = project.codeOf(old);
        at(code.line(code.lineOf(old.nameNode())), Rule.IN_PLACE_OF_OLD);
    }

    void after(Declaration neighbour, Rule rule) {
        Code code = project.codeOf(neighbour);
        at(gapAfter(code, code.lines(neighbour.node()).end()), rule);
    }

    void before(Declaration neighbour, Rule rule) {
        Code code = project.codeOf(neighbour);
        int start = code.linesWithComments(neighbour).start();
        at(code.gap(start > 0 && code.text().line(start - 1).isBlank() ? start - 1 : start), rule);
    }

    /** Between two blank lines, if there are two. */
    private static Place gapAfter(Code code, int end) {
        boolean isWide = end + 1 < code.text().size()
                && code.text().line(end).isBlank()
                && code.text().line(end + 1).isBlank();
        return code.gap(isWide ? end + 1 : end);
    }

    /** In a list with a line for each parameter it gets its own. */
    void asParameterOf(Declaration function, Rule rule) {
        Code code = project.codeOf(function);
        function.signature().ifPresent(signature -> at(endOfList(code, signature), rule));
    }

    static Place endOfList(Code code, Signature signature) {
        List<Parameter> parameters = signature.parameters().stream()
                .filter(each -> each.passing() != Parameter.Passing.KEYWORD_REST)
                .toList();
        Span last = parameters.isEmpty()
                ? signature.list()
                : parameters.get(parameters.size() - 1).span();
        LineRange lines = code.lines(last);
        boolean hasOwnLine = !parameters.isEmpty()
                && code.file().indentAt(last.start()).length()
                        == last.start() - code.file().lineStart(lines.start())
                && code.text().line(lines.end() - 1).endsWith(",");
        return hasOwnLine ? code.gap(lines.end()) : code.line(lines.end() - 1);
    }

    /** Among a type's or a file's functions. */
    void asFunction(List<Declaration> peers) {
        List<Declaration> functions =
                peers.stream().filter(each -> each.signature().isPresent()).toList();
        Optional<Declaration> current = current(peers);
        current.ifPresent(function -> {
            after(function, Rule.AFTER_CALLER);
            before(function, Rule.BEFORE_CALLER);
        });
        Likeness.closest(use.name(), functions, Declaration::name)
                .ifPresent(alike -> after(alike, Rule.AFTER_LIKE_FUNCTION));
        last(functions)
                .ifPresent(end ->
                        after(end, current.isPresent() ? Rule.AFTER_LAST_OWN_FUNCTION : Rule.AFTER_LAST_FUNCTION));
    }

    /** Among a type's fields. */
    void asField(List<Declaration> peers) {
        List<Declaration> fields = peers.stream()
                .filter(each -> each.kind() == Kind.FIELD && isConstant(each.name()) == isConstant(use.name()))
                .toList();
        Likeness.closest(use.name(), fields, Declaration::name).ifPresent(alike -> after(alike, Rule.AFTER_LIKE_FIELD));
        last(fields)
                .ifPresentOrElse(
                        end -> after(end, Rule.AFTER_LAST_FIELD),
                        () -> peers.stream().findFirst().ifPresent(first -> before(first, Rule.BEFORE_FIRST_MEMBER)));
    }

    /** Among a file's constants and types. */
    void asGlobal(Code code, boolean mayBeLocal) {
        List<Declaration> all = code.topLevel();
        Optional<Declaration> current = current(all);
        current.ifPresent(around -> before(around, mayBeLocal ? Rule.AS_GLOBAL_VARIABLE : Rule.BEFORE_USER));
        Likeness.closest(
                        use.name(),
                        all.stream().filter(each -> each.signature().isEmpty()).toList(),
                        Declaration::name)
                .ifPresent(alike -> after(alike, Rule.AFTER_LIKE_GLOBAL));
        last(all.stream()
                        .takeWhile(each -> !current.equals(Optional.of(each)))
                        .filter(each ->
                                each.kind() == Kind.VARIABLE && each.signature().isEmpty())
                        .toList())
                .ifPresent(end -> after(end, mayBeLocal ? Rule.AS_GLOBAL_VARIABLE : Rule.AFTER_LAST_GLOBAL));

        last(code.file().imports())
                .ifPresent(end -> at(
                        gapAfter(code, code.lines(end).end()),
                        mayBeLocal ? Rule.AS_GLOBAL_VARIABLE : Rule.AFTER_IMPORTS));
    }

    private Optional<Declaration> current(List<Declaration> peers) {
        return peers.stream()
                .filter(each -> each.file().path().equals(use.edit().path())
                        && each.node().span().contains(use.node().span()))
                .findFirst();
    }

    static <T> Optional<T> last(List<T> all) {
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
    }

    static boolean isConstant(String name) {
        return name.length() > 1 && name.equals(name.toUpperCase(Locale.ROOT));
    }
}
