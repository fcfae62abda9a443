package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.Finished;
import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

/** Code that still works after a change is left alone. */
class KeptNamesTest {
    @Test
    void anOldNameThatIsAssignedTheNewOneLivesOn() {
        Scenario.of("""
                        --- a.py
                        try:
                            import fast
                        except ImportError:
                            Reader = None
                        else:
                            class Reader:
                                def read(self):
                                    return fast.read()
                        --- b.py
                        from a import Reader
                        Reader()
                        """)
                .edit("a.py", "class Reader", "class FastReader")
                .edit("a.py", "fast.read()\n", "fast.read()\n    Reader = FastReader\n")
                .findsNothing();
    }

    @Test
    void anOldNameThatIsAssignedAWrapperOfTheNewOneLivesOn() {
        Scenario.of("""
                        --- a.py
                        from functools import cache
                        class Atlas:
                            def __init__(self):
                                self.size = 0

                            def route(self, town):
                                return [town]

                            def trip(self):
                                return self.route("Bern")
                        """)
                .edit("a.py", "def route", "def plan_route")
                .edit("a.py", "size = 0\n", "size = 0\n        self.route = cache(self.plan_route)\n")
                .findsNothing();
        Scenario.of("""
                        --- a.js
                        import { memoize } from 'tools';
                        export class Atlas {
                            constructor() {
                                this.size = 0;
                            }
                            route(town) { return [town]; }
                            trip() { return this.route('Bern'); }
                        }
                        """)
                .edit("a.js", "route(town)", "planRoute(town)")
                .edit("a.js", "size = 0;\n", "size = 0;\n        this.route = memoize(this.planRoute);\n")
                .findsNothing();
        Scenario.of("""
                        --- a.ts
                        import { memoize } from 'tools';
                        export function route(town: string) { return [town]; }
                        export const size = 0;
                        --- b.ts
                        import { route } from './a';
                        route('Bern');
                        """)
                .edit("a.ts", "function route", "function planRoute")
                .edit("a.ts", "size = 0;\n", "size = 0;\nexport const route: Function = memoize(planRoute);\n")
                .findsNothing();
        Scenario.of("""
                        --- go.mod
                        module atlas
                        --- a.go
                        package atlas
                        import "sync"
                        func roads() int { return 7 }
                        func Size() int { return roads() }
                        """)
                .edit("a.go", "func roads", "func countRoads")
                .edit("a.go", "return roads() }\n", "return roads() }\nvar roads = sync.OnceValue(countRoads)\n")
                .findsNothing();
    }

    @Test
    void aKeywordOrAnotherObjectsAttributeKeepsNoName() {
        Scenario.of("""
                        --- a.py
                        import net
                        limit = 3
                        print(limit)
                        """)
                .edit("a.py", "limit = 3\n", "retries = 3\n")
                .edit("a.py", "print(limit)\n", "print(limit)\nnet.connect(limit=retries)\nnet.limit = retries\n")
                .writes("--- a.py\n- print(limit)\n+ print(retries)\n");
    }

    @Test
    void aLocalInAWiderScopeDoesNotTakeTheUsesOfAnOuterOne() {
        Scenario.of("""
                        --- go.mod
                        module atlas
                        --- a.go
                        package atlas
                        func measure(road string) (int, int) { return len(road), 0 }
                        func Report(road string, toll int) int {
                            if road != "" {
                                if length, toll := measure(road); length > toll {
                                    return 0
                                }
                                return toll
                            }
                            return 1
                        }
                        """)
                .edit(
                        "a.go",
                        "if length, toll := measure(road); length > toll {",
                        "length, fee := measure(road)\n        if length > fee {")
                .findsNothing();
        Scenario.of("""
                        --- a.ts
                        export function report(roads: string[], toll: number) {
                            if (roads.length > 0) {
                                for (let toll = roads.length; toll > 0; ) { break; }
                                return toll;
                            }
                        }
                        """)
                .edit("a.ts", "for (let toll = roads.length; toll > 0; )", "let left = roads.length; while (left > 0)")
                .findsNothing();
        Scenario.of("""
                        --- A.java
                        class A {
                            int toll;
                            int report(String road) {
                                for (int toll = road.length(); toll > 0; ) { break; }
                                return toll;
                            }
                        }
                        """)
                .edit(
                        "A.java",
                        "for (int toll = road.length(); toll > 0; )",
                        "int left = road.length(); while (left > 0)")
                .findsNothing();
    }

