package dev.coedpilot.syntax.java.ecj;

import java.util.Optional;
import java.util.Set;

/** What a name stands for. */
public record Meaning(Status status, Set<Symbol> symbols) {
    public static final Meaning UNKNOWN = new Meaning(Status.OPEN, Set.of());
    public static final Meaning MISSING = new Meaning(Status.DANGLING, Set.of());
    public static final Meaning LIBRARY = of(Symbol.LIBRARY);

    public enum Status {
        /** It is its symbol. Only a static import has several. */
        SETTLED,
        /** It is one of its symbols, or anything if it has none. */
        OPEN,
        /** It stands for nothing. Its symbols are the overloads that it does not fit. */
        DANGLING
    }

    public Meaning {
        symbols = Set.copyOf(symbols);
    }

    public static Meaning of(Symbol symbol) {
        return new Meaning(Status.SETTLED, Set.of(symbol));
    }

    public boolean isDangling() {
        return status == Status.DANGLING;
    }

    public Optional<Symbol> symbol() {
        return status == Status.SETTLED && symbols.size() == 1
                ? symbols.stream().findFirst()
                : Optional.empty();
    }
}
