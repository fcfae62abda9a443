package dev.coedpilot.syntax.python.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private static final String LOAD = """
            --- a.py
            import asyncio
            def load(key):
                return key
            """;

    @Test
    void callsOfANewCoroutineAreAwaitedUnlessTheyAreHandedOn() {
        Scenario.of(LOAD + """
                        async def show(keys):
                            print(load(1))
                            title = load(2).title
                            tasks = [load(key) for key in keys]
                            await asyncio.gather(*tasks, load(3))
                            return await later()
                        def later():
                            return load(4)
                        asyncio.run(load(5))
                        """)
                .edit("a.py", "def load", "async def load")
                .leavesUnresolved()
                .writes("""
                        --- a.py
                        - print(load(1))
                        - title = load(2).title
                        + print(await load(1))
                        + title = (await load(2)).title
                        """);
    }

    @Test
    void aSynchronousCallerIsOfferedToBecomeAsync() {
        Scenario scenario = Scenario.of(LOAD + "def show():\n    load(1)\n")
                .edit("a.py", "def load", "async def load")
                .leavesUnresolved("a.py:5");

        assertThat(scenario.find().places().get(0).offers())
                .map(offer -> offer.title())
                .containsExactly("Make `show` async");
    }

    @Test
    void unpackingMustFitTheNewNumberOfResults() {
        Scenario.of("""
                        --- a.py
                        def split(n):
                            return n, 1
                        a, b = split(1)
                        a, *rest = split(1)
                        both = split(1)
                        a, b = "a b".split()
                        """).edit("a.py", "n, 1", "n, 1, 2").leavesUnresolved("a.py:3");
    }

    @Test
    void aNewAnnotationFlagsReturnsAndOverrides() {
        Scenario.of("""
                        --- a.py
                        class A:
                            def size(self) -> int:
                                return 1
                        class B(A):
                            def size(self) -> int: ...
                        A().size().real
                        """).edit("a.py", "int:\n", "tuple[int, int]:\n").leavesUnresolved("a.py:3", "a.py:5", "a.py:6");
    }

    @Test
    void aResultOfAnotherSortIsFollowedThroughALocal() {
        Scenario.of("""
                        --- a.py
                        import json
                        def title(text) -> str:
                            return json.loads(text)
                        def show(text) -> str:
                            name = title(text)
                            print(name, len(name), name[0])
                            print(name.upper())
                            print(name["a"])
                            return name
                        """)
                .edit("a.py", "title(text) -> str", "title(text) -> list[str]")
                .leavesUnresolved("a.py:3", "a.py:7", "a.py:8", "a.py:9");
    }

    @Test
    void aGeneratorCannotReturnAList() {
        Scenario.of("--- a.py\nfrom typing import Iterator\ndef rows() -> Iterator[int]:\n    yield 1\nrows()\n")
                .edit("a.py", "-> Iterator", "-> list")
                .leavesUnresolved("a.py:3");
    }

    @Test
    void aWiderResultGivesNothing() {
        Scenario.of("--- a.py\ndef size() -> int:\n    return 1\nsize().real\n")
                .edit("a.py", "-> int", "-> int | None")
                .findsNothing();
    }

    @Test
    void concreteClassesLackANewAbstractMethod() {
        Scenario scenario = Scenario.of("""
                        --- shapes.py
                        from abc import ABC, abstractmethod
                        from decimal import Decimal
                        class Shape(ABC):
                            sides = 0
                        --- use.py
                        from shapes import Shape
                        class Square(Shape):
                            sides = 4
                        class Round(Shape): ...
                        class Disc(Round):
                            def area(self, unit): ...
                        class Plot: ...
                        """)
                .edit("shapes.py", "= 0\n", "= 0\n    @abstractmethod\n    def area(self, unit: Decimal): ...\n")
                .leavesUnresolved("use.py:2");

        assertThat(scenario.find()
                        .places()
                        .get(0)
                        .offers()
                        .get(0)
                        .changes()
                        .files()
                        .get(0)
                        .change()
                        .after()
                        .content())
                .startsWith("from decimal import Decimal\n")
                .contains(
                        "sides = 4\n\n    def area(self, unit: Decimal):\n        raise NotImplementedError\nclass Round");
    }
}
