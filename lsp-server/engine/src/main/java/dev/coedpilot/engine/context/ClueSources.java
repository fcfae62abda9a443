package dev.coedpilot.engine.context;

import dev.coedpilot.engine.context.Clue.Role;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.model.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Turns the recent edits and the description into weighted clues. */
final class ClueSources {

    private static final int MAX_CLUES = 48;

    /** The words of a name together count for this share of the name. */
    private static final double WORD_SHARE = 0.7;

    /** High, so that one rare name outweighs several common ones. */
    private static final int RARITY_POWER = 3;

    private final PredictionInput input;
    private final ToDoubleFunction<Term> rarity;

    private ClueSources(PredictionInput input, ToDoubleFunction<Term> rarity) {
        this.input = input;
        this.rarity = rarity;
    }

    static List<ClueSource> of(PredictionInput input, ToDoubleFunction<Term> rarity) {
        ClueSources sources = new ClueSources(input, rarity);
        return Stream.concat(input.recentEdits().stream().map(sources::ofEdit), sources.ofDescription().stream())
                .toList();
    }

    private ClueSource ofEdit(Edit edit) {
        Change change = edit.change();
        Map<String, Role> roles = new LinkedHashMap<>();
        Names.onlyIn(change.before(), change.after()).forEach(name -> roles.put(name, Role.REMOVED));
        Names.in(change.before()).forEach(name -> roles.putIfAbsent(name, Role.KEPT));
        Names.in(change.after()).forEach(name -> roles.putIfAbsent(name, Role.ADDED));
        Names.in(input.declaration(edit).stream().toList()).forEach(name -> roles.putIfAbsent(name, Role.DECLARATION));
        Stream.of(change.above(), change.below())
                .forEach(lines -> Names.in(lines).forEach(name -> roles.putIfAbsent(name, Role.NEARBY)));
        return new ClueSource(Optional.of(edit), clues(roles, change.before().isEmpty()));
    }

    private Optional<ClueSource> ofDescription() {
        Map<String, Role> roles = new LinkedHashMap<>();
        Names.in(List.of(input.description())).forEach(name -> roles.put(name, Role.DESCRIBED));
        return roles.isEmpty() ? Optional.empty() : Optional.of(new ClueSource(Optional.empty(), clues(roles, false)));
    }

    private List<Clue> clues(Map<String, Role> roles, boolean isInsertion) {
        List<Clue> unrated = new ArrayList<>();
        // A bound on the look-ups for a huge edit. The names that matter most were put in first.
        roles.entrySet().stream().limit(2L * MAX_CLUES).forEach(named -> {
            String name = named.getKey();
            Role role = named.getValue();
            if (role == Role.REMOVED || !Names.isKeyword(name)) {
                double weight = weight(role, isInsertion);
                unrated.add(new Clue(Term.name(name), role, weight));
                List<String> words = Names.words(name);
                words.forEach(word -> unrated.add(new Clue(Term.word(word), role, weight * WORD_SHARE / words.size())));
            }
        });
        Set<Term> seen = new HashSet<>();
        return unrated.stream()
                .map(clue -> new Clue(
                        clue.term(),
                        clue.role(),
                        clue.weight() * Math.pow(rarity.applyAsDouble(clue.term()), RARITY_POWER)))
                .sorted(Comparator.comparingDouble(Clue::weight).reversed())
                .filter(clue -> seen.add(clue.term()))
                .limit(MAX_CLUES)
                .toList();
    }

    private static double weight(Role role, boolean isInsertion) {
        return switch (role) {
            case REMOVED -> 2;
            case KEPT, DESCRIBED -> 1;
            case ADDED -> 0.6;
            case NEARBY, DECLARATION -> isInsertion ? 0.8 : 0.3;
        };
    }
}
