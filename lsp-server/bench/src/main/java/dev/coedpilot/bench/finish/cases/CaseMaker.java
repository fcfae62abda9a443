package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.cases.Mention.Meaning;
import dev.coedpilot.bench.finish.cases.Mention.Role;
import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.bench.finish.check.Overlay;
import dev.coedpilot.bench.finish.check.Problem;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks declarations at random, edits them, and keeps an edit if the compiler finds it fit. It never asks the lane. */
public final class CaseMaker {
    private static final int MOST_BROKEN = 500;

    /** How many declarations the compiler is asked about for one case. */
    private static final int TRIES = 25;

    private final Checkout checkout;
    private final Oracle oracle;
    private final long seed;
    private final boolean checksWhole;
    private final List<Declaration> declarations;
    private final UnrelatedEdits unrelated;

    /** @param checksWhole whether every file is checked, not only those that name the declaration or its owner */
    public CaseMaker(Checkout checkout, Oracle oracle, long seed, boolean checksWhole) {
        this.checkout = checkout;
        this.oracle = oracle;
        this.seed = seed;
        this.checksWhole = checksWhole;
        declarations = checkout.files().keySet().stream()
                .filter(path ->
                        oracle.paths().contains(path) && checkout.dialect().isOf(path))
                .flatMap(path -> checkout.parse(checkout.files(), path).stream())
                .filter(file -> file.errors().isEmpty())
                .flatMap(file -> file.declarations().stream())
                .toList();
        unrelated = new UnrelatedEdits(checkout.dialect(), declarations);
    }

    /** Empty if no declaration lends itself, other than those of the earlier cases of the kind. */
    public Optional<EditCase> make(EditKind kind, List<EditCase> earlier) {
        List<String> taken = earlier.stream()
                .filter(made -> made.kind() == kind)
                .map(EditCase::summary)
                .toList();
        String id = kind + "-" + (taken.size() + 1);
        Random random = new Random(seed * 31 + id.hashCode());
        Targets targets = new Targets(checkout.dialect());
        List<Declaration> choices = declarations.stream()
                .filter(target -> targets.fits(kind, target))
                .filter(target -> taken.stream().noneMatch(summary -> summary.startsWith(Trees.lineOf(target) + ": ")))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(choices, random);
        Iterator<Declaration> rest = choices.iterator();
        for (int tries = 0; tries < TRIES && rest.hasNext(); ) {
            Attempt attempt = new Attempt(kind, rest.next(), random);
            Optional<UserEdit> edit = attempt.edit().filter(unused -> attempt.isNamedElsewhere());
            if (edit.isPresent()) {
                tries++;
                Optional<EditCase> made = attempt.judged(id, edit.get());
                if (made.isPresent()) {
                    return made;
                }
            }
        }
        return Optional.empty();
    }

    /** One kind of edit on one declaration. */
    private final class Attempt {
        private final EditKind kind;
        private final Declaration target;
        private final Random random;
        private final MoveEdits moves;

        /** What its uses name: for Python's and TypeScript's constructors that is the class. */
        private final Declaration named;

        private final boolean isFile;
        private final String name;
        private final String newName;

        Attempt(EditKind kind, Declaration target, Random random) {
            this.kind = kind;
            this.target = target;
            this.random = random;
            moves = new MoveEdits(checkout, random);
            boolean isJava = checkout.dialect() == Dialect.JAVA;
            named = target.kind() == Declaration.Kind.CONSTRUCTOR && !isJava
                    ? target.owner().orElse(target)
                    : target;
            isFile = kind == EditKind.MOVE_FILE && !isJava;
            name = isFile ? moves.nameOf(target.file()) : named.name();
            newName = kind.isRename() ? freshName() : name;
        }

        /** In the old one's style, so that it stays as visible. Half of them share nothing with it. */
        private String freshName() {
            String stem = random.nextBoolean()
                    ? name
                    : name.replaceFirst("[^_$].*", name.matches("[_$]*[A-Z].*") ? "Quoll" : "quoll");
            if (name.length() > 1 && name.equals(name.toUpperCase(Locale.ROOT))) {
                return stem.toUpperCase(Locale.ROOT) + "_VARIANT";
            }
            return stem
                    + (checkout.dialect() == Dialect.PYTHON && target.kind() != Declaration.Kind.TYPE
                            ? "_variant"
                            : "Variant");
        }

