package dev.coedpilot.engine.model;

/** The back ends that one engine runs on. */
public record Models(
        InputMeter meter, LineModel lines, EditModel edits, AnswerScorer scorer, DependencyModel dependencies) {

    /** The same models, answering a recent call again from memory. For use by one thread at a time. */
    public Models remembering() {
        RecentCalls recent = new RecentCalls(this);
        return new Models(meter, recent, recent, recent, dependencies);
    }
}
