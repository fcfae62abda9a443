package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/**
 * The paper's worked example and the three tasks of its user study, in code of our own, on the shipped models. Each says how far down the list a user must look to make all the marked changes.
 */
class PaperTasksTest extends OnShippedModel {

    @Test
    void aNewFieldAndItsUseReachTheTwinOfTheirType() {
        check(4, """
                == imports.go
                 package jobs

                 type importQueue struct {
                +\tfilter *pathFilter
                 \twidth  int
                 }

                 func newImportQueue(width int, pattern string) *importQueue {
                 \treturn &importQueue{
                +\t\tfilter: newPathFilter(pattern),
                 \t\twidth:  width,
                 \t}
                 }

                 func (j *Import) start(step string) bool {
                -\tlabel := step
                -\tif j.depth > 0 {
                -\t\tlabel = j.label + "." + step
                -\t}
                +\tlabel, wanted := j.queue.filter.label(&j.base, step)
                +\tif !wanted {
                +\t\treturn true
                +\t}
                 \treturn j.queue.run(label)
                 }
                == exports.go
                 package jobs

                 type exportQueue struct {
                >\tfilter *pathFilter
                 \twidth  int
                 }

                 func newExportQueue(width int, pattern string) *exportQueue {
                 \treturn &exportQueue{
                >\t\tfilter: newPathFilter(pattern),
                 \t\twidth:  width,
                 \t}
                 }

                 func (e *Export) start(step string) bool {
                !\tlabel := step
                !\tif e.depth > 0 {
                !\t\tlabel = e.label + "." + step
                !\t}
                >\tlabel, wanted := e.queue.filter.label(&e.base, step)
                >\tif !wanted {
                >\t\treturn true
                >\t}
                 \treturn e.queue.run(label)
                 }
                """);
    }

    @Test
    void aRepeatedBugIsFixedWhereverItIsAndNowhereElse() {
        check(1, """
                == stats.py
                 def running_total(values):
                     totals = []
                -    for i in range(values):
                +    for i in range(len(values)):
                         totals.append(sum(values[: i + 1]))
                     return totals


                 def differences(readings):
                     steps = []
                !    for i in range(readings):
                >    for i in range(len(readings)):
                         steps.append(readings[i] - readings[i - 1])
                     return steps
                == report.py
                 def numbered(rows):
                     lines = []
                !    for i in range(rows):
                >    for i in range(len(rows)):
                         lines.append(f"{i}. {rows[i]}")
                     return lines


                 def widths(cells):
                     return [len(cells[i]) for i in range(len(cells))]
                """);
    }

    @Test
    void theOtherCopiesOfExtractedCodeBecomeCalls() {
        check(1, """
                == orders.py
                +def tidy(text):
                +    text = text.strip().lower()
                +    text = re.sub(r"\\s+", " ", text)
                +    return text.replace("&", "and")
                +
                +
                 def find_customer(name):
                -    name = name.strip().lower()
                -    name = re.sub(r"\\s+", " ", name)
                -    name = name.replace("&", "and")
                +    name = tidy(name)
                     return customers.get(name)


                 def find_product(title):
                !    title = title.strip().lower()
                !    title = re.sub(r"\\s+", " ", title)
                !    title = title.replace("&", "and")
                >    title = tidy(title)
                     return products.get(title)


                 def find_city(city):
                !    city = city.strip().lower()
                !    city = re.sub(r"\\s+", " ", city)
                !    city = city.replace("&", "and")
                >    city = tidy(city)
                     return cities.get(city)
                """);
    }

    @Test
    void aNewParameterIsThreadedThroughAnotherClassAndItsCaller() {
        check(2, """
                == classifiers.py
                 class Neighbours:
                -    def __init__(self, size):
                +    def __init__(self, size, scale):
                         self.size = size
                +        self.scale = scale

                     def fit(self, vectors, labels):
                +        if self.scale:
                +            vectors = normalise(vectors)
                         self.tree = build_tree(vectors, labels)


                 class Perceptron:
                !    def __init__(self, rate):
                >    def __init__(self, rate, scale):
                         self.rate = rate
                >        self.scale = scale

                     def fit(self, vectors, labels):
                >        if self.scale:
                >            vectors = normalise(vectors)
                         self.weights = descend(vectors, labels, self.rate)
                == train.py
                 def train_neighbours(data, size, scale):
                !    model = Neighbours(size)
                >    model = Neighbours(size, scale)
                     model.fit(data.vectors, data.labels)
                     return model
                """);
    }

    /** At each step one of the first suggestions makes a marked change exactly, and no wrong one before it is flagged. */
    private static void check(int ranks, String text) {
        Fixture fixture = Fixture.of(text);
        Predictor predictor = predictor();
        History history = fixture.history();
        Map<String, Text> files = new HashMap<>(fixture.input().snapshot().files());
        Function<Suggestion, Text> applied =
                suggestion -> files.get(suggestion.place().path())
                        .replace(suggestion.place().range(), suggestion.best().lines());
        Predicate<Suggestion> isRight = suggestion -> {
            Text finished = fixture.finished().get(suggestion.place().path());
            return Diff.between(applied.apply(suggestion), finished).hunks().size()
                    < Diff.between(files.get(suggestion.place().path()), finished)
                            .hunks()
                            .size();
        };
        while (!files.equals(fixture.finished())) {
            Suggestion taken = predictor
                    .suggestions(
                            new PredictionInput(new Snapshot(files), history.edits(), ""),
                            any -> true,
                            Cancellation.NEVER)
                    .limit(ranks)
                    .filter(isRight.or(suggestion -> suggestion.location().flagged()))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("nothing right for " + files));
            assertThat(taken).matches(isRight);
            Text changed = applied.apply(taken);
            history = history.with(taken.place().path(), files.put(taken.place().path(), changed), changed);
        }
    }
}