    @Test
    void aNamelessParameterWithAnotherTypeIsTheSameParameter() {
        String project = """
                --- go.mod
                module atlas
                --- a.go
                package atlas
                type Road struct{}
                type Way = Road
                type Walker interface{ Walk(Road) }
                --- b.go
                package atlas
                type Hiker struct{}
                func (Hiker) Walk(Road) {}
                func Start(w Walker) { w.Walk(Road{}) }
                var _ Walker = Hiker{}
                """;

        Scenario.of(project).edit("a.go", "Walk(Road)", "Walk(Way)").findsNothing();
        Scenario.of(project)
                .edit("a.go", "Walk(Road)", "Walk(int)")
                .leavesUnresolved("b.go:3")
                .writes("");
        Scenario.of(project.replace("Walk(Road)", "Walk(road Road)"))
                .edit("a.go", "road Road", "road int")
                .leavesUnresolved("b.go:3");
    }

    @Test
    void aNewParameterTakesOverTheNameThatARenameFreed() {
        Scenario.of("""
                        --- a.py
                        import sys
                        out = sys.stdout

                        def show(text):
                            out.write(text)

                        def flush():
                            out.flush()
                        """)
                .edit("a.py", "out = sys", "default_out = sys")
                .edit("a.py", "show(text)", "show(text, out=default_out)")
                .writes("--- a.py\n- out.flush()\n+ default_out.flush()\n");
    }

    @Test
    void aParameterThatGaveWayToAnotherAndAnOptionalOneKeepsItsArguments() {
        Scenario.of(
                        "--- a.py\ndef mark(item, key: tuple | str):\n    pass\n--- b.py\nfrom a import mark\nmark(1, 'new')\n")
                .edit("a.py", "key: tuple | str", "tag: str, many: bool = False")
                .findsNothing();
    }

    @Test
    void aVariableThatGaveItsNameBackToAFunctionCanCallIt() {
        Scenario.of("""
                        --- lists.ts
                        export function isList(value: unknown) { return Array.isArray(value); }
                        --- a.ts
                        export function size(value: unknown) {
                            const isList = Array.isArray(value);
                            return isList ? 2 : 1;
                        }
                        """)
                .edit("a.ts", "export function", "import { isList } from './lists';\nexport function")
                .edit("a.ts", "isList = Array.isArray(", "isMany = isList(")
                .edit("a.ts", "isList ?", "isMany ?")
                .findsNothing();
    }

    @Test
    void aFileThatIsTooLargeToParseIsNamedAndHoldsUpNoOther() {
        Findings findings = Scenario.of("--- a.py\ndef total():\n    pass\n--- b.py\nfrom a import total\n--- data.py\n"
                        + "total()\n".repeat(150_000))
                .edit("a.py", "total", "grand_total")
                .find();

        assertThat(findings.places()).map(place -> place.place().path()).containsExactly("b.py");
        assertThat(findings.notes()).anyMatch(note -> note.startsWith("data.py is too large"));
    }

    @Test
    void aConflictIsNoPlace() {
        Finished finished = Scenario.of("""
                        --- a.py
                        def total():
                            return 1
                        --- b.py
                        import a
                        a.total()
                        """ + "<".repeat(7) + " ours\nx = a.total()\n" + "=".repeat(7)
                        + "\ny = a.total()\n" + ">".repeat(7) + " theirs\n")
                .edit("a.py", "total", "grand_total")
                .writes("--- b.py\n- a.total()\n+ a.grand_total()\n");

        assertThat(finished.left().notes()).anyMatch(note -> note.contains("conflict in b.py"));
    }

    @Test
    void aModulesHookKeepsOnlyTheNamesThatItAnswersFor() {
        String hook =
                "--- a.py\ndef echo():\n    pass\n\ndef __getattr__(name):\n    if %s:\n        return globals()[f'_{name}']\n    raise AttributeError(name)\n--- b.py\nfrom a import echo\n";

        Scenario.of(hook.formatted("name in {'old', 'older'}"))
                .edit("a.py", "echo", "emit")
                .finishesAs("--- b.py\nfrom a import emit\n");
        Findings open = Scenario.of(hook.formatted("name in OLD"))
                .edit("a.py", "echo", "emit")
                .find();
        assertThat(open.places()).isEmpty();
        assertThat(open.notes()).anyMatch(note -> note.contains("at run time"));
    }
}
