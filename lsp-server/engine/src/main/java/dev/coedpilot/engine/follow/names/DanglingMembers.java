package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.follow.names.EditedFile.Mention;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The members, options and exports that edits use and that their type, function or module lacks. */
final class DanglingMembers {
    private static final Pattern PASSES_ON = Pattern.compile(
            "^export (?:type )?\\*|import \\*$|^def __getattr__|^(?:module\\.)?exports = [^{]|^export default");

    /** A resolver parses every file that holds a member's name, as any may assign it. */
    private static final int MAX_PARSED = 5;

    private final EditedFile file;
    private final Code code;
    private final Project project;

    DanglingMembers(EditedFile file, Project project) {
        this.file = file;
        this.project = project;
        code = file.now();
    }

    List<Finding> find() {
        Set<String> seen = new HashSet<>();
        List<Finding> findings = new ArrayList<>();
        for (Mention use : file.brought()) {
            Node name = use.node();
            if (code.isPlain(name)
                    || code.declares(name)
                    || file.mayHide(use.name())
                    || seen.size() >= EditedFile.MAX_NAMES
                    || !seen.add(use.name())) {
                continue;
            }
            if (code.isInImport(name.start())) {
                code.importOf(use.name())
                        .filter(imported -> imported.token().equals(name)
                                && imported.isInList()
                                && !code.signBefore(name).matches("as|:"))
                        .ifPresent(imported -> findings.addAll(inModule(use, imported.module())));
            } else if (file.before().file().names(use.name()).stream()
                    .allMatch(old -> file.before().isPlain(old) || file.before().declares(old))) {
                findings.addAll(code.isKey(name) ? ofKey(use) : ofMember(use));
            }
        }
        return findings;
    }

    private List<Finding> ofMember(Mention use) {
        Optional<Node> receiver = code.tokenBefore(use.node()).flatMap(code::tokenBefore);
        if (receiver.isEmpty()) {
            return List.of();
        }
        Optional<Imported> imported =
                code.importOf(receiver.get().text()).filter(unused -> code.isPlain(receiver.get()));
        Optional<String> module = imported.flatMap(this::moduleNamedBy);
        if (module.isPresent()
                && (!imported.get().isInList()
                        || !project.modules().pathsOf(module.get(), code).isEmpty())) {
            return inModule(use, module.get());
        }
        return inType(use, typeName(receiver.get(), use), neighbours(use, receiver.get()));
    }

    /** Empty if its name surely stands for something in a module. */
    private Optional<String> moduleNamedBy(Imported imported) {
        boolean isAlias = code.signBefore(imported.token()).equals("as");
        return switch (code.dialect()) {
            case JAVA -> Optional.empty();
            case GO -> Optional.of(imported.module());
            case PYTHON ->
                Optional.of(
                        imported.isInList()
                                ? Modules.submodule(imported.module(), imported.name())
                                : isAlias ? imported.module() : imported.name());
            case SCRIPT ->
                Optional.of(imported.module())
                        .filter(unused -> !imported.isInList()
                                && (isAlias || code.signAfter(imported.token()).equals("=")));
        };
    }

    /** As it is evident from the receiver's declaration in this file. */
    private Optional<String> typeName(Node receiver, Mention use) {
        if (receiver.text().matches("this|self|cls")) {
            return code.typeAround(use.node()).map(Declaration::name);
        }
        if (!receiver.isName()) {
            return Optional.empty();
        }
        Optional<Declaration> variable = code.followsDot(receiver)
                ? code.named(receiver.text()).stream().filter(Code::isMember).findFirst()
                : code.visible(receiver);
        Stream<String> words = variable.filter(each -> each.kind() != Kind.TYPE)
                .map(each -> each.type().isEmpty()
                        ? Lexer.code(code.text().line(code.lineOf(each.nameNode()))).stream()
                                .dropWhile(token -> !token.matches(":?="))
                                .limit(5)
                                .map(token -> token.replaceFirst("^New(?=[A-Z])", ""))
                        : Lexer.code(each.type()).stream().filter(token -> !token.matches("Optional|t|typing")))
                .orElseGet(() -> Stream.of(receiver.text()));
        return words.filter(word -> Character.isUpperCase(word.charAt(0))
                        || (code.dialect() == Dialect.GO
                                && Character.isLetter(word.charAt(0))
                                && variable.isPresent()
                                && project.pathOfType(word, code).isPresent()))
                .findFirst();
    }

