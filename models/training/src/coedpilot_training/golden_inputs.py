"""The inputs of the golden cases. Between them they pass every limit at which encoding.py cuts something off."""

from dataclasses import dataclass

from coedpilot_training.encoding import Edit, Window


@dataclass(frozen=True)
class Case:
    name: str
    description: str
    priors: list[Edit]
    window: Window
    edit: Edit


def _case(
    name: str,
    *,
    description: str = "",
    priors: list[Edit],
    path: str,
    lines: list[str],
    edited: tuple[int, ...] = (),
    replaced: range,
    after: list[str],
) -> Case:
    """`edited` and `replaced` index `lines`. The edit takes all the other lines as context, for the encoder to cut."""
    window = Window(path, lines, [index in edited for index in range(len(lines))])
    edit = Edit(path, lines[: replaced.start], lines[replaced.start : replaced.stop], lines[replaced.stop :], after)
    return Case(name, description, priors, window, edit)


TEXTS = [
    "",
    " ",
    "x",
    "public static void main(String[] args) {",
    "    private final Map<String, List<Integer>> byName = new HashMap<>();",
    "def parse_header(self, raw: bytes) -> dict[str, str]:",
    "\tif err := rows.Scan(&id, &name); err != nil {",
    "const total = items.reduce((sum, { price }) => sum + price, 0);",
    "fn longest<'a>(left: &'a str, right: &'a str) -> &'a str {",
    "#define MAX(a, b) ((a) > (b) ? (a) : (b))",
    "XMLHttpRequest parseHTMLDocument getURL IOError MAX_RETRY_COUNT snake_case_name",
    "0 12 345 6789 1000000 3.14159 0xFF 1e-6",
    'path = "C:\\\\Users\\\\%s\\n" % name',
    "\t\t\treturn\tvalue\t",
    " \t \tmixed indentation",
    "a  b   c    d        e",
    "trailing spaces   ",
    " " * 70,
    "two\n    lines\n",
    "carriage return\r",
    "windows\r\nline end",
    "form\ffeed and vertical\vtab",
    "nul\0inside\0",
    "\x1b[31mescape\x7f",
    "\ufeffpackage com.example;",
    "café naïve Ångström Straße",
    "cafe\u0301 with a combining accent",
    "\u00a0no-break\u00a0space\u3000wide space\u2028separator\u0085next line",
    "// 返回用户的名字。",
    "こんにちは世界 안녕하세요",
    "Привет, мир",
    "مرحبا ١٢٣٤",
    "done 🎉🚀",
    "👩\u200d💻 🇳🇿 ❤\ufe0f",
    "\U00020bb7 beyond the basic plane, \ufffd replaced",
    "<end>",
    "<mask>",
    "<pad><bos><prompt><edit><ctx><del><to><add><end><window><edited><mask><keep><code>",
    'if (token.equals("<end>")) return "<keep>";',
    # Longer than the 512 tokens at which some tokenizer bindings cut by default.
    ", ".join(f"cell{number}" for number in range(200)),
]

_JAVA_RENAME = _case(
    "java-rename",
    description="Rename getName to getDisplayName",
    priors=[
        Edit(
            "src/main/java/shop/Customer.java",
            above=["        this.name = name;", "    }", ""],
            before=["    public String getName() {"],
            below=["        return name;", "    }"],
            after=["    public String getDisplayName() {"],
        ),
        Edit(
            "src/main/java/shop/Receipt.java",
            above=["", "    String header(Customer customer) {"],
            before=['        return "Receipt for " + customer.getName();'],
            below=["    }", ""],
            after=['        return "Receipt for " + customer.getDisplayName();'],
        ),
    ],
    path="src/main/java/shop/Mailer.java",
    lines=[
        "",
        "    void welcome(Customer customer) {",
        "        Message message = new Message();",
        "        message.setRecipient(customer.getEmail());",
        '        message.setSubject("Welcome, " + customer.getName());',
        "        transport.send(message);",
        "    }",
        "}",
    ],
    replaced=range(4, 5),
    after=['        message.setSubject("Welcome, " + customer.getDisplayName());'],
)

_GO_NEW_PARAMETER = _case(
    "go-new-parameter",
    priors=[
        Edit(
            "store/orders.go",
            above=["}", ""],
            before=["func (s *Store) Total(id int) (int, error) {"],
            below=["\torder, err := s.load(id)", "\tif err != nil {"],
            after=["func (s *Store) Total(ctx context.Context, id int) (int, error) {"],
        ),
        Edit(
            "store/cache.go",
            above=["}", ""],
            before=["func (s *Store) load(id int) (*Order, error) {"],
            below=["\ts.mu.Lock()", "\tdefer s.mu.Unlock()"],
            after=["func (s *Store) load(ctx context.Context, id int) (*Order, error) {"],
        ),
    ],
    path="store/orders.go",
    lines=[
        "}",
        "",
        "func (s *Store) Total(ctx context.Context, id int) (int, error) {",
        "\torder, err := s.load(id)",
        "\tif err != nil {",
        "\t\treturn 0, err",
        "\t}",
        "\treturn order.Price * order.Count, nil",
        "}",
    ],
    edited=(2,),
    replaced=range(3, 4),
    after=["\torder, err := s.load(ctx, id)"],
)

_PYTHON_NEW_FIELD = _case(
    "python-new-field",
    priors=[
        Edit(
            "mail/client.py",
            above=["", "class Client:"],
            before=["    def __init__(self, host, port):"],
            below=["        self.host = host", "        self.port = port"],
            after=["    def __init__(self, host, port, timeout):"],
        )
    ],
    path="mail/client.py",
    lines=[
        "",
        "class Client:",
        "    def __init__(self, host, port, timeout):",
        "        self.host = host",
        "        self.port = port",
        "",
        "    def address(self):",
        "        return (self.host, self.port)",
    ],
    edited=(2,),
    replaced=range(5, 5),
    after=["        self.timeout = timeout"],
)

