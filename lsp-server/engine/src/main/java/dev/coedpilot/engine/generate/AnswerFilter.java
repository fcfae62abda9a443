package dev.coedpilot.engine.generate;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Masking;
import dev.coedpilot.engine.secrets.Secrets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells which of the model's answers for one place are worth offering. */
final class AnswerFilter {
    /** An answer that loses code gives way to a careful one that is at least this likely in comparison. */
    private static final double CAREFUL_SHARE = 0.1;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d]+");

    private final List<String> old;
    private final List<Change> priors;
    private final Set<String> removedByPriors = new HashSet<>();
    private final Map<Change, Secrets> secrets = new HashMap<>();

    AnswerFilter(List<String> old, List<Edit> edits) {
        this.old = old;
        priors = edits.stream().map(Edit::change).toList();
        priors.forEach(prior -> removedByPriors.addAll(Names.onlyIn(prior.before(), prior.after())));
    }

    /** Keeps the order. Of answers that differ only in white space, the first stays. */
    List<Answer> worthOffering(List<Answer> answers) {
        Set<String> seen = new HashSet<>();
        List<Answer> useful = answers.stream()
                .filter(answer -> !isUseless(answer) && seen.add(withoutWhiteSpace(answer.lines())))
                .toList();
        return useful.stream()
                .filter(answer -> useful.stream().noneMatch(other -> isCarefulVersion(other, answer)))
                .toList();
    }

    /** Whether it changes nothing that shows, takes back what the user did, or spreads a secret. */
    boolean isUseless(Answer answer) {
        return visible(answer.lines()).equals(visible(old))
                || priors.stream().anyMatch(prior -> reverses(prior, answer.lines()))
                || copiesSecret(answer.lines());
    }

    /** Only the prior edits that could have given it a new word are searched, as one may be a whole file. */
    private boolean copiesSecret(List<String> lines) {
        Set<String> added = words(lines);
        added.removeAll(words(old));
        return Secrets.areAdded(old, lines)
                || priors.stream()
                        .filter(prior -> prior.allLines().stream()
                                .anyMatch(line -> added.stream().anyMatch(line::contains)))
                        .anyMatch(prior -> secrets.computeIfAbsent(prior, Masking::secretsOf)
                                .areCopied(old, lines));
    }

    private static Set<String> words(List<String> lines) {
        return WORD.matcher(String.join("\n", lines))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** There or anywhere else: the same lines the other way round, or the same renaming. */
    private boolean reverses(Change prior, List<String> lines) {
        NameChange names = NameChange.between(prior.before(), prior.after());
        boolean renames = !names.removed().isEmpty() && !names.added().isEmpty();
        return (renames && NameChange.between(old, lines).equals(names.reversed()))
                || (withoutWhiteSpace(old).equals(withoutWhiteSpace(prior.after()))
                        && withoutWhiteSpace(lines).equals(withoutWhiteSpace(prior.before())));
    }

    /**
     * The model tends to copy a prior edit's new line, and so to lose whatever else the old line held. The careful
     * version makes the same change but keeps the names that no prior edit took out.
     */
    private boolean isCarefulVersion(Answer other, Answer answer) {
        NameChange made = NameChange.between(old, answer.lines());
        NameChange careful = made.removingOnly(removedByPriors);
        return !careful.equals(made)
                && !careful.isEmpty()
                && NameChange.between(old, other.lines()).equals(careful)
                && other.probability() >= CAREFUL_SHARE * answer.probability();
    }

    private static List<String> visible(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.isBlank())
                .map(String::stripTrailing)
                .toList();
    }

    private static String withoutWhiteSpace(List<String> lines) {
        return String.join("", lines).replaceAll("\\s+", "");
    }
}