    /** The other members that the file takes from a receiver of that name, nearest first. */
    private List<String> neighbours(Mention use, Node receiver) {
        return code.file().occurrences(receiver.text()).stream()
                .filter(unused -> !receiver.hasText(")"))
                .sorted(Comparator.comparingInt(span -> Math.abs(span.start() - receiver.start())))
                .flatMap(span -> code.tokenAfter(code.file().root().at(span.start())).stream())
                .filter(dot -> dot.text().endsWith("."))
                .map(code::signAfter)
                .filter(other -> !other.equals(use.name()))
                .distinct()
                .limit(3)
                .toList();
    }

    private List<Finding> ofKey(Mention use) {
        Node list = use.node()
                .ancestors()
                .filter(around -> around.children().get(0).text().matches("[({<]"))
                .findFirst()
                .orElse(use.node());
        Optional<Node> head = code.tokenBefore(list).filter(Node::isName);
        if (code.dialect() == Dialect.PYTHON) {
            return head.map(callee -> asKeyword(use, callee)).orElse(List.of());
        }
        List<String> keys = list.tokens().stream()
                .filter(token -> token.isName() && !token.hasText(use.name()) && code.isKey(token))
                .sorted(Comparator.comparingInt(
                        token -> Math.abs(token.start() - use.node().start())))
                .map(Node::text)
                .limit(3)
                .toList();
        return inType(use, head.map(Node::text).filter(unused -> code.dialect() != Dialect.SCRIPT), keys);
    }

    private List<Finding> asKeyword(Mention use, Node callee) {
        Homes homes = new Homes(use, project, "which is no parameter of `" + callee.text() + "`");
        List<String> paths = project.declarers(callee.text(), code);
        if (paths.stream()
                .anyMatch(path -> !path.equals(code.path()) && project.linesWith(use.name(), path).length > 0)) {
            return List.of();
        }
        List<Declaration> functions = paths.stream()
                .flatMap(path -> project.code(path).stream())
                .flatMap(other -> other.named(callee.text()).stream()
                        .flatMap(each -> each.kind() == Kind.TYPE
                                ? other.membersOf(each).stream().filter(member -> member.kind() == Kind.CONSTRUCTOR)
                                : Stream.of(each)))
                .filter(each -> each.signature().isPresent())
                .toList();
        if (functions.stream()
                .flatMap(each -> each.signature().orElseThrow().parameters().stream())
                .noneMatch(each -> each.name().equals(use.name()))) {
            functions.forEach(each ->
                    homes.asParameterOf(each, project.isNew(use.name(), code) ? Rule.AS_NEW_KEYWORD : Rule.AS_KEYWORD));
        }
        return homes.findings();
    }

    /** @param neighbours names that are likely members of the same type */
    private List<Finding> inType(Mention use, Optional<String> typeName, List<String> neighbours) {
        boolean isNew = project.isNew(use.name(), code);
        if (isNew && project.isDeclaredInEdits(use.name(), code)) {
            return List.of();
        }
        Optional<Declaration> old = file.replacedBy(use).filter(unused -> isNew).flatMap(name -> member(name.text()));
        Optional<Declaration> type = typeName.filter(name -> project.pathOfType(name, code)
                        .filter(path -> isNew || !seemsToHave(path, use.name()))
                        .isPresent())
                .flatMap(name -> project.type(name, code));
        Optional<Declaration> neighbour = neighbours.stream()
                .filter(unused -> isNew)
                .flatMap(name -> member(name).stream())
                .filter(each -> type.isEmpty()
                        || project.codeOf(type.get()).membersOf(type.get()).contains(each))
                .findFirst();
        List<Declaration> peers = type.map(this::membersOf)
                .or(() -> old.or(() -> neighbour).map(this::peersOf))
                .orElse(List.of());
        if (peers.isEmpty()
                || peers.stream().anyMatch(each -> each.name().equals(use.name()))
                || !(isNew || isSurelyMissing(use, type.orElseThrow()))) {
            return List.of();
        }
        Homes homes = new Homes(
                use,
                project,
                type.map(found -> "which `" + found.name() + "` does not declare")
                        .orElse("which no file declares"));
        old.filter(peers::contains).ifPresent(homes::inPlaceOf);
        if (code.isCalled(use.node()) || code.signBefore(use.node()).equals("::")) {
            homes.asFunction(peers);
        } else {
            homes.asField(peers);
            neighbour
                    .filter(each -> each.kind() == Kind.FIELD)
                    .ifPresent(field -> homes.after(field, Rule.AFTER_FIELD_USED_BESIDE));
        }
        return homes.findings();
    }

    /** It spares parsing a type's file for each of its members that an edit uses. */
    private boolean seemsToHave(String path, String name) {
        return (!path.equals(code.path()) && project.linesWith(name, path).length > 0)
                || (code.dialect() == Dialect.GO
                        && project.othersWith(name, code)
                                .anyMatch(other -> FileName.folder(other).equals(FileName.folder(path))
                                        && project.seemsToDeclareMember(other, name)));
    }

