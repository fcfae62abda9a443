package dev.coedpilot.syntax.ecmascript.scopes;

import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.text.Text;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The little that is known of the platform: which names are global, and the generic types that pass ours on. */
public final class Builtins {
    private static final Pattern GLOBAL = Pattern.compile("""
            undefined|bigint|NaN|Infinity|arguments|globalThis|window|self|top|parent|document|navigator|location|history|screen
            |name|event|status|origin|length|console|process|global|module|exports|require|define|__\\w+|eval|fetch|crypto
            |performance|alert|confirm|prompt|open|close|focus|blur|print|stop|scroll\\w*|atob|btoa|caches|indexedDB|jQuery|\\$|_
            |(set|clear)(Timeout|Interval|Immediate)|queueMicrotask|structuredClone|parse(Int|Float)|is(NaN|Finite)|(un)?escape
            |(en|de)codeURI(Component)?|(request|cancel)(AnimationFrame|IdleCallback)|(local|session)Storage|matchMedia
            |get(ComputedStyle|Selection)|(add|remove)EventListener|dispatchEvent|postMessage|(inner|outer)(Width|Height)
            |customElements|devicePixelRatio|reportError|describe|it|test|expect|assert|suite|context|jest|vi|cy|chrome|browser
            |(before|after)(Each|All)?|Object|Function|Boolean|Number|String|Symbol|BigInt|Math|JSON|Date|RegExp\\w*|Proxy|Reflect
            |Intl|Atomics|Temporal|Buffer|Deno|Bun|NodeJS|JSX|React|Weak(Map|Set|Ref)|(Shared)?ArrayBuffer\\w*|DataView|ArrayLike
            |(Big)?(Int|Uint|Float)\\d+(Clamped)?Array|TemplateStringsArray|(Type|Range|Syntax|Reference|Eval|URI|Aggregate)?Error
            |(Async)?(Iterable)?(Iterator|Generator)\\w*|Property(Key|Descriptor)|(Constructor)?Parameters|(Return|Instance|This)Type
            |Extract|(Upper|Lower)case|Capitalize|Uncapitalize|URL(SearchParams)?|Request(Init|Info)?|Response(Init)?
            |Headers(Init)?|FormData|Blob|File(List|Reader)?|Abort(Controller|Signal)|Text((En|De)coder)?|WebSocket|Worker|Image
            |(Readable|Writable|Transform)Stream|(HTML|SVG|DOM|CSS|XML|IDB|RTC|WebGL|Canvas|Media|Audio)\\w*|Node(List)?|Element
            |Document(Fragment)?|Window|Range|Selection|Storage|Message(Channel|Port)|(Mutation|Resize|Intersection)Observer
            |(Custom|Mouse|Keyboard|Pointer|Touch|Focus|Input|Drag|Wheel|Message|Error|Progress|Submit|UI)?Event(Target|Listener|Source)?
            """, Pattern.COMMENTS);

    private static final Pattern PLAIN_CLASS = Pattern.compile("""
            Date|(Type|Range|Syntax)?Error|URL(SearchParams)?|Request|Response|Headers|FormData|Blob|File|Buffer|Node
            |Abort(Controller|Signal)|ArrayBuffer|(Int|Uint|Float)\\d+Array|(HTML\\w*|SVG\\w*)?Element|Document|\\w*Event
            """, Pattern.COMMENTS);

