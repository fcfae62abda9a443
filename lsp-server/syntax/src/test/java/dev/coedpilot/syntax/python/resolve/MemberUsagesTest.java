package dev.coedpilot.syntax.python.resolve;

import static dev.coedpilot.syntax.testing.MarkedUsages.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.syntax.Use.Role;
import org.junit.jupiter.api.Test;

class MemberUsagesTest {
    private static final String PUMPS = """
            --- pumps.py
            class Pump:
                def ⟦start⟧(self): ...
                def __enter__(self):
                    return self
                @classmethod
                def spare(cls):
                    return cls()
            class Timer:
                def start(self): ...
            """;

    @Test
    void evidentTypesSettleAReceiver() {
        check(PUMPS + """
                def make():
                    return Pump(), Timer()
                def use(thing):
                    pump, timer = make()
                    pump.«start»(), timer.start(), thing.‹start›()
                    pump = timer
                    pump.start()
                    with Pump.spare() as spare:
                        getattr(spare, "«start»")
                    if isinstance(thing, Pump) and thing.«start»():
                        thing.«start»()
                    for index, each in enumerate([Pump()]):
                        each.«start»()
                """);
    }

    @Test
    void typeVariablesAndDecoratorsSettleAReceiver() {
        check(PUMPS + """
                from typing import Callable, Sequence, TypeVar
                T = TypeVar("T")
                def find(kind: type[T]) -> T | None: ...
                def best(among: Sequence[T]) -> T: ...
                def pump(size) -> Callable[..., Pump]: ...
                @pump(1)
                def drain(): ...
                find(Pump).«start»(), find(Timer).start(), best([Pump()]).«start»(), drain.«start»()
                """);
    }

    @Test
    void theStandardLibraryAndPytestHandOnTypes() {
        check(PUMPS + """
                import collections, pytest
                def use(shed):
                    with pytest.raises(Pump) as caught, pytest.raises(Timer) as other: ...
                    caught.value.«start»(), other.value.start()
                    collections.defaultdict(Pump)["a"].«start»()
                    next(filter(None, [Pump()] + [Pump()])).«start»()
                    shed.tool.‹start›()
                    shed.tool = Pump()
                    shed.tool.«start»()
                """);
    }

    @Test
    void genericClassesAndNamedTuplesHandOnTypes() {
        check(PUMPS + """
                from typing import Generic, List, NamedTuple, TypeVar
                A = TypeVar("A")
                B = TypeVar("B")
                class Pair(Generic[A, B]):
                    first: A
                    def second(self) -> B: ...
                class Rig(Pair[Timer, Pump]): ...
                class Pile(List[A]): ...
                class Kit(NamedTuple):
                    timer: Timer
                    pump: Pump
                def use(pair: Pair[Pump, Timer], rig: Rig, pile: Pile[Pump], kit: Kit):
                    pair.first.«start»(), pair.second().start(), rig.first.start(), rig.second().«start»()
                    take = pile.pop
                    pile[0].«start»(), take().«start»()
                    timer, pump = kit
                    timer.start(), pump.«start»(), kit[1].«start»()
                """);
    }

    @Test
    void generatorsTypeCommentsAndTestsForTheOwnClassSettleAReceiver() {
        check(PUMPS + """
                from typing import Generator
                def talk() -> Generator[Timer, Pump, None]:
                    answer = yield Timer()
                    answer.«start»(), talk().send(answer).start()
                    spares = {}  # type: dict[str, Pump]
                    spares["a"].«start»()
                class Twin(Pump):
                    def same(self, other):
                        return isinstance(other, self.__class__) and other.«start»()
                """);
    }

    @Test
    void annotationsSettleAReceiver() {
        check(PUMPS + """
                --- use.py
                import typing as t, threading
                from pumps import Pump, Timer
                Pumps = dict[str, Pump]
                P = t.TypeVar("P", bound=Pump)
                def use(a: t.Optional[Pump], b: "Pump | None", c: Pumps, d: type[P], e: Pump | Timer, f: threading.Thread):
                    a.«start»(), b.«start»(), c["a"].«start»(), d().«start»(), e.‹start›(), f.start()
                    return [pump.«start» for _, pump in c.items()]
                """);
    }

    @Test
    void aParameterHasTheTypeOfItsDefaultOrOfItsBase() {
        check(PUMPS + """
                class Well:
                    def fit(self, pump: Pump): ...
                class Spring(Well):
                    def fit(self, pump, spare=Pump(), other=None):
                        pump.«start»(), spare.«start»(), other.‹start›()
                """);
    }

