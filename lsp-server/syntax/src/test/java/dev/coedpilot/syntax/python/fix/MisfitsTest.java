package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class MisfitsTest {
    @Test
    void aResultMustFitTheParameterOrFieldThatItGoesTo() {
        Scenario.of("""
                        --- a.py
                        from typing import Iterable
                        def name() -> str: ...
                        def show(count, text: str | None = None): ...
                        def show_all(texts: Iterable[str]): ...
                        class Page:
                            def __init__(self, title: str):
                                self.title: str = title
                        show(1, name())
                        show(1, text=name())
                        page = Page(name())
                        page.title = name()
                        show(name())
                        show_all(name())
                        """)
                .edit("a.py", "name() -> str", "name() -> list[str]")
                .leavesUnresolved("a.py:8", "a.py:9", "a.py:10", "a.py:11");
    }

    @Test
    void aResultIsFollowedIntoLoopsAndUntilItsVariableIsAssignedAgain() {
        Scenario.of("""
                        --- a.py
                        def rows() -> list[dict]: ...
                        def show():
                            found = rows()
                            found[0].get("a")
                            for row in found:
                                row.items()
                                row.pop()
                            found = {}
                            found.get("a")
                            return [row["a"] for row in rows()]
                        """).edit("a.py", "list[dict]", "list[list[dict]]").leavesUnresolved("a.py:4", "a.py:6", "a.py:10");
    }

    @Test
    void aListIsNoNumberNorContextManager() {
        Scenario.of("""
                        --- a.py
                        def size() -> int: ...
                        print(size() + 1)
                        print(size() > 1)
                        with size() as it: ...
                        print(int(size()))
                        print(size() * 2, size() == 1, "%s" % size(), size() + size())
                        """)
                .edit("a.py", "-> int", "-> list[int]")
                .leavesUnresolved("a.py:2", "a.py:3", "a.py:4", "a.py:5");
    }

    @Test
    void returnsAndUnannotatedOverridesMustFit() {
        Scenario.of("""
                        --- a.py
                        class A:
                            def find(self, key) -> dict | None:
                                if key:
                                    return
                                return {"a": 1}
                        class B(A):
                            def find(self, key):
                                return {}
                        """).edit("a.py", "dict | None", "list[dict]").leavesUnresolved("a.py:4", "a.py:5", "a.py:7");
    }

    @Test
    void classesThatAreUsedAsAProtocolLackItsNewMethod() {
        Scenario.of("""
                        --- a.py
                        from typing import Protocol
                        class Sink(Protocol):
                            def put(self): ...
                        def drain(sink: Sink, other=None): ...
                        --- b.py
                        from a import Sink, drain
                        class Passed: ...
                        class Returned: ...
                        class Listed: ...
                        class Other: ...
                        class Done:
                            def flush(self): ...
                        drain(Passed(), Other())
                        drain(sink=Done())
                        def make() -> Sink:
                            return Returned()
                        sinks: list[Sink] = [Listed()]
                        """)
                .edit("a.py", "put(self): ...\n", "put(self): ...\n    def flush(self): ...\n")
                .leavesUnresolved("b.py:2", "b.py:3", "b.py:4");
    }

    @Test
    void aClassThatBecameAbstractCannotBeCreated() {
        Scenario.of("""
                        --- a.py
                        from abc import ABC, abstractmethod
                        class Job(ABC):
                            tries = 0
                        --- b.py
                        import pytest
                        from a import Job
                        class Daily(Job): ...
                        class Nightly(Daily): ...
                        Daily(), Nightly()
                        Job()
                        with pytest.raises(TypeError):
                            Job()
                        with pytest.raises(KeyError):
                            Job()
                        """)
                .edit("a.py", "= 0\n", "= 0\n    @abstractmethod\n    def run(self): ...\n")
                .leavesUnresolved("b.py:3", "b.py:4", "b.py:6", "b.py:10");
    }

    @Test
    void aDeletedMemberIsMissedUnlessALibraryBaseMayHaveIt() {
        Scenario.of("""
                        --- a.py
                        from web import View
                        class Failure(OSError):
                            hint = ""
                            errno = 0
                            def show(self):
                                print(self.hint)
                                print(self.errno)
                        class Page(View):
                            def _title(self): ...
                            def get_context(self): ...
                            def _load(self): super()._load()
                            def show(self):
                                self._title()
                                self.get_context()
                                self._load()
                        """)
                .edit("a.py", "    hint = \"\"\n    errno = 0\n", "")
                .edit("a.py", "    def _title(self): ...\n    def get_context(self): ...\n", "")
                .edit("a.py", "    def _load(self): super()._load()\n", "")
                .leavesUnresolved("a.py:4", "a.py:8");
    }

    @Test
    void overloadsNeedTheirImplementation() {
        Scenario.of("""
                        --- a.py
                        from typing import overload
                        @overload
                        def load(key: int): ...
                        @overload
                        def load(key: str): ...
                        def load(key): return key
                        """).edit("a.py", "def load(key): return key\n", "").leavesUnresolved("a.py:3", "a.py:5");
    }

    @Test
    void aCoroutineThatCannotBeAwaitedIsNotItsResult() {
        Scenario.of("""
                        --- a.py
                        def load(): ...
                        def show(text: str): ...
                        def main():
                            page = load()
                            print(page.title)
                            show(page)
                            print(page)
                        """).edit("a.py", "def load", "async def load").leavesUnresolved("a.py:4", "a.py:5", "a.py:6");
    }

    @Test
    void anAnnotationThatIsCorrectedToWhatIsReturnedGivesNothing() {
        Scenario.of("--- a.py\ndef names() -> str:\n    return ['a']\nfor name in names():\n    name.upper()\n")
                .edit("a.py", "-> str", "-> list[str]")
                .findsNothing();
    }

    @Test
    void anObjectOfAnUnrelatedClassDoesNotFit() {
        Scenario.of("""
                        --- a.py
                        class Base: ...
                        class Row(Base): ...
                        class Cell(Base): ...
                        def find() -> Row:
                            return Row()
                        def show(row: Row): ...
                        def keep(item: Base): ...
                        show(find())
                        keep(find())
                        """).edit("a.py", "-> Row", "-> Cell").leavesUnresolved("a.py:5", "a.py:8");
    }

    @Test
    void theCallOfAnotherOverrideKeepsItsResult() {
        Scenario.of("""
                        --- a.py
                        class Base:
                            def copy(self): ...
                        class Row(Base):
                            def copy(self) -> Base: ...
                        class Cell(Base):
                            def copy(self) -> "Cell": ...
                        def show(cell: Cell): ...
                        show(Cell().copy())
                        """).edit("a.py", "-> Base", "-> \"Row\"").findsNothing();
    }

    @Test
    void aNumberIsNoString() {
        Scenario.of(
                        "--- a.py\ndef key() -> str: ...\ndef show(text: str): ...\nshow(key())\nkey().upper()\nkey().real\n")
                .edit("a.py", "-> str", "-> int")
                .leavesUnresolved("a.py:3", "a.py:4");
    }

    @Test
    void aClassThatOnlyTypeCheckersSeeNeedsNoImplementation() {
        Scenario.of("""
                        --- a.py
                        from typing import TYPE_CHECKING, Protocol
                        class Lazy(Protocol):
                            size: int
                        if TYPE_CHECKING:
                            class LazyRow(Lazy): ...
                        """)
                .edit("a.py", "int\n", "int\n    def force(self): ...\n")
                .findsNothing();
    }

    @Test
    void aDataclassTakesNoKeywordsButItsFields() {
        String project = """
                --- a.py
                from dataclasses import dataclass
                @dataclass
                class Box:
                    width: int
                    depth: int = 0
                --- b.py
                from a import Box
                Box(1, depth=2)
                """;

        Scenario.of(project).edit("a.py", "    depth: int = 0\n", "").leavesUnresolved("b.py:2");
        Scenario.of(project).edit("b.py", "depth", "inner_depth").writes("""
                --- a.py
                - depth: int = 0
                + inner_depth: int = 0
                """);
    }
}
