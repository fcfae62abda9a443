package dev.coedpilot.eclipse.core.model;

import static java.util.Objects.requireNonNull;

/** What the user asked for cannot be done. The message is a sentence for them, and nothing has changed. */
public final class Refusal extends RuntimeException {
    public Refusal(String message) {
        super(message);
    }

    public Refusal(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    public static Refusal changed(SourceFile file) {
        return new Refusal(file.name() + " has changed since this was suggested, so nothing was applied.");
    }

    public static Refusal outsideTheWorkspace(SourceFile file) {
        return new Refusal(file.name() + " is outside the workspace; open it first.");
    }

    /** The model may check an early flag, and rewrite its fixes, while their list is open. */
    public static Refusal changedOrRevised(SourceFile file) {
        return new Refusal(file.name()
                + " has changed since this was suggested, or the suggestion was revised, so nothing was applied.");
    }
}
