package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class ValueUsesTest {
    private static Scenario titleBecomesAList(String uses) {
        return Scenario.of("--- a.py\ndef title() -> str: ...\n--- b.py\nfrom a import title\n" + uses)
                .edit("a.py", "-> str", "-> list[str]");
    }

    @Test
    void aResultIsFollowedThroughFieldsAndUnannotatedFunctions() {
        titleBecomesAList("""
                        class Page:
                            def __init__(self):
                                self.head = title() or "none"
                            def heading(self):
                                return self.head
                        class Book:
                            head = "a"
                        Page().head.upper()
                        Page().heading().upper()
                        Book().head.upper()
                        def either(plain):
                            if plain:
                                return "a"
                            return title()
                        either(True).upper()
                        """).leavesUnresolved("b.py:9", "b.py:10");
    }

    @Test
    void oneBranchIsEnoughUnlessTheValueCannotComeThere() {
        titleBecomesAList("""
                        def some(short):
                            text = ""
                            if short:
                                text = title()
                            text.strip()
                        def left(short):
                            text = ""
                            if short:
                                text = title()
                                return text
                            text.strip()
                        def replaced(short):
                            text = title()
                            if short:
                                text = text[0]
                            else:
                                text = "".join(text)
                            text.strip()
                        def beside(short, text):
                            if short:
                                text = title()
                            else:
                                text.strip()
                        def tested():
                            text = title()
                            if isinstance(text, str):
                                text.strip()
                        """).leavesUnresolved("b.py:6");
    }

    @Test
    void containersRecordsAndTheStandardLibraryExpectTheirTypes() {
        titleBecomesAList("""
                        import os, typing
                        class Row(typing.NamedTuple):
                            cells: list[str]
                            name: str
                        def fill(names: list[str], sizes: dict[str, int], name: str, rows: list[list[str]]):
                            names.append(title())
                            sizes[title()] = 1
                            name = title()
                            Row([], title())
                            os.path.join("a", title())
                            "a".startswith(title())
                            rows.append(title()), names.extend(title()), Row(title(), ""), "".join(title())
                        def pairs() -> typing.Iterator[tuple[int, str]]:
                            yield 1, title()
                        """)
                .leavesUnresolved("b.py:7", "b.py:8", "b.py:9", "b.py:10", "b.py:11", "b.py:12", "b.py:15");
    }

    @Test
    void aFunctionThatIsHandedOnKeepsItsNewResult() {
        titleBecomesAList("""
                        from typing import Callable, Iterable
                        texts: dict[str, Callable[[], str]] = {"a": title}
                        series: Callable[[], Iterable[str]] = title
                        """).leavesUnresolved("b.py:3");
    }

    @Test
    void aCoroutineIsFollowedToThoseWhoTakeItForItsResult() {
        Scenario.of("""
                        --- a.py
                        def load(): ...
                        class Job:
                            def __init__(self):
                                self.step = load()
                            def go(self, other):
                                self.step()
                                other.step()
                                for part in self.step: ...
                        """).edit("a.py", "def load", "async def load").leavesUnresolved("a.py:4", "a.py:6", "a.py:8");
    }

    @Test
    void aDecoratorOrCallbackMustTakeWhatItIsCalledWith() {
        Scenario.of("""
                        --- a.py
                        from typing import Callable
                        def mark(item): ...
                        def each(visit: Callable[[int], None], anyhow: Callable[..., None]): ...
                        @mark
                        def one(): ...
                        each(mark, print)
                        each(print, mark)
                        """).edit("a.py", "mark(item)", "mark(item, level)").leavesUnresolved("a.py:4", "a.py:6");
    }
}
