package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// code is the functions of the packages that ship.
type code struct {
	shipped                   []*gotypes.Package
	hasMain                   bool
	onlyInCommands, forOthers map[*gotypes.Package]bool
	// usesAPI holds the packages that import a kind's, directly or not. All their functions are read. Those of the
	// others are read when they are called.
	usesAPI map[*gotypes.Package]bool
	// all are the functions of those packages.
	all []*function
	// variables are those of their files.
	variables      []*function
	functions      map[*types.Func]*function
	literals       map[*ast.FuncLit]*function
	unboundMethods map[*function]*function
	packages       map[*gotypes.Checked]*packageCode
	typesByMethod  map[string][]types.Type
	// concreteTypes have not been added to that yet.
	concreteTypes []types.Type
	methodsNamed  map[string][]*function
	// selected holds the names that are selected from interfaces.
	selected map[string]bool
}

// packageCode is what runs when a package is imported.
type packageCode struct {
	// variables has a function for each file, and inits the functions named init.
	variables map[*gotypes.Syntax]*function
	inits     []*function
	functions []*function
	isStarted bool
}

// readCode type-checks the code that ships, and starts its programs.
func (s *solver) readCode() {
	var apis []*gotypes.Package
	for _, k := range s.kinds {
		for _, t := range k.facts.Versions {
			apis = appendNew(apis, t.Package)
		}
	}
	shipped := s.program.Shipped(apis)
	s.shipped = shipped.Packages
	s.hasMain = shipped.HasMain
	s.onlyInCommands = shipped.OnlyInCommands
	s.forOthers = shipped.ForOthers
	for _, pkg := range s.shipped {
		// Another copy of a kind's type is the same kind.
		if pkg.IsAPI() && s.mayDeclareKind(pkg) {
			apis = appendNew(apis, pkg)
			s.program.Check(pkg)
		}
	}
	s.usesAPI = s.program.Reaching(apis)
	var read []*gotypes.Checked
	for _, pkg := range s.shipped {
		if s.usesAPI[pkg] && pkg.Generated != gotypes.Clients && s.program.Check(pkg) != nil {
			read = append(read, s.program.Check(pkg))
		}
	}
	for _, pkg := range s.shipped {
		if checked := s.program.IfChecked(pkg); checked != nil {
			s.codeOf(checked)
		}
	}
	for _, pkg := range read {
		if pkg.Generated != gotypes.ApplyConfigurations {
			s.program.CheckBodies(pkg.Syntax...)
		}
	}
	for _, f := range s.all {
		s.indexOf(f)
	}
	for _, pkg := range read {
		s.initialise(pkg)
		for _, file := range pkg.Syntax {
			s.variables = append(s.variables, s.codeOf(pkg).variables[file])
		}
	}
	s.startPrograms()
}

func (s *solver) codeOf(pkg *gotypes.Checked) *packageCode {
	if s.packages[pkg] != nil {
		return s.packages[pkg]
	}
	own := &packageCode{variables: map[*gotypes.Syntax]*function{}}
	s.packages[pkg] = own
	if pkg.Generated == gotypes.Clients {
		return own
	}
	for _, file := range pkg.Syntax {
		own.variables[file] = &function{file: file}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				s.addFunction(file, decl)
			case *ast.GenDecl:
				s.addDeclaration(file, decl)
			}
		}
	}
	return own
}

func (s *solver) addFunction(file *gotypes.Syntax, decl *ast.FuncDecl) {
	object, ok := s.info.Def(decl.Name).(*types.Func)
	hasBadReceiver := decl.Recv != nil && len(decl.Recv.List) != 1
	if !ok || decl.Body == nil || hasBadReceiver {
		return
	}
	f := &function{file: file, object: object, receiver: decl.Recv, header: decl.Type, body: []ast.Node{decl.Body}, from: decl.Pos(), to: decl.End()}
	s.functions[object] = f
	pkg := file.Package
	s.packages[pkg].functions = append(s.packages[pkg].functions, f)
	switch {
	case decl.Recv == nil && object.Name() == "init":
		s.packages[pkg].inits = append(s.packages[pkg].inits, f)
	case s.usesAPI[pkg.Package] && pkg.Generated != gotypes.ApplyConfigurations:
		f.isRoot = true
		s.all = append(s.all, f)
	}
	if decl.Recv != nil {
		s.methodsNamed[object.Name()] = append(s.methodsNamed[object.Name()], f)
	}
}

func (s *solver) addDeclaration(file *gotypes.Syntax, decl *ast.GenDecl) {
	variables := s.packages[file.Package].variables[file]
	for _, spec := range decl.Specs {
		if decl.Tok == token.VAR {
			variables.body = append(variables.body, spec)
		}
		if spec, ok := spec.(*ast.TypeSpec); ok && s.info.Def(spec.Name) != nil {
			if named, ok := s.info.Def(spec.Name).Type().(*types.Named); ok && !isOpen(named) {
				s.concreteTypes = append(s.concreteTypes, named)
			}
		}
	}
}

// functionOf returns nil for a function whose body is not read.
func (s *solver) functionOf(object *types.Func) *function {
	if s.program.IsOwn(object.Pkg()) {
		s.codeOf(s.program.SourceOf(object.Pkg()))
	}
	return s.functions[object.Origin()]
}

// initialise gives a package's variables their values.
func (s *solver) initialise(pkg *gotypes.Checked) {
	own := s.codeOf(pkg)
	if own.isStarted {
		return
	}
	own.isStarted = true
	for _, file := range pkg.Syntax {
		if f := own.variables[file]; f != nil && len(f.body) > 0 {
			s.instanceOf(instanceKey{f: f}, 0)
		}
	}
	for _, f := range own.inits {
		s.root(f, "")
	}
}

// declaredValue returns the expression that a package's constant or variable is declared with, and a reading to work it out in.
func (s *solver) declaredValue(object types.Object) (*instance, ast.Expr) {
	if !s.program.IsOwn(object.Pkg()) {
		return nil, nil
	}
	pkg := s.program.SourceOf(object.Pkg())
	for _, file := range pkg.Syntax {
		if value := valueIn(file.File, object.Pos()); value != nil && s.codeOf(pkg).variables[file] != nil {
			s.program.CheckBodies(file)
			return s.instanceOf(instanceKey{f: s.codeOf(pkg).variables[file]}, 0), value
		}
	}
	return nil, nil
}

// valueIn returns the expression that a file's top-level name is declared with, or nil.
func valueIn(file *ast.File, name token.Pos) ast.Expr {
	for _, decl := range file.Decls {
		general, ok := decl.(*ast.GenDecl)
		if !ok || !spanOf(decl).holds(name) {
			continue
		}
		for _, spec := range general.Specs {
			values, ok := spec.(*ast.ValueSpec)
			if !ok {
				continue
			}
			for i := range min(len(values.Names), len(values.Values)) {
				if values.Names[i].Pos() == name {
					return values.Values[i]
				}
			}
		}
	}
	return nil
}

// doubtOfPackage says why a package's code may not run with the controller, or returns "".
func (s *solver) doubtOfPackage(pkg *gotypes.Package) string {
	switch {
	case s.onlyInCommands[pkg]:
		return "in a program that starts no controller"
	case s.forOthers[pkg]:
		return neverCalled
	}
	return ""
}
