package dev.coedpilot.engine.symbols.diff;

import dev.coedpilot.engine.symbols.diff.DeclarationChange.Renamed;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the renames that a description asks for, as in "rename Catalog.fetchBook to loadBook". */
final class DescribedRenames {
    private static final String NAME = "(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*)";
    private static final String QUOTE = "[`'\"]?";
    private static final Pattern REQUEST = Pattern.compile(
            "(?i)(?<!not |n't |not to |never |no need to |revert |undo |without |instead of )\\brenam(?:e|es|ed|ing)\\s+(?:the\\s+)?"
                    + "(?:(?:method|function|class|type|field|variable|parameter|constant)\\s+)?"
                    + QUOTE + "(?:" + NAME + "(?:\\.|#|::))?" + NAME + "(?:\\(\\))?" + QUOTE
                    + "\\s+(?:to|as|into|->|→)\\s+" + QUOTE + NAME + "(?:\\(\\))?" + QUOTE
                    // In "rename size to something clearer" there is no new name.
                    + "(?=\\s*(?:$|[,;:(\\n]|\\.(?:\\s|$))|\\s+(?:and|in|everywhere|because|for|so|to)\\b)");

    private static final int NAMED_PLACES = 3;

    private DescribedRenames() {}

    static List<Renamed> find(String description, Codebase now, List<Renamed> begun, Consumer<String> notes) {
        List<Renamed> found = new ArrayList<>();
        for (MatchResult request : REQUEST.matcher(description).results().toList()) {
            String from = request.group(2);
            String to = request.group(3);
            if (from.equals(to)
                    || begun.stream().anyMatch(rename -> rename.from().equals(from))) {
                continue;
            }
            List<Declaration> candidates = candidates(now, Optional.ofNullable(request.group(1)), from);
            if (areOneFamily(candidates, now)) {
                Declaration first = candidates.get(0);
                found.add(new Renamed(first, Optional.empty(), from, to, first.file(), first.nameNode()));
            } else if (!candidates.isEmpty()) {
                notes.accept("`" + from + "` is the name of " + candidates.size() + " declarations, as at "
                        + candidates.stream()
                                .limit(NAMED_PLACES)
                                .map(DescribedRenames::place)
                                .collect(Collectors.joining(", "))
                        + ". Rename the right one there, or name its owner, as in `Owner." + from + "`.");
            }
        }
        return found;
    }

    /** Locals count only if nothing else has the name. */
    private static List<Declaration> candidates(Codebase now, Optional<String> owner, String name) {
        List<Declaration> all = now.languages().stream()
                .flatMap(language -> now.filesWith(language, name).stream())
                .flatMap(file -> file.declarations().stream())
                .filter(each -> each.kind() != Declaration.Kind.CONSTRUCTOR
                        && each.nameNode().hasText(name))
                .filter(each -> owner.map(wanted -> isIn(each, wanted)).orElse(true))
                .toList();
        return all.stream().allMatch(Declaration::isLocal)
                ? all
                : all.stream().filter(each -> !each.isLocal()).toList();
    }

    private static boolean isIn(Declaration declaration, String owner) {
        return declaration.qualifier().equals(owner)
                || declaration
                        .owner()
                        .map(Declaration::name)
                        .orElseGet(() -> FileName.of(declaration.file().path()).stem())
                        .equals(owner);
    }

    private static boolean areOneFamily(List<Declaration> candidates, Codebase now) {
        return candidates.size() == 1
                || (!candidates.isEmpty()
                        && now.resolver(candidates.get(0).file().language())
                                .usages(candidates.get(0))
                                .family()
                                .containsAll(candidates.subList(1, candidates.size())));
    }

    private static String place(Declaration declaration) {
        return declaration.file().path() + ":"
                + (declaration.file().lineOf(declaration.nameNode().start()) + 1);
    }
}
