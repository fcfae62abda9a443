// Prints the references of the Go module in a folder, in the format that docs/dev/dependency.md describes.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A module type-checks its own packages from source, and prints each one's references as it does so.
type module struct {
	root, path string
	positions  *token.FileSet
	standard   types.Importer
	checked    map[string]*types.Package
	out        *bufio.Writer
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: references FOLDER")
	}
	if err := printModule(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func printModule(folder string) error {
	root, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	definition, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return err
	}
	path := regexp.MustCompile(`(?m)^module\s+(\S+)`).FindSubmatch(definition)
	if path == nil {
		return errors.New("go.mod names no module")
	}
	build.Default.CgoEnabled = false
	positions := token.NewFileSet()
	m := module{
		root: root, path: string(path[1]), positions: positions,
		standard: importer.ForCompiler(positions, "source", nil),
		checked:  map[string]*types.Package{}, out: bufio.NewWriter(os.Stdout),
	}
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			m.check(path)
		}
		return err
	})
	return errors.Join(err, m.out.Flush())
}

// Import leaves out other modules, which would have to be downloaded.
func (m *module) Import(path string) (*types.Package, error) {
	if path == m.path || strings.HasPrefix(path, m.path+"/") {
		if found := m.check(filepath.Join(m.root, strings.TrimPrefix(path, m.path))); found != nil {
			return found, nil
		}
	} else if !strings.Contains(path, ".") {
		return m.standard.Import(path)
	}
	return nil, errors.New("not available")
}

// check returns nil for a folder without a package, and for one that is still being checked.
func (m *module) check(folder string) *types.Package {
	if found, seen := m.checked[folder]; seen {
		return found
	}
	m.checked[folder] = nil
	listing, err := build.ImportDir(folder, 0)
	if err != nil {
		return nil
	}
	var files []*ast.File
	for _, name := range append(listing.GoFiles, listing.TestGoFiles...) {
		if file, err := parser.ParseFile(m.positions, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	// With an error handler, checking goes on after the errors that missing imports cause.
	config := types.Config{Importer: m, Error: func(error) {}}
	m.checked[folder], _ = config.Check(folder, m.positions, files, info)
	for _, file := range files {
		m.printFile(file, info)
	}
	return m.checked[folder]
}

func (m *module) printFile(file *ast.File, info *types.Info) {
	ast.Inspect(file, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && name != file.Name && name.Name != "_" {
			fmt.Fprintf(m.out, "%s\t%s\t%s\n", m.place(name.Pos()), name.Name, m.target(name, info))
		}
		return true
	})
}

func (m *module) target(name *ast.Ident, info *types.Info) string {
	// An embedded field both uses a type and declares a field, and the use matters more.
	object := info.Uses[name]
	if object == nil {
		object = info.Defs[name]
	}
	switch object.(type) {
	case nil:
		return "?"
	case *types.PkgName:
		return "-"
	}
	return m.place(object.Pos())
}

func (m *module) place(pos token.Pos) string {
	position := m.positions.PositionFor(pos, false)
	path, inside := strings.CutPrefix(position.Filename, m.root+string(filepath.Separator))
	if !inside {
		return "-"
	}
	return fmt.Sprintf("%s:%d", filepath.ToSlash(path), position.Line)
}
