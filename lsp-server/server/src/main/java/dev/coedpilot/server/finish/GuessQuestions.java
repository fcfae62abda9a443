package dev.coedpilot.server.finish;

import dev.coedpilot.engine.text.Place;
import dev.coedpilot.server.report.LineNumbers;
import dev.coedpilot.server.report.ListedPlace;
import dev.coedpilot.server.report.ListedRepetition;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.report.TextReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The part of an {@link Interaction} that is about guesses: the repeated changes, and then the flags that are left.
 *
 * @param broken the known places that are left, on which no guess is written
 */
record GuessQuestions(Questions questions, TextReport report, Draft draft, List<Place> broken) {
    private static final String EACH = "e";

    void ask(List<ListedRepetition> repeated, Repetitions texts, List<ListedPlace> flagged) {
        List<ListedPlace> left = new ArrayList<>(flagged);
        for (ListedRepetition change : repeated) {
            String answer = askToShow(change);
            if (answer.equals(Questions.YES)) {
                List<String> notes = new ArrayList<>();
                List<ListedPlace> matches = texts.matches(change, notes::add);
                left.removeIf(guess ->
                        matches.stream().anyMatch(match -> match.place().isSameAs(guess.place())));
                answer = askAboutAll(matches, notes);
            }
            if (answer.equals(Questions.QUIT)) {
                return;
            }
        }
        askAboutEach(left, report::suggestion);
    }

    private String askToShow(ListedRepetition change) {
        report.change(change);
        Map<String, String> choices = new LinkedHashMap<>();
        choices.put(Questions.YES, "show all matches of this change, and then decide");
        choices.put(Questions.NO, "go on, and ask only about those that are flagged");
        return questions.choose("Show the matches", choices);
    }

    /** Returns the last answer. */
    private String askAboutAll(List<ListedPlace> matches, List<String> notes) {
        List<ListedPlace> open =
                matches.stream().filter(match -> open(match).isPresent()).toList();
        open.forEach(match -> report.match(draft.moved(match).orElseThrow()));
        notes.forEach(report::note);
        if (open.isEmpty()) {
            return Questions.NO;
        }
        Map<String, String> choices = new LinkedHashMap<>();
        choices.put(Questions.YES, "accept all that are shown");
        choices.put(EACH, "ask about each");
        choices.put(Questions.NO, "leave them all");
        String answer =
                questions.choose("Accept " + (open.size() > 1 ? "all " : "") + Printable.matches(open.size()), choices);
        if (answer.equals(Questions.YES)) {
            open.forEach(match -> open(match).ifPresent(moved -> draft.accept(moved.plannedFix())));
        }
        return answer.equals(EACH) ? askAboutEach(open, report::match) : answer;
    }

    /** Returns the last answer. */
    private String askAboutEach(List<ListedPlace> guesses, Consumer<ListedPlace> show) {
        Map<String, String> choices = new LinkedHashMap<>();
        choices.put(Questions.YES, "accept this guess");
        choices.put(Questions.ALL, "accept this and all further guesses");
        choices.put(Questions.NO, "leave this place");
        choices.put(Questions.SKIP, "skip the other guesses");
        String answer = "";
        for (int index = 0; index < guesses.size(); index++) {
            Optional<ListedPlace> guess = open(guesses.get(index));
            if (guess.isEmpty()) {
                continue;
            }
            if (!answer.equals(Questions.ALL)) {
                show.accept(guess.get());
                answer = questions.choose("(" + (index + 1) + "/" + guesses.size() + ") Accept this guess", choices);
            }
            if (answer.equals(Questions.SKIP) || answer.equals(Questions.QUIT)) {
                break;
            }
            if (!answer.equals(Questions.NO)) {
                draft.accept(guess.get().plannedFix());
            }
        }
        return answer;
    }

    /** A guess for the draft's texts. If it collides with another place, the user is told and it is empty. */
    private Optional<ListedPlace> open(ListedPlace guess) {
        Optional<ListedPlace> open = draft.moved(guess)
                .filter(moved -> draft.accepts(moved.plannedFix().changes())
                        && !Planner.touches(moved.plannedFix().changes(), broken));
        if (open.isEmpty()) {
            report.note("The guess at " + LineNumbers.name(guess.place())
                    + " is left out, as it collides with another place.");
        }
        return open;
    }
}