    @Test
    void aFixtureGivesItsTypeToTheTestsBelowIt() {
        check(PUMPS + """
                --- tests/conftest.py
                import pumps, pytest
                @pytest.fixture
                def pump():
                    yield pumps.Pump()
                --- tests/deep/test_a.py
                def test_a(pump):
                    pump.«start»()
                @pytest.mark.parametrize("pump", [])
                def test_b(pump):
                    pump.‹start›()
                """);
    }

    @Test
    void overridesAndMixinsAreFamily() {
        Usages usages = check("""
                --- a.py
                class Base:
                    def «close»(self): ...
                class Quiet:
                    def «close»(self): ...
                class Door(Base):
                    def ⟦close⟧(self):
                        super().«close»()
                        Base.«close»(self)
                class Shop:
                    def close(self):
                        self.close()
                --- b.py
                from a import Base, Quiet
                class Both(Quiet, Base): ...
                """);

        assertThat(usages.overridden())
                .map(each -> each.owner().orElseThrow().name())
                .containsExactly("Base");
        assertThat(usages.uses()).map(Use::role).containsExactly(Role.CALL, Role.UNBOUND_CALL);
    }

    @Test
    void aFieldIsSharedWithSubclassesAndSlots() {
        check("""
                --- a.py
                class Tank:
                    __slots__ = ("«level»",)
                    def __init__(self, level):
                        self.⟦level⟧ = level
                class Cistern(Tank):
                    def drain(self, options):
                        self.«level» = options.‹level›
                class Game:
                    level = 1
                Tank(level=1).«level», Game().level
                """);
    }

    @Test
    void aDataclassTakesItsFieldsAsKeywords() {
        check("""
                --- a.py
                from dataclasses import dataclass, replace
                @dataclass
                class Trip:
                    ⟦days⟧: int
                trip = replace(Trip(«days»=1), «days»=2)
                match trip:
                    case Trip(«days»=1):
                        dict(days=trip.«days»)
                """);
    }

    @Test
    void aPropertyKeepsItsNameWithItsSetter() {
        check("""
                --- a.py
                class Tank:
                    def __init__(self):
                        self.«level» = 0
                    @property
                    def ⟦level⟧(self): ...
                    @«level».setter
                    def «level»(self, level): ...
                """);
    }

    @Test
    void aConstructorIsRunByWhateverInheritsIt() {
        Usages usages = check("""
                --- a.py
                class Tank:
                    def ⟦__init__⟧(self, size): ...
                    @classmethod
                    def small(cls):
                        return «cls»(1)
                class Barrel(Tank): ...
                class Cup(Tank):
                    def __init__(self):
                        super().«__init__»(1)
                        Tank.«__init__»(self, 1)
                --- b.py
                from a import Tank as Vat, Barrel, Cup
                class Farm:
                    kind = Barrel
                    def build(self):
                        return self.«kind»(2), «Vat»(3), «Barrel»(4), Cup(), Vat
                """);

        assertThat(usages.uses())
                .filteredOn(use -> use.role() == Role.UNBOUND_CALL)
                .hasSize(1);
    }

    @Test
    void aDistinctiveNameOfOneClassNeedsNoType() {
        check("""
                --- farm/__init__.py
                --- farm/pump.py
                class Pump:
                    def ⟦prime_valve⟧(self): ...
                --- farm/use.py
                def use(pump):
                    pump.«prime_valve»()
                --- unrelated.py
                def use(pump):
                    pump.‹prime_valve›()
                """);
    }

    @Test
    void aWrapperDoesNotClaimWhatItWraps() {
        check("""
                --- a.py
                class Pump:
                    def ⟦prime_valve⟧(self):
                        self.driver.‹prime_valve›()
                def use(thing):
                    thing.‹prime_valve›()
                """);
    }

    @Test
    void librariesAndTheLanguageBindSomeNames() {
        String project = """
                --- a.py
                from threading import Thread
                class Worker(Thread):
                    def ⟦%s⟧(self):
                        super().%s()
                """;

        assertThat(check(project.formatted("run", "‹run›")).isBoundByLibrary()).isTrue();
        assertThat(check(project.formatted("__len__", "join")).isBoundByLibrary())
                .isTrue();
        assertThat(check(project.formatted("rest", "join")).isBoundByLibrary()).isFalse();
    }
}
