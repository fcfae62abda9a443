package dev.coedpilot.syntax.python;

import dev.coedpilot.syntax.testing.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RenamesAndParametersTest {
    private static final String MAIL = """
            --- post/__init__.py
            from .mail import send as send
            __all__ = ["send"]
            --- post/mail.py
            def send(to, text, *, urgent=False):
                return to, text, urgent
            class Box:
                def __init__(self, size):
                    self.size = size
                def put(self, letter):
                    return self.size
            class Safe(Box):
                def put(self, letter):
                    return Box.put(self, letter)
            --- use.py
            import socket
            from post import send
            from post.mail import Box
            def run(strict):
                send("a", text="b")
                socket.socket().send(text="b")
                box = Box(3)
                return box.put("a"), box.size
            """;

    @Test
    void aRenamedFunctionIsFollowedThroughItsPackage() {
        Scenario.of(MAIL).edit("post/mail.py", "def send", "def mail").writes("""
                --- post/__init__.py
                - from .mail import send as send
                - __all__ = ["send"]
                + from .mail import mail as mail
                + __all__ = ["mail"]
                --- use.py
                - from post import send
                + from post import mail
                - send("a", text="b")
                + mail("a", text="b")
                """);
    }

    @Test
    void aRenamedParameterIsFollowedIntoKeywords() {
        Scenario.of(MAIL).edit("post/mail.py", "send(to, text", "send(to, body").writes("""
                --- post/mail.py
                - return to, text, urgent
                + return to, body, urgent
                --- use.py
                - send("a", text="b")
                + send("a", body="b")
                """);
    }

    @Test
    void aRenamedFieldLeavesItsParameter() {
        Scenario.of(MAIL)
                .edit("post/mail.py", "self.size = size", "self.room = size")
                .writes("""
                --- post/mail.py
                - return self.size
                + return self.room
                --- use.py
                - return box.put("a"), box.size
                + return box.put("a"), box.room
                """);
    }

    @Test
    void aRenameMayStartAtAUse() {
        Scenario.of(MAIL).edit("use.py", "box.put", "box.add").writes("""
                --- post/mail.py
                - def put(self, letter):
                + def add(self, letter):
                - def put(self, letter):
                - return Box.put(self, letter)
                + def add(self, letter):
                + return Box.add(self, letter)
                """);
    }

    @Test
    void aNewParameterReachesOverridesAndUnboundCalls() {
        Scenario.of(MAIL)
                .edit("post/mail.py", "letter):\n        return self", "letter, strict):\n        return self")
                .writes("""
                        --- post/mail.py
                        - def put(self, letter):
                        - return Box.put(self, letter)
                        + def put(self, letter, strict):
                        + return Box.put(self, letter, strict)
                        --- use.py
                        - return box.put("a"), box.size
                        + return box.put("a", strict), box.size
                        """);
    }

    @Test
    void aConstructorsCallsGetTheGivenValue() {
        Scenario.of(MAIL)
                .edit("post/mail.py", "(self, size)", "(self, size, unit)")
                .value("unit", "socket.AF_INET")
                .writes("""
                        --- use.py
                        - box = Box(3)
                        + box = Box(3, socket.AF_INET)
                        """);
    }

    @Test
    void anOverrideImportsTheTypeOfItsNewParameter() {
        Scenario.of("""
                        --- a.py
                        from decimal import Decimal
                        class Till:
                            def pay(self): ...
                        --- b.py
                        from a import Till
                        class Kiosk(Till):
                            def pay(self): ...
                        """).edit("a.py", "(self)", "(self, tip: Decimal)").finishesAs("""
                        --- b.py
                        from decimal import Decimal
                        from a import Till
                        class Kiosk(Till):
                            def pay(self, tip: Decimal): ...
                        """);
    }

    @Test
    void reorderedParametersKeepTheirArguments() {
        Scenario.of("""
                        --- a.py
                        def span(low, high):
                            return high - low
                        span(1, 2)
                        span(high=2, low=1)
                        """).edit("a.py", "(low, high)", "(high, low)").writes("""
                        --- a.py
                        - span(1, 2)
                        + span(2, 1)
                        """);
    }

    @Test
    void aBareGeneratorGetsNoArgumentBesideIt() {
        Scenario.of("""
                        --- a.py
                        def total(items):
                            return sum(items)
                        total(n for n in (1, 2))
                        """)
                .edit("a.py", "total(items)", "total(items, start)")
                .value("start", "0")
                .leavesUnresolved("a.py:3");
    }

    @Test
    void aDeletedMethodIsFlaggedWhereItsClassIsKnown() {
        Scenario.of(MAIL)
                .edit("post/mail.py", "    def put(self, letter):\n        return self.size\n", "")
                .leavesUnresolved("post/mail.py:8", "use.py:8");
    }

    @Test
    void anOldNameThatIsKeptForCompatibilityGivesNothing() {
        Stream.of(
                        "send = mail",
                        "def send(*args, **rest):\n    return mail(*args, **rest)",
                        "def __getattr__(name):\n    if name == 'send':\n        return mail")
                .forEach(shim -> Scenario.of(MAIL)
                        .edit("post/mail.py", "def send", "def mail")
                        .edit("post/mail.py", "class Box:", shim + "\nclass Box:")
                        .findsNothing());
    }

    @Test
    void finishedAndHarmlessChangesGiveNothing() {
        Scenario.of(MAIL)
                .edit("post/mail.py", "urgent=False", "urgent=False, copy=None")
                .findsNothing();
        Scenario.of(MAIL)
                .edit("post/mail.py", "send(to, text", "send(to, body")
                .edit("post/mail.py", "to, text, urgent", "to, body, urgent")
                .edit("use.py", "\"a\", text=", "\"a\", body=")
                .findsNothing();
        Scenario.of(MAIL)
                .edit("post/mail.py", "class Box:", "mail = send\nclass Box:")
                .findsNothing();
    }
}
