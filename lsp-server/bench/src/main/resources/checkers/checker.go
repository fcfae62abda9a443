// Type-checks the Go module in the working folder, with some files in other texts, for ScriptChecker.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"sort"
	"strings"
	"unicode/utf16"
)

const (
	library      = "library"
	failedImport = "could not import "
)

type request struct {
	Written map[string]string
	Deleted []string
	Paths   []string
	Name    string
}

type line struct {
	Path  string `json:"path"`
	Index int    `json:"index"`
}

type problem struct {
	Line    line   `json:"line"`
	Column  int    `json:"column"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

type binding struct {
	Line    line     `json:"line"`
	Column  int      `json:"column"`
	Symbols []string `json:"symbols"`
	Also    []string `json:"also"`
}

// A module is one state of the files. Each package is checked with its tests, and past the errors of those it imports.
type module struct {
	path      string
	positions *token.FileSet
	libraries types.Importer
	texts     map[string]string
	packages  map[string]*types.Package
	info      *types.Info
	problems  []problem
}

func main() {
	clean := readSources()
	positions := token.NewFileSet()
	libraries := libraryImporter(positions)
	modulePath := strings.TrimSpace(goList("-m"))
	check := func(asked request) *module {
		m := &module{
			path: modulePath, positions: positions, libraries: libraries, problems: []problem{},
			texts: map[string]string{}, packages: map[string]*types.Package{},
			info: &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		}
		for _, texts := range []map[string]string{clean, asked.Written} {
			for name, text := range texts {
				m.texts[name] = text
			}
		}
		for _, name := range asked.Deleted {
			delete(m.texts, name)
		}
		for _, name := range m.files() {
			m.check(path.Dir(name))
		}
		// An external test may import packages that import its own, so it comes after all of them.
		for folder := range m.packages {
			m.checkFiles(folder+"_test", m.parse(folder, true))
		}
		return m
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	cleanModule := check(request{})
	must(out.Encode(map[string]any{"paths": cleanModule.files()}))
	for in.More() {
		var asked request
		must(in.Decode(&asked))
		m := cleanModule
		if len(asked.Written)+len(asked.Deleted) > 0 {
			m = check(asked)
		}
		must(out.Encode(map[string]any{"errors": m.problems, "bindings": m.bindings(asked.Name)}))
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func goList(arguments ...string) string {
	command := exec.Command("go", append([]string{"list"}, arguments...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	must(err)
	return string(output)
}

func readSources() map[string]string {
	texts := map[string]string{}
	must(filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if _, missing := os.Stat(filepath.Join(name, "go.mod")); missing == nil || entry.IsDir() && entry.Name() == "vendor" {
			return filepath.SkipDir
		}
		if !entry.IsDir() && strings.HasSuffix(name, ".go") {
			text, err := os.ReadFile(name)
			texts[filepath.ToSlash(name)] = string(text)
			return err
		}
		return nil
	}))
	return texts
}

func libraryImporter(positions *token.FileSet) types.Importer {
	exports := map[string]string{}
	listed := goList("-e", "-export", "-deps", "-test", "-f", "{{.ImportPath}}\t{{.Export}}", "./...")
	for _, row := range strings.Split(listed, "\n") {
		name, file, _ := strings.Cut(row, "\t")
		exports[name] = file
	}
	return importer.ForCompiler(positions, "gc", func(name string) (io.ReadCloser, error) {
		return os.Open(exports[name])
	})
}

// files are those that the build constraints admit.
func (m *module) files() []string {
	context := build.Default
	context.OpenFile = func(name string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewBufferString(m.texts[filepath.ToSlash(name)])), nil
	}
	names := []string{}
	for name := range m.texts {
		if isBuilt, _ := context.MatchFile(path.Dir(name), path.Base(name)); isBuilt && strings.HasSuffix(name, ".go") {
			names = append(names, name)
		}
	}
	sort.Strings(names)
	return names
}

func (m *module) Import(name string) (*types.Package, error) {
	if name != m.path && !strings.HasPrefix(name, m.path+"/") {
		return m.libraries.Import(name)
	}
	if found := m.check(path.Join(".", strings.TrimPrefix(name, m.path))); found != nil {
		return found, nil
	}
	return nil, errors.New("no such package, or an import cycle")
}

func (m *module) check(folder string) *types.Package {
	if _, seen := m.packages[folder]; !seen {
		m.packages[folder] = nil
		m.packages[folder] = m.checkFiles(folder, m.parse(folder, false))
	}
	return m.packages[folder]
}

func (m *module) parse(folder string, isExternalTest bool) []*ast.File {
	var files []*ast.File
	for _, name := range m.files() {
		if path.Dir(name) != folder {
			continue
		}
		header, _ := parser.ParseFile(token.NewFileSet(), name, m.texts[name], parser.PackageClauseOnly)
		if strings.HasSuffix(header.Name.Name, "_test") != isExternalTest {
			continue
		}
		file, err := parser.ParseFile(m.positions, name, m.texts[name], parser.SkipObjectResolution)
		var faults scanner.ErrorList
		errors.As(err, &faults)
		for _, fault := range faults {
			m.report(fault.Pos, "syntax", fault.Msg)
		}
		files = append(files, file)
	}
	return files
}

func (m *module) checkFiles(folder string, files []*ast.File) *types.Package {
	if len(files) == 0 {
		return nil
	}
	// go/types would report a failed import only in the first file that has it.
	for _, file := range files {
		for _, spec := range file.Imports {
			if name := strings.Trim(spec.Path.Value, "\"`"); name != "C" {
				if _, err := m.Import(name); err != nil {
					m.report(m.positions.Position(spec.Path.Pos()), "import", failedImport+name)
				}
			}
		}
	}
	config := types.Config{Importer: m, FakeImportC: true, Error: func(err error) {
		var fault types.Error
		// A message that starts with a tab goes on with the one before.
		if errors.As(err, &fault) && !strings.HasPrefix(fault.Msg, "\t") && !strings.HasPrefix(fault.Msg, failedImport) {
			rule := "type"
			if fault.Soft && strings.Contains(fault.Msg, "and not used") {
				rule = "unused"
			}
			m.report(m.positions.Position(fault.Pos), rule, fault.Msg)
		}
	}}
	checked, _ := config.Check(path.Join(m.path, folder), m.positions, files, m.info)
	return checked
}

