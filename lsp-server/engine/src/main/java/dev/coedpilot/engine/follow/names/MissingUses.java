package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.follow.names.EditedFile.Mention;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The likely uses of what edits declare or import. */
final class MissingUses {
    private static final int MAX_PLACES = 3;

    /** An equal literal may mean something else. */
    private static final double NAME_FOR_VALUE = 0.6;

    private static final Pattern LITERAL = Pattern.compile("[\\d.][\\w.]*|\"[^\"]*\"|'[^']*'");
    private static final Set<String> COMMON_VALUES = Set.of(
            "0",
            "1",
            "-1",
            "\"\"",
            "''",
            "[]",
            "{}",
            "true",
            "false",
            "True",
            "False",
            "null",
            "nil",
            "None",
            "undefined");

    private final EditedFile file;
    private final Code code;
    private final Project project;
    private final List<Finding> findings = new ArrayList<>();
    private final OpenLines open;

    MissingUses(EditedFile file, Project project) {
        this.file = file;
        this.project = project;
        code = file.now();
        open = new OpenLines(file);
    }

    List<Finding> find() {
        for (Edit edit : file.edits()) {
            code.imports().stream()
                    .filter(each -> edit.range().contains(code.lineOf(each.token())))
                    .filter(each -> each.name().matches("[\\w$]{2,}|[a-z]")
                            && file.before().importOf(each.name()).isEmpty())
                    .filter(each -> code.file().names(each.name()).stream().noneMatch(code::isPlain))
                    .forEach(each -> ofImport(each, edit));
        }
        file.brought().stream()
                .flatMap(brought -> code.named(brought.name()).stream()
                        .filter(each -> each.nameNode().equals(brought.node()) && isNew(each, brought.edit()))
                        .limit(1)
                        .map(each -> Map.entry(each, brought)))
                .limit(EditedFile.MAX_NAMES)
                .forEach(each -> ofDeclaration(each.getKey(), each.getValue()));
        return findings;
    }

    /** What stands in a function that the edit wrote whole has its uses there. */
    private boolean isNew(Declaration declaration, Edit edit) {
        return !code.isInImport(declaration.nameNode().start())
                && declaration.kind() != Kind.CONSTRUCTOR
                && !declaration.has(Declaration.Trait.OVERRIDE)
                && !(FileName.isTest(code.path())
                        && code.file()
                                .content()
                                .startsWith("@", declaration.node().start()))
                && !declaration.name().matches("_|__\\w+__|(?i:test|benchmark|example).*")
                && (code.isLocal(declaration)
                        ? !code.span(edit.range()).contains(code.reach(declaration))
                        : file.before().named(declaration.name()).stream().allMatch(file.before()::isLocal)
                                && declaration
                                        .owner()
                                        .filter(owner -> code.span(edit.range())
                                                .contains(owner.node().span()))
                                        .isEmpty());
    }

    private void add(Stream<Place> places, Rule rule, String name, Edit cause, String reason) {
        places.limit(MAX_PLACES).forEach(place -> findings.add(new Finding(place, rule, name, reason, cause)));
    }

    private void ofImport(Imported imported, Edit edit) {
        String name = imported.name();
        Span all = code.file().root().span();
        String unused = "`" + name + "` was imported and is not used yet";
        List<String> gone = file.before().imports().stream()
                .map(Imported::name)
                .filter(old -> code.importOf(old).isEmpty()
                        && Names.in(edit.change().before()).contains(old))
                .toList();
        gone.forEach(old -> add(
                open.with(old, all, code::isPlain),
                Rule.USES_REPLACED_IMPORT,
                name,
                edit,
                unused + ", while `" + old + "` has lost its import"));
        add(
                open.with(name, all, code::followsDot),
                Rule.QUALIFIES_IMPORTED,
                name,
                edit,
                unused + " by that name alone");
        open.nameLike(name, all)
                .filter(any -> !FileName.isTest(code.path()))
                .ifPresent(alike -> add(
                        open.with(alike, all, any -> true),
                        Rule.LIKE_IMPORTED,
                        name,
                        edit,
                        unused + "; `" + alike + "` resembles it"));
        // Where the same change was made in another file, its old lines tell which are meant.
        project.input().edits().stream()
                .filter(other -> !other.path().equals(code.path())
                        && Names.onlyIn(other.change().after(), other.change().before())
                                .contains(name))
                .flatMap(other ->
                        Names.onlyIn(other.change().before(), other.change().after()).stream())
                .distinct()
                .map(old -> Map.entry(old, open.with(old, all, any -> true).toList()))
                .filter(old -> !old.getValue().isEmpty())
                .min(Comparator.comparingInt(old -> old.getValue().size()))
                .ifPresent(old -> add(
                        old.getValue().stream(),
                        Rule.REPLACED_ELSEWHERE,
                        name,
                        edit,
                        unused + "; another edit wrote it for `" + old.getKey() + "`"));
        if (FileName.isTest(code.path())) {
            int end = code.text().size();
            boolean isClosed = code.dialect() == Dialect.JAVA
                    || (code.dialect() == Dialect.SCRIPT
                            && code.file().content().contains("describe("));
            add(Stream.of(code.gap(isClosed ? end - 1 : end)), Rule.IN_NEW_TEST, name, edit, unused);
        } else if (code.dialect() != Dialect.JAVA) {
            add(Stream.of(code.gap(code.text().size())), Rule.IN_NEW_CODE_AT_END, name, edit, unused);
        }
    }