_TYPESCRIPT_DELETION = _case(
    "typescript-deletion",
    description="Remove debug logging",
    priors=[
        Edit(
            "src/cart.ts",
            above=["", "export function addItem(cart: Cart, item: Item): void {"],
            before=["  console.log('addItem', item);"],
            below=["  cart.items.push(item);", "}"],
            after=[],
        )
    ],
    path="src/cart.ts",
    lines=[
        "  cart.items.push(item);",
        "}",
        "",
        "export function removeItem(cart: Cart, id: string): void {",
        "  console.log('removeItem', id);",
        "  cart.items = cart.items.filter((item) => item.id !== id);",
        "}",
    ],
    replaced=range(4, 5),
    after=[],
)

# In both files the first line is the virtual empty line 0.
_INSERTION_AT_TOP = _case(
    "insertion-at-top",
    priors=[Edit("lib/read.js", [""], [], ["const fs = require('fs');", ""], ["'use strict';", ""])],
    path="lib/write.js",
    lines=["", "const fs = require('fs');", "", "module.exports = (file, text) => fs.writeFileSync(file, text);"],
    replaced=range(1, 1),
    after=["'use strict';", ""],
)

_NO_PRIORS = _case(
    "no-priors",
    priors=[],
    path="main.rs",
    lines=["", "fn main() {", "    let count = 0;", "    count += 1;", '    println!("{count}");', "}"],
    replaced=range(2, 3),
    after=["    let mut count = 0;"],
)

_TAGS_IN_SOURCE = _case(
    "tags-in-source",
    description="Write <stop> for <end>",
    priors=[Edit("lib/märke.rb", ["module Tags"], ['  LAST = "<end>"'], ['  GAP = "<mask>"'], ['  LAST = "<stop>"'])],
    path="spec/标签_spec.rb",
    lines=[
        "# <window> <code> <edited> 标签 🎉",
        "describe Tags do",
        '  it { expect(Tags::GAP).to eq("<mask>") }',
        '  it { expect(Tags::LAST).to eq("<end>") }',
        "end",
    ],
    replaced=range(3, 4),
    after=['  it { expect(Tags::LAST).to eq("<stop>") }'],
)

_COLUMNS = ", ".join(f'"column{number}"' for number in range(24))
_LONG_PATH = "src/Reports/QuarterlyRegionalSalesAndReturnsSummaryReportColumnLayoutBuilderFactory.cs"
_LONG_TEXT = _case(
    "long-text",
    description=(
        "Make the column lists of the quarterly report read-only, because two callers sort them in place and so "
        "change the order of the columns for everyone else, which shows as shuffled headers in the exported "
        "spreadsheets whenever a regional summary is built before the national one in the same process"
    ),
    priors=[
        Edit(
            _LONG_PATH,
            above=["using System;", "", "class Layout", "{", f"    // {_COLUMNS}"],
            before=["    string[] keys;"],
            below=[f"    string[] sales = [{_COLUMNS}];", f"    string[] returns = [{_COLUMNS}];", "}"],
            after=["    readonly string[] keys;"],
        )
    ],
    path=_LONG_PATH,
    lines=[
        "class Layout",
        "{",
        f"    // {_COLUMNS}",
        "    readonly string[] keys;",
        f"    string[] sales = [{_COLUMNS}];",
        f"    string[] returns = [{_COLUMNS}];",
        "}",
    ],
    edited=(3,),
    replaced=range(4, 5),
    after=[f"    readonly string[] sales = [{_COLUMNS}];"],
)

_UNROLLED = [f"    write_register(device, {number}, values[{number}]);" for number in range(12)]
_LOOP = ["    write_registers(device, values, 12);"]
_CUT_PRIORS = _case(
    "cut-priors",
    priors=[
        Edit("driver/reset.c", ["{"], _UNROLLED, ["}"], _LOOP),  # its old side is cut
        Edit("driver/probe.c", ["{"], _LOOP, ["}"], _UNROLLED),  # its new side is cut, so it has no <end>
        Edit("driver/sleep.c", ["{"], _UNROLLED, ["}"], _UNROLLED[::-1]),  # does not fit after those two
        Edit("driver/device.h", [""], [], [""], ["void write_registers(struct device *, const int *, int);"]),  # fits
    ],
    path="driver/resume.c",
    lines=["static void resume(struct device *device, const int *values)", "{", *_UNROLLED, "}"],
    replaced=range(2, 14),  # as long as the sides above, but a question is never cut
    after=_LOOP,
)

_MANY_PRIORS = _case(
    "many-priors",
    priors=[
        Edit(f"ui/{shape}.kt", [f"class {shape} {{"], ["    var sides = 0"], ["}"], ["    val sides = 0"])
        for shape in ("Circle", "Square", "Oval", "Star", "Line", "Arrow", "Cross", "Ring")
    ],
    path="ui/Point.kt",
    lines=["", "package ui", "", "class Point {", "    var sides = 0", "}"],
    replaced=range(4, 5),
    after=["    val sides = 0"],
)

CASES = [
    _JAVA_RENAME,
    _GO_NEW_PARAMETER,
    _PYTHON_NEW_FIELD,
    _TYPESCRIPT_DELETION,
    _INSERTION_AT_TOP,
    _NO_PRIORS,
    _TAGS_IN_SOURCE,
    _LONG_TEXT,
    _CUT_PRIORS,
    _MANY_PRIORS,
]