func (m *module) report(at token.Position, rule, message string) {
	where, column := m.locate(at)
	m.problems = append(m.problems, problem{where, column, rule, message})
}

func (m *module) locate(at token.Position) (line, int) {
	text := m.texts[at.Filename]
	if at.Column == 0 || at.Offset > len(text) {
		return line{at.Filename, 0}, 0
	}
	return line{at.Filename, at.Line - 1}, len(utf16.Encode([]rune(text[at.Offset-at.Column+1 : at.Offset])))
}

func (m *module) bindings(name string) []binding {
	found := []binding{}
	add := func(token *ast.Ident, symbols, also []string) {
		where, column := m.locate(m.positions.Position(token.Pos()))
		found = append(found, binding{where, column, symbols, also})
	}
	interfaces := m.interfacesWith(name)
	for token, object := range m.info.Uses {
		if token.Name == name {
			add(token, m.symbols(object, interfaces), m.embedded(object))
		}
	}
	for token, object := range m.info.Defs {
		if token.Name != name || m.info.Uses[token] != nil {
			continue
		}
		if object == nil {
			// The variable of a type switch has an object in each clause, all at this position.
			add(token, []string{m.positions.Position(token.Pos()).String()}, []string{})
		} else {
			add(token, m.symbols(object, interfaces), []string{})
		}
	}
	return found
}

// interfacesWith finds those with a method in the module and in all that it imports.
func (m *module) interfacesWith(name string) map[*types.Interface]types.Object {
	found := map[*types.Interface]types.Object{}
	add := func(object types.Object) {
		if _, isType := object.(*types.TypeName); !isType {
			return
		}
		if contract, ok := object.Type().Underlying().(*types.Interface); ok {
			for index := 0; index < contract.NumMethods(); index++ {
				if contract.Method(index).Name() == name {
					found[contract] = contract.Method(index)
				}
			}
		}
	}
	add(types.Universe.Lookup("error"))
	for _, object := range m.info.Defs {
		add(object)
	}
	for _, own := range m.packages {
		if own == nil {
			continue
		}
		for _, imported := range own.Imports() {
			for _, member := range imported.Scope().Names() {
				add(imported.Scope().Lookup(member))
			}
		}
	}
	return found
}

func (m *module) symbols(object types.Object, interfaces map[*types.Interface]types.Object) []string {
	symbols := []string{m.id(object)}
	if method, ok := object.(*types.Func); ok && method.Type().(*types.Signature).Recv() != nil {
		receiver := method.Type().(*types.Signature).Recv().Type()
		for contract, required := range interfaces {
			if types.Implements(receiver, contract) || types.Implements(types.NewPointer(receiver), contract) {
				symbols = append(symbols, m.id(required))
			}
		}
		if contract, ok := receiver.Underlying().(*types.Interface); ok && m.isImplementedByLibrary(contract) {
			symbols = append(symbols, library)
		}
	}
	return symbols
}

// isImplementedByLibrary looks at the concrete types of libraries that the module names.
func (m *module) isImplementedByLibrary(contract *types.Interface) bool {
	for _, object := range m.info.Uses {
		if _, isType := object.(*types.TypeName); isType && !types.IsInterface(object.Type()) &&
			types.Implements(types.NewPointer(object.Type()), contract) && m.id(object) == library {
			return true
		}
	}
	return false
}

// embedded gives the type after which an embedded field is named.
func (m *module) embedded(object types.Object) []string {
	if field, ok := object.(*types.Var); ok && field.Embedded() {
		held := field.Type()
		if pointer, ok := held.(*types.Pointer); ok {
			held = pointer.Elem()
		}
		if named, ok := held.(interface{ Obj() *types.TypeName }); ok {
			return []string{m.id(named.Obj())}
		}
	}
	return []string{}
}

func (m *module) id(object types.Object) string {
	at := m.positions.Position(object.Pos())
	if _, isOwn := m.texts[at.Filename]; !isOwn {
		return library
	}
	return at.String()
}
