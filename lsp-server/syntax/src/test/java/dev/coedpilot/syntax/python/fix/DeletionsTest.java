package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

class DeletionsTest {
    private static final String TOOLS = """
            --- a.py
            class Tool:
                weight = 1
                def label(self): return "tool"
            class Saw(Tool):
                def label(self): return "saw"
            class Drill(Tool):
                speed = 2
            def show(tool: Tool, saw: Saw):
                tool.label()
                saw.label()
            """;
    private static final String LABEL = "    def label(self): return \"tool\"\n";

    @Test
    void aMethodIsMissedThoughOneSubclassHasItsOwn() {
        Scenario.of(TOOLS).edit("a.py", LABEL, "").leavesUnresolved("a.py:8");
    }

    @Test
    void aMethodThatIsPushedDownIsNotMissed() {
        Scenario.of(TOOLS)
                .edit("a.py", LABEL, "")
                .edit("a.py", "speed = 2\n", "speed = 2\n    def label(self): raise KeyError(self.speed, 3)\n")
                .findsNothing();
    }

    @Test
    void fieldsThatAreSetByNameDoNotStandInForAMethod() {
        Scenario.of("""
                        --- a.py
                        class Bag:
                            size = 0
                            def __init__(self, key):
                                setattr(self, key, 1)
                            def empty(self): ...
                        Bag("size").size
                        Bag("size").empty()
                        """)
                .edit("a.py", "    size = 0\n", "")
                .edit("a.py", "    def empty(self): ...\n", "")
                .leavesUnresolved("a.py:5");
    }

    @Test
    void aFieldIsMissedUnlessCodeThatKnowsItsClassSetsIt() {
        Scenario.of("""
                        --- a.py
                        class Plain(type): ...
                        class Post(metaclass=Plain):
                            def __init__(self):
                                self.id = 0
                                self.owner = None
                                self.topic = None
                        Post().owner
                        Post().topic
                        --- b.py
                        def claim(car):
                            car.owner = "me"
                        --- c.py
                        from a import Post
                        def file(post):
                            post.topic = "news"
                        """)
                .edit("a.py", "        self.owner = None\n        self.topic = None\n", "")
                .leavesUnresolved("a.py:5");
    }

    @Test
    void aFieldWithAValueOfItsOwnWasNotSetByName() {
        Scenario.of("""
                        --- a.py
                        class Bag:
                            def __init__(self, key):
                                setattr(self, key, 1)
                                self.items = list()
                        Bag("size").items
                        """).edit("a.py", "        self.items = list()\n", "").leavesUnresolved("a.py:4");
    }

    @Test
    void aTestCaseInheritsOnlyItsAssertions() {
        Scenario.of("""
                        --- test_a.py
                        import unittest
                        class Check(unittest.TestCase):
                            def make_row(self): return 1
                            def assertIs(self, a, b): ...
                            def test_row(self):
                                self.make_row()
                                self.assertIs(1, 1)
                        """)
                .edit("test_a.py", "    def make_row(self): return 1\n    def assertIs(self, a, b): ...\n", "")
                .leavesUnresolved("test_a.py:4");
    }
}