    private void ofDeclaration(Declaration declaration, Mention brought) {
        String name = declaration.name();
        Edit edit = brought.edit();
        List<Node> mentions = project.mentions(declaration);
        boolean isUnused = mentions.stream().allMatch(each -> UnusedDeclarations.isWrite(code, each));
        if (declaration.kind() == Kind.PARAMETER) {
            declaration.owner().ifPresent(function -> ofParameter(declaration, function, edit, isUnused));
        } else if (declaration.signature().isPresent()) {
            open.copiesOfBody(declaration)
                    .limit(MAX_PLACES)
                    .forEach(place -> findings.add(new Finding(
                            place,
                            Rule.REPEATS_BODY,
                            name,
                            "These lines repeat code of the new `" + name + "`",
                            edit)));
        } else if (declaration.kind() != Kind.TYPE) {
            ofValue(declaration, edit, isUnused);
        }
        if (!code.isPrivate(declaration)
                && !Code.isMember(declaration)
                && mentions.isEmpty()
                && !code.file().content().contains("\"" + name + "\"")
                && !code.file().content().contains("'" + name + "'")) {
            add(
                    ExportList.gapFor(name, code).stream(),
                    Rule.NOT_EXPORTED,
                    name,
                    edit,
                    "The new `" + name + "` is not in this list of exports");
        }
        if (!isUnused || (project.isNamedElsewhere(declaration) && !code.isPrivate(declaration))) {
            return;
        }
        String unused = "This file does not use the new `" + name + "` yet";
        Span reach = code.isLocal(declaration)
                ? new Span(declaration.nameNode().end(), code.reach(declaration).end())
                : code.reach(declaration);
        file.replacedBy(brought)
                .ifPresent(old -> add(
                        open.with(old.text(), reach, any -> true),
                        Rule.USES_REPLACED,
                        name,
                        edit,
                        unused + ", which stands where `" + old.text() + "` stood"));
        open.nameLike(name, reach)
                .ifPresent(alike -> add(
                        open.with(alike, reach, each -> !code.declares(each)).limit(2),
                        code.isLocal(declaration) ? Rule.LIKE_LOCAL : Rule.LIKE_DECLARED,
                        name,
                        edit,
                        unused + "; `" + alike + "` resembles it"));
        if (declaration.kind() != Kind.FIELD && !code.isLocal(declaration)) {
            Set<String> names = code.namesIn(code.lines(declaration.node())).stream()
                    .map(Node::text)
                    .collect(Collectors.toSet());
            add(
                    open.sharingNames(names, neighbourhood(declaration)).limit(2),
                    Rule.SHARES_NAMES_NEARBY,
                    name,
                    edit,
                    unused + ", and this line shares names with its declaration");
        }
        if (declaration.kind() == Kind.FIELD && mentions.isEmpty()) {
            ofField(declaration, edit, unused);
        }
    }

    /** From the function before it to the one after it, as a helper is mostly written beside its caller. */
    private Span neighbourhood(Declaration declaration) {
        Span own = declaration.node().span();
        List<Span> functions = code.file().declarations().stream()
                .filter(each -> each.signature().isPresent()
                        && !code.isLocal(each)
                        && !file.isEdited(code.lineOf(each.nameNode())))
                .map(each -> each.node().span())
                .toList();
        return Stream.concat(
                        Homes.last(functions.stream()
                                        .filter(each -> each.end() <= own.start())
                                        .toList())
                                .stream(),
                        functions.stream()
                                .filter(each -> each.start() >= own.end())
                                .limit(1))
                .reduce(own, Span::union);
    }

