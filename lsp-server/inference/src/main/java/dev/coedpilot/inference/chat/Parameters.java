package dev.coedpilot.inference.chat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The limit and the temperature of one call, which change as the endpoint objects: four times at most. */
final class Parameters {
    /** Reasoning counts against the limit of a reply. */
    private static final int REASONING_TOKENS = 8192;

    /** A refusal of the limit's size may name both parameters too. */
    private static final Pattern REPLACED = Pattern.compile("(?i)unsupported|not supported|deprecated|instead");

    private static final Pattern ABOUT_THE_LIMIT = Pattern.compile("(?i)tokens|context.(?:length|window|size)");

    /** But not as a field of the request, which some refusals quote whole. */
    private static final Pattern ABOUT_THE_TEMPERATURE = Pattern.compile("temperature(?![\\\\\"']+: ?0)");

    private final int tokens;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private Limit limit;

    /** What holds of an endpoint whatever the prompt. Which limits it takes depends on the prompt's length. */
    enum Trait {
        REASONS,
        RENAMED_LIMIT,
        FIXED_TEMPERATURE
    }

    /** In the order in which they are tried. */
    private enum Limit {
        USUAL,
        NONE,
        /** For endpoints that insist on a limit, or have a low one by default. */
        GENEROUS
    }

    Parameters(int tokens, Set<Trait> known) {
        this.tokens = tokens;
        traits.addAll(known);
        limit = known.contains(Trait.REASONS) ? Limit.NONE : Limit.USUAL;
    }

    void addTo(ObjectNode request) {
        if (limit != Limit.NONE) {
            request.put(
                    traits.contains(Trait.RENAMED_LIMIT) ? "max_completion_tokens" : "max_tokens",
                    limit == Limit.USUAL ? tokens : tokens + REASONING_TOKENS);
        }
        if (!traits.contains(Trait.FIXED_TEMPERATURE)) {
            request.put("temperature", 0);
        }
    }

    /**
     * Tells whether there is anything else to try.
     *
     * @param refusal the whole body, as gateways wrap their provider's words in many ways
     */
    boolean adaptToRefusal(String refusal) {
        boolean asksForOtherName = limit != Limit.NONE
                && refusal.contains("max_completion_tokens")
                && REPLACED.matcher(refusal).find();
        return (asksForOtherName && traits.add(Trait.RENAMED_LIMIT))
                || (ABOUT_THE_TEMPERATURE.matcher(refusal).find() && traits.add(Trait.FIXED_TEMPERATURE))
                || (ABOUT_THE_LIMIT.matcher(refusal).find() && tryTheNextLimit());
    }

    /** Tells whether there is anything else to try. */
    boolean adaptToCutOff(Completion partial) {
        if (partial.hasReasoned()) {
            traits.add(Trait.REASONS);
        }
        return (limit == Limit.USUAL || partial.tokens() < tokens + REASONING_TOKENS) && tryTheNextLimit();
    }

    private boolean tryTheNextLimit() {
        boolean hasNext = limit != Limit.GENEROUS;
        limit = limit == Limit.USUAL ? Limit.NONE : Limit.GENEROUS;
        return hasNext;
    }

    /** What later calls can start from, now that these parameters have led to an answer. */
    Set<Trait> confirmedBy(Completion answer) {
        if (limit != Limit.USUAL && answer.hasReasoned()) {
            traits.add(Trait.REASONS);
        }
        return Set.copyOf(traits);
    }
}