    private static final String DECLARATIONS = """
            interface Iterable<T> {}
            interface AsyncIterable<T> {}
            interface Array<T> {
              at(index): T; pop(): T; shift(): T; push(...items: T[]): number; unshift(...items: T[]): number;
              slice(): T[]; reverse(): T[]; toReversed(): T[]; concat(...items: (T | T[])[]): T[];
              splice(start, count?, ...items: T[]): T[]; values(): Iterable<T>; entries(): Iterable<[number, T]>;
              sort(order?: (a: T, b: T) => number): T[]; toSorted(order?: (a: T, b: T) => number): T[];
              filter(test: (item: T, index: number, all: T[]) => unknown): T[];
              find(test: (item: T, index: number, all: T[]) => unknown): T;
              findLast(test: (item: T, index: number, all: T[]) => unknown): T;
              findIndex(test: (item: T, index: number, all: T[]) => unknown): number;
              some(test: (item: T, index: number, all: T[]) => unknown): boolean;
              every(test: (item: T, index: number, all: T[]) => unknown): boolean;
              forEach(visit: (item: T, index: number, all: T[]) => void): void;
              map<U>(change: (item: T, index: number, all: T[]) => U): U[];
              flatMap<U>(change: (item: T, index: number, all: T[]) => U | U[]): U[];
              length: number; join(glue?): string; includes(item): boolean; indexOf(item): number;
              reduce<U>(add: (sum: U, item: T, index: number, all: T[]) => U, start?: U): U;
            }
            interface String {
              length: number; indexOf(text: string): number; lastIndexOf(text: string): number; split(glue): string[];
              includes(text: string): boolean; startsWith(text: string): boolean; endsWith(text: string): boolean;
              charCodeAt(index: number): number;
              slice(): string; substring(): string; charAt(index): string; trim(): string; repeat(count): string;
              toLowerCase(): string; toUpperCase(): string; replace(old, text): string; replaceAll(old, text): string;
            }
            declare const String: { (value): string; fromCharCode(): string }, Number: { (value): number };
            declare const Boolean: { (value): boolean }, JSON: { stringify(value): string };
            declare const Math: {
              min(...all: number[]): number; max(...all: number[]): number; abs(value: number): number;
              floor(value: number): number; ceil(value: number): number; round(value: number): number;
            };
            declare function parseInt(text: string, radix?): number; declare function parseFloat(text: string): number;
            declare const Array: {
              isArray(value): boolean;
              from<T>(items: Iterable<T>): T[]; from<T, U>(items: Iterable<T>, change: (item: T, index: number) => U): U[];
              new <T>(): T[];
            };
            declare class Set<T> {
              size: number; has(item): boolean; delete(item): boolean;
              constructor(items?: Iterable<T>); add(item: T): this; values(): Iterable<T>; keys(): Iterable<T>;
              forEach(visit: (item: T, key: T, all: Set<T>) => void): void;
            }
            declare class Map<K, V> {
              size: number; has(key: K): boolean; delete(key: K): boolean; get(key: K): V; set(key: K, value: V): this;
              keys(): Iterable<K>; values(): Iterable<V>; entries(): Iterable<[K, V]>;
              forEach(visit: (value: V, key: K, all: Map<K, V>) => void): void;
            }
            declare class RegExp { constructor(pattern, flags?); test(text: string): boolean; exec(text: string) }
            declare class WeakMap<K, V> { has(key: K): boolean; get(key: K): V; set(key: K, value: V): this }
            declare class Promise<T> {
              constructor(start: (resolve: (value: T | Promise<T>) => void, reject) => void);
              then<U>(next: (value: T) => U): Promise<Awaited<U>>; catch(handle): Promise<T>; finally(last): Promise<T>;
              static resolve<T>(value: T | Promise<T>): Promise<Awaited<T>>;
              static all<T>(all: Iterable<T>): Promise<Awaited<T>[]>;
            }
            declare const Object: {
              keys(all): string[]; freeze<T>(value: T): T; assign<T, U>(target: T, source: U): T & U;
              values<T>(all: Record<string, T>): T[]; entries<T>(all: Record<string, T>): [string, T][];
            };
            type ReadonlyArray<T> = T[]; type ReadonlySet<T> = Set<T>; type ReadonlyMap<K, V> = Map<K, V>;
            type IterableIterator<T> = Iterable<T>; type Generator<T> = Iterable<T>; type AsyncGenerator<T> = Iterable<T>;
            type PromiseLike<T> = Promise<T>; type Record<K, V> = { [P in K]: V };
            type Partial<T> = { [P in keyof T]?: T[P] };
            type Required<T> = T; type Readonly<T> = T; type NonNullable<T> = T; type NoInfer<T> = T;
            type Pick<T, K extends keyof T> = unknown; type Omit<T, K extends keyof T> = unknown;
            type Awaited<T> = unknown; type ReturnType<T> = unknown; type InstanceType<T> = unknown;
            type Exclude<T, U> = unknown;
            declare namespace React {
              export type FC<P> = (props: P) => unknown; export type FunctionComponent<P> = FC<P>;
              export type ComponentType<P> = FC<P>; export type PropsWithChildren<P> = P;
              export class Component<P, S> { constructor(props: P); props: P; state: S; setState(state: Partial<S>): void }
              export class PureComponent<P, S> extends Component<P, S> {}
              export interface Context<T> { Provider: FC<{ value: T }> }
              export function createContext<T>(value: T): Context<T>; export function useContext<T>(context: Context<T>): T;
              export function useState<T>(value?: T): [T, (value: T | ((old: T) => T)) => void];
              export function useRef<T>(value?: T): { current: T }; export function useMemo<T>(make: () => T): T;
              export function useCallback<T>(callback: T): T; export function memo<T>(component: T): T;
              export function forwardRef<R, P>(render: (props: P, ref) => unknown): FC<P>;
            }
            """;

    private final Language language;
    private @Nullable SourceFile file;

    public Builtins(Language language) {
        this.language = language;
    }

    public SourceFile file() {
        if (file == null) {
            file = new SourceFile("builtins.d.ts", language, Text.of(DECLARATIONS));
        }
        return file;
    }

    public static boolean isGlobal(String name) {
        return GLOBAL.matcher(name).matches();
    }

    /** Whether a global is a class whose instances are no arrays, functions or promises. */
    public static boolean isPlainClass(String name) {
        return PLAIN_CLASS.matcher(name).matches();
    }

    /** Whether every object or function has a member. */
    public static boolean isUniversal(String member) {
        return member.matches(
                "toString|toLocaleString|valueOf|hasOwnProperty|constructor|prototype|__proto__|call|apply|bind");
    }

    /** Whether the platform calls a method of this name on any object that has one. */
    public static boolean isProtocol(String method) {
        return method.matches("toString|toJSON|valueOf|then|handleEvent");
    }

    /** Whether a well-known base class of a library calls a method of this name. */
    public static boolean isHook(String method) {
        return method.matches(
                "render|state|props|component(Did|Will)\\w+|shouldComponentUpdate|getDerivedState\\w+|\\w+Callback"
                        + "|ng[A-Z]\\w+|_(read|write|transform|flush|final|destroy)|name|message");
    }
}