    private void ofValue(Declaration variable, Edit edit, boolean isUnused) {
        String name = variable.name();
        Optional<Node> sign = variable.node().tokens().stream()
                .filter(token -> token.start() >= variable.nameNode().end()
                        && token.text().matches(":?="))
                .findFirst();
        if (sign.isEmpty()) {
            return;
        }
        String value = code.file()
                .content(new Span(sign.get().end(), variable.node().end()))
                .strip()
                .replaceFirst(";$", "");
        Span reach = code.isLocal(variable)
                ? new Span(
                        Math.min(variable.node().end(), code.reach(variable).end()),
                        code.reach(variable).end())
                : code.reach(variable);
        if (!COMMON_VALUES.contains(value)) {
            // Only a literal means the same everywhere, and only a name without namesakes.
            boolean canStandIn = (variable.kind() == Kind.VARIABLE || code.dialect() == Dialect.JAVA)
                    && code.named(name).size() == 1
                    && LITERAL.matcher(value).matches();
            open.copiesOf(value, reach).limit(MAX_PLACES).forEach(copy -> {
                LineRange lines = code.lines(copy);
                Span whole = code.span(lines);
                String text = code.file().content(new Span(whole.start(), copy.start()))
                        + name
                        + code.file().content(new Span(copy.end(), whole.end()));
                boolean hasText = canStandIn && copy.start() > variable.node().end();
                findings.add(new Finding(
                        code.place(lines),
                        isUnused ? Rule.HOLDS_VALUE : Rule.STILL_HOLDS_VALUE,
                        name,
                        "This line holds the value of the new `" + name + "`",
                        edit,
                        hasText ? List.of(new Option(text.lines().toList(), NAME_FOR_VALUE)) : List.of()));
            });
        }
        if (isUnused && code.isLocal(variable)) {
            add(
                    open.sharingNames(Names.in(value.lines().toList()), reach).limit(2),
                    Rule.SHARES_LOCAL_VALUE,
                    name,
                    edit,
                    "The new `" + name + "` is not used yet, and this line shares names with its value");
        }
    }

    private void ofParameter(Declaration parameter, Declaration function, Edit edit, boolean isUnused) {
        String name = parameter.name();
        List<Parameter> all = function.signature().map(Signature::parameters).orElse(List.of());
        int index = all.stream().map(Parameter::name).toList().indexOf(name);
        if (index < 0 || file.before().named(function.name()).isEmpty()) {
            return;
        }
        String called = function.named().name();
        if (all.get(index).isOptional()) {
            add(
                    open.with(
                                    called,
                                    code.file().root().span(),
                                    each -> code.signAfter(each).equals("(") && !code.declares(each))
                            .limit(2),
                    Rule.CALL_LACKS_OPTION,
                    name,
                    edit,
                    "Calls `" + called + "`, which now takes `" + name + "`");
        }
        if (isUnused && all.size() > 1) {
            String neighbour = all.get(index == 0 ? 1 : index - 1).name();
            Span body = new Span(
                    Math.min(
                            function.signature().orElseThrow().list().end(),
                            function.node().end()),
                    function.node().end());
            String reason = "The new parameter `" + name + "` is not used yet, and `" + neighbour + "` is used here";
            List<Place> uses = open.with(neighbour, body, code::isPlain).toList();
            add(
                    uses.stream()
                            .filter(place -> isEntry(place, neighbour))
                            .map(place -> code.gap(place.range().end())),
                    Rule.BESIDE_PARAMETERS_ENTRY,
                    name,
                    edit,
                    reason);
            add(
                    uses.stream().filter(place -> !isEntry(place, neighbour)).limit(2),
                    Rule.WITH_NEIGHBOUR_PARAMETER,
                    name,
                    edit,
                    reason);
        }
    }

    /** Whether a line only stores or passes on one name. */
    private boolean isEntry(Place place, String name) {
        return code.text()
                .line(place.range().end() - 1)
                .matches("\\s*(?:[\\w.#'\"]+\\s*[=:]\\s*)?" + Pattern.quote(name) + "[,;]?");
    }

    private void ofField(Declaration field, Edit edit, String reason) {
        List<Declaration> members = field.owner().map(code::membersOf).orElse(List.of());
        Homes.last(members.stream()
                        .takeWhile(each -> !each.equals(field))
                        .filter(each -> each.kind() == Kind.FIELD)
                        .toList())
                .ifPresent(previous -> add(
                        open.with(
                                        previous.name(),
                                        code.file().root().span(),
                                        each -> !code.declares(each)
                                                && (UnusedDeclarations.isWrite(code, each) || code.isKey(each)))
                                .limit(2)
                                .map(place -> code.gap(place.range().end())),
                        Rule.BESIDE_FIELDS_ASSIGNMENT,
                        field.name(),
                        edit,
                        reason + ", and `" + previous.name() + "` is set here"));
        if (!Homes.isConstant(field.name())) {
            add(
                    members.stream()
                            .filter(each -> each.kind() == Kind.CONSTRUCTOR)
                            .flatMap(each -> each.signature().stream())
                            .limit(1)
                            .map(signature -> Homes.endOfList(code, signature)),
                    Rule.IN_CONSTRUCTOR,
                    field.name(),
                    edit,
                    reason);
        }
    }
}