        Optional<UserEdit> edit() {
            SignatureEdits signatures = new SignatureEdits(checkout.dialect(), random);
            return switch (kind) {
                case ADD_PARAMETER, REMOVE_PARAMETER, REORDER_PARAMETERS, SEVERAL_PARAMETERS ->
                    signatures.parameters(kind, target);
                case CHANGE_RESULT -> signatures.result(target);
                case MAKE_ASYNC -> signatures.async(target);
                case ADD_ABSTRACT_METHOD -> signatures.abstractMethod(target);
                case MOVE_DECLARATION -> moves.declaration(target);
                case MOVE_FILE -> moves.file(target.file());
                case DELETE ->
                    Trees.ownLines(target)
                            .map(lines -> UserEdit.of("deleted `" + name + "`", target.file(), TextEdit.delete(lines)));
                default -> Optional.of(renamedAt(target.file(), target.nameNode()));
            };
        }

        private UserEdit renamedAt(SourceFile file, Node token) {
            return UserEdit.of(
                    "renamed `" + name + "` to `" + newName + "` at " + Trees.lineOf(token, file),
                    file,
                    new TextEdit(token.span(), newName));
        }

        /** Spares the compiler the declarations that nothing uses, such as tests. */
        boolean isNamedElsewhere() {
            return (!isFile && target.file().names(name).size() > 1)
                    || pathsWith(name).stream()
                            .anyMatch(path -> !path.equals(target.file().path()));
        }

        private Set<String> pathsWith(String word) {
            boolean isPrivateToFile = !isFile
                    && target.isLocal()
                    && !(checkout.dialect() == Dialect.PYTHON && target.kind() == Declaration.Kind.PARAMETER);
            return isPrivateToFile ? Set.of(target.file().path()) : Checkout.pathsWith(checkout.files(), word);
        }

        private Set<String> focus() {
            // What inherits from a type need not name it. In TypeScript a whole check takes too long to try many.
            if (checksWhole || (kind == EditKind.ADD_ABSTRACT_METHOD && checkout.dialect() != Dialect.TYPESCRIPT)) {
                return new TreeSet<>(oracle.paths());
            }
            Set<String> focus = new TreeSet<>(pathsWith(name));
            target.owner()
                    .filter(unused -> !target.isLocal())
                    .ifPresent(owner -> focus.addAll(pathsWith(owner.name())));
            focus.retainAll(oracle.paths());
            return focus;
        }

        Optional<EditCase> judged(String id, UserEdit plain) {
            if (!pathsWith(newName).isEmpty() && !target.isLocal() && kind.isRename()) {
                return Optional.empty();
            }
            Optional<List<Mention>> found = isFile
                    ? Optional.of(oracle.words(pathsWith(name), name))
                            .filter(words -> words.stream().anyMatch(word -> word.role() == Role.IMPORT))
                    : oracle.references(checkout.files(), pathsWith(name), named)
                            .filter(references ->
                                    !references.isBoundByLibrary() || named.kind() == Declaration.Kind.TYPE)
                            .map(Oracle.References::mentions)
                            .filter(mentions -> isWorthEditing(mentions, plain));
            if (found.isEmpty()) {
                return Optional.empty();
            }
            Map<String, List<TextEdit>> others = unrelated.around(target, random);
            if (kind != EditKind.RENAME_AT_USE) {
                return withTruth(id, mixed(plain, others), mixed(plain, others), found.get());
            }
            // One renamed use is one error. What is left to do shows once the declaration is renamed too.
            List<Mention> uses =
                    same(found.get(), Role.CALL, Role.VALUE).collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(uses, random);
            return uses.stream().findFirst().flatMap(use -> {
                SourceFile file =
                        checkout.parse(checkout.files(), use.line().path()).orElseThrow();
                Node token = Trees.at(file, use.line(), use.column());
                UserEdit edit = mixed(renamedAt(file, token), others);
                boolean isBroken = token.isName()
                        && !token.type().startsWith("shorthand")
                        && oracle.newErrors(edit.madeIn(checkout.files()), Set.of()).stream()
                                .anyMatch(error -> error.message().contains(newName));
                return isBroken
                        ? withTruth(
                                id,
                                edit,
                                edit.and(
                                        target.file().path(),
                                        new TextEdit(target.nameNode().span(), newName)),
                                found.get())
                        : Optional.empty();
            });
        }