    /** A name that other code has may be inherited. */
    private boolean isSurelyMissing(Mention use, Declaration type) {
        if (code.dialect() != Dialect.JAVA) {
            return use.name().startsWith("#")
                    || (project.othersWith(use.name(), code).count() <= MAX_PARSED
                            && project.resolver(code)
                                    .isDangling(code.file(), use.node().span()));
        }
        Code home = project.codeOf(type);
        return !use.name().matches("class|length|toString|equals|hashCode|getClass|name|ordinal|values|valueOf")
                && home.named(use.name()).stream().noneMatch(Code::isMember)
                && !project.mayInherit(home, use.name())
                && project.supertypesIn(home.path()).stream()
                        .allMatch(each -> each.length() == 1
                                || project.pathOfType(each, home).isPresent());
    }

    /** A Go type's methods may be in the edited file too. */
    private List<Declaration> membersOf(Declaration type) {
        return Stream.of(project.codeOf(type), code)
                .distinct()
                .flatMap(each -> each.membersOf(type).stream())
                .toList();
    }

    private List<Declaration> peersOf(Declaration member) {
        return member.file().declarations().stream()
                .filter(each -> Code.isMember(each)
                        && each.owner().equals(member.owner())
                        && each.qualifier().equals(member.qualifier()))
                .toList();
    }

    private Optional<Declaration> member(String name) {
        return project.declarers(name, code).stream()
                .limit(1)
                .flatMap(path -> project.code(path).stream())
                .flatMap(other -> other.named(name).stream())
                .filter(Code::isMember)
                .findFirst();
    }

    private List<Finding> inModule(Mention use, String module) {
        List<String> paths = project.modules().pathsOf(module, code);
        if (paths.isEmpty()
                || (code.dialect() == Dialect.PYTHON
                        && !project.modules()
                                .pathsOf(Modules.submodule(module, use.name()), code)
                                .isEmpty())) {
            return List.of();
        }
        Optional<Node> old = file.replacedBy(use);
        boolean isNew = project.isNew(use.name(), code);
        List<String> holders = paths.stream()
                .filter(path -> project.linesWith(use.name(), path).length > 0)
                .toList();
        if (!holders.isEmpty() && (code.dialect() != Dialect.SCRIPT || isExported(use.name(), holders.get(0)))) {
            return List.of();
        }
        // A module may pass on what another exports.
        if (holders.isEmpty()
                && !isNew
                && (code.dialect() == Dialect.GO
                        || project.text(paths.get(0)).lines().stream().anyMatch(PASSES_ON.asPredicate()))) {
            return List.of();
        }
        String path = old.flatMap(name -> paths.stream()
                        .filter(each -> project.seemsToDeclare(each, name.text()))
                        .findFirst())
                .orElse(paths.get(0));
        Homes homes = new Homes(use, project, "which `" + module + "` does not offer by that name");
        project.code(path).ifPresent(home -> {
            Optional<Declaration> hidden = home.named(use.name()).stream()
                    .filter(each -> !home.isLocal(each) && !Code.isMember(each))
                    .findFirst();
            boolean reexports = FileName.of(path).stem().matches("index|__init__");
            Optional<Place> list = ExportList.gapFor(use.name(), home);
            list.ifPresent(place -> homes.at(place, Rule.IN_EXPORTS));
            if (hidden.isPresent()) {
                if (list.isEmpty()) {
                    homes.at(home.line(home.lineOf(hidden.get().nameNode())), Rule.AS_EXPORTED);
                }
            } else if (holders.isEmpty() && (isNew || !reexports)) {
                List<Declaration> all = home.topLevel();
                old.flatMap(name -> all.stream()
                                .filter(each -> each.name().equals(name.text()))
                                .findFirst())
                        .ifPresent(homes::inPlaceOf);
                Likeness.closest(use.name(), all, Declaration::name)
                        .ifPresent(alike -> homes.after(alike, Rule.AFTER_LIKE_EXPORT));
                Homes.last(all).ifPresent(end -> homes.after(end, Rule.AT_END_OF_MODULE));
            }
        });
        return homes.findings();
    }

    /** By the shape of its lines, which spares parsing every module that something is imported from. */
    private boolean isExported(String name, String path) {
        Text text = project.text(path);
        return IntStream.of(project.linesWith(name, path))
                .mapToObj(text::line)
                .anyMatch(line -> line.contains("export")
                        || line.matches(
                                "\\s+(?:[\\w$]+ as |type )?" + Pattern.quote(name) + "(?:,|:.*|\\s*\\(.*\\{)?"));
    }
}
