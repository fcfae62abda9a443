package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

/** How far a change of one method reaches into those that it overrides, and those that override it. */
class FamiliesTest {
    private static final String SHAPES = """
            --- Shape.java
            abstract class Shape {
                abstract double area(double scale);

                String label(int width) { return ""; }
            }
            --- Disc.java
            class Disc extends Shape {
                double area(double factor) { return factor; }

                String label(int width) { return "disc"; }
            }
            --- Sheet.java
            class Sheet {
                double ink(Shape shape) { return shape.area(1); }

                String title(Disc disc) { return disc.label(2); }
            }
            """;

    private static final String VALVE = """
            --- go.mod
            module example.test/pipes
            --- valve.go
            package pipes

            type Valve struct{}

            func (v Valve) Close() error { return nil }

            func drain(v Valve) error { return v.Close() }
            """;

    @Test
    void anImplementationTakesItsAbstractMethodAlong() {
        Scenario.of(SHAPES).edit("Disc.java", "area", "surface").writes("""
                --- Shape.java
                - abstract double area(double scale);
                + abstract double surface(double scale);
                --- Sheet.java
                - double ink(Shape shape) { return shape.area(1); }
                + double ink(Shape shape) { return shape.surface(1); }
                """);
    }

    @Test
    void anOverrideThatNeedNotBeOneJustStopsBeingOne() {
        Scenario.of(SHAPES).edit("Disc.java", "label", "caption").findsNothing();
        Scenario.of(SHAPES)
                .edit("Disc.java", "int width", "int width, int height")
                .findsNothing();
    }

    @Test
    void anOverrideKeepsItsOwnNamesAndIsOneChangeWithTheMethodOnceBothAreEdited() {
        Scenario scenario = Scenario.of(SHAPES)
                .edit("Shape.java", "double scale", "boolean exact, double scale")
                .value("exact", "true");
        String call = """
                --- Sheet.java
                - double ink(Shape shape) { return shape.area(1); }
                + double ink(Shape shape) { return shape.area(true, 1); }
                """;

        scenario.writes("""
                --- Disc.java
                - double area(double factor) { return factor; }
                + double area(boolean exact, double factor) { return factor; }
                """ + call);
        assertThat(scenario.edit("Disc.java", "double factor", "boolean exact, double factor")
                        .writes(call)
                        .found()
                        .changes())
                .hasSize(1);
    }

    @Test
    void anOverrideThatNowOverridesAnotherMethodChangesNeither() {
        String project = """
                --- Pen.java
                class Pen {
                    void draw() {}
                    void draw(int width) {}
                    void trace() {}
                    void sign() { draw(); }
                }
                --- Quill.java
                class Quill extends Pen {
                    @Override void draw() {}
                }
                """;

        Scenario.of(project).edit("Quill.java", "draw()", "draw(int width)").findsNothing();
        Scenario.of(project).edit("Quill.java", "draw()", "trace()").findsNothing();
    }

    @Test
    void anOverrideHandsItsNewParameterOn() {
        Scenario.of(SHAPES.replace("return \"disc\";", "return super.label(width);"))
                .edit("Shape.java", "int width", "int width, boolean bold")
                .value("bold", "false")
                .writes("""
                        --- Disc.java
                        - String label(int width) { return super.label(width); }
                        + String label(int width, boolean bold) { return super.label(width, bold); }
                        --- Sheet.java
                        - String title(Disc disc) { return disc.label(2); }
                        + String title(Disc disc) { return disc.label(2, false); }
                        """);
    }

    @Test
    void anOverrideWhoseOwnParametersWouldShiftIsLeftToTheUser() {
        Scenario.of("""
                        --- a.py
                        class Pump:
                            def run(self, speed): pass
                        class Turbo(Pump):
                            def run(self, speed, boost=0): pass
                        Turbo().run(1, 2)
                        """)
                .edit("a.py", "speed): pass", "speed, quiet=False): pass")
                .leavesUnresolved("a.py:4")
                .writes("");
    }

    @Test
    void anOverrideThatUsesARemovedParameterIsLeftToTheUser() {
        Scenario.of(SHAPES).edit("Shape.java", "double scale", "").leavesUnresolved("Disc.java:2");
    }

    @Test
    void aMethodThatALibraryNamesStillTakesItsOwnCallersAlong() {
        Scenario.of(VALVE).edit("valve.go", ") Close()", ") Shut()").writes("""
                --- valve.go
                - func drain(v Valve) error { return v.Close() }
                + func drain(v Valve) error { return v.Shut() }
                """);
        Scenario.of(VALVE).edit("valve.go", ") Close()", ") Close(force bool)").leavesUnresolved("valve.go:7");
        assertThat(Scenario.of(VALVE)
                        .described("rename Close to Shut")
                        .writes("")
                        .found()
                        .notes())
                .containsExactly("`Close` cannot be renamed to `Shut`, as a library dictates its name.");
    }
}