        private boolean isWorthEditing(List<Mention> mentions, UserEdit edit) {
            if (kind == EditKind.ADD_ABSTRACT_METHOD || kind == EditKind.MOVE_DECLARATION) {
                return true;
            }
            // The body of an override may need what is removed.
            if (edit.summary().startsWith("removed")
                    && named.equals(target)
                    && same(mentions, Role.DECLARATION).count() > 1) {
                return false;
            }
            // What is never called is a callback, whose signature is for its caller to say.
            return (kind.changesParameters() || kind == EditKind.CHANGE_RESULT || kind == EditKind.MAKE_ASYNC)
                    ? same(mentions, Role.CALL).findAny().isPresent()
                    : same(mentions, Role.values()).count() > 1;
        }

        private Optional<EditCase> withTruth(String id, UserEdit edit, UserEdit revealing, List<Mention> before) {
            Map<String, Text> edited = edit.madeIn(checkout.files());
            Map<String, Text> revealed = revealing.madeIn(checkout.files());
            Set<String> focus = focus();
            if (kind == EditKind.MOVE_FILE
                    && !isFile
                    && !oracle.newErrors(moves.withImports(target.file(), edited), focus)
                            .isEmpty()) {
                return Optional.empty();
            }
            Lineage lineage = new Lineage(checkout.files(), edited);
            List<Mention> mentions = before.stream()
                    .filter(mention -> named.equals(target) || mention.role() == Role.CALL || !mention.is(Meaning.SAME))
                    .flatMap(mention -> mention.through(lineage).stream())
                    .toList();
            List<Problem> errors = oracle.newErrors(revealed, focus);
            Optional<Declaration> now = editedDeclaration(edit, revealed, lineage);
            BrokenPlaces places = new BrokenPlaces(checkout, revealed, kind, name, now);
            List<BrokenPlace> broken = places.of(errors, mentions);
            boolean isFit = !broken.isEmpty()
                    && broken.size() <= MOST_BROKEN
                    && Overlay.between(checkout.files(), revealed).written().keySet().stream()
                            .allMatch(path -> checkout.parse(revealed, path)
                                    .filter(file -> !file.errors().isEmpty())
                                    .isEmpty())
                    && !(kind.changesParameters() && places.isBodyBroken(errors, mentions));
            return Optional.of(new EditCase(
                            id,
                            kind,
                            Trees.lineOf(target) + ": " + edit.summary(),
                            name,
                            newName,
                            now.map(Trees::lineOf).orElse(null),
                            edit.values(),
                            Overlay.between(checkout.files(), edited),
                            focus,
                            errors,
                            broken,
                            mentions))
                    .filter(unused -> isFit);
        }

        private Optional<Declaration> editedDeclaration(UserEdit edit, Map<String, Text> files, Lineage lineage) {
            if (isFile || kind == EditKind.DELETE) {
                return Optional.empty();
            }
            String own = kind.isRename() ? newName : target.name();
            Stream<Line> homes = kind == EditKind.MOVE_DECLARATION
                    ? Stream.concat(edit.created().keySet().stream(), edit.edits().keySet().stream())
                            .filter(path -> !pathsWith(name).contains(path))
                            .map(path -> new Line(path, 0))
                    : lineage.follow(Trees.lineOf(target)).stream();
            return homes.flatMap(
                            line -> checkout
                                    .parse(files, line.path())
                                    .flatMap(file -> Trees.declarationNear(file, own, line.index()))
                                    .stream())
                    .findFirst();
        }
    }

    private static Stream<Mention> same(List<Mention> mentions, Role... roles) {
        return mentions.stream()
                .filter(mention -> mention.is(Meaning.SAME) && List.of(roles).contains(mention.role()));
    }

    private static UserEdit mixed(UserEdit edit, Map<String, List<TextEdit>> others) {
        UserEdit mixed = edit;
        for (Map.Entry<String, List<TextEdit>> file : others.entrySet()) {
            for (TextEdit other : file.getValue()) {
                mixed = mixed.and(file.getKey(), other);
            }
        }
        return mixed;
    }
}
