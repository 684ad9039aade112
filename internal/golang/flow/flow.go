package flow

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/gotypes"
)

// Read analyses the code around the index's types. It returns nil if the source is past gotypes.MaxSource.
func Read(ctx context.Context, tree *gotypes.Tree, index *gotypes.Index) *controller.Analysis {
	if tree.TooLarge {
		return nil
	}
	facts := controller.NewAnalysis(index)
	s := newSolver(ctx, tree.Program())
	// What was proved before an early end still holds.
	facts.Doubt = s.analyse(facts)
	if s.program.HasSyntaxErrors() {
		facts.Doubt = "some Go source does not parse"
	}
	return facts
}

// gaveUp is the panic that ends an analysis early. It says why.
type gaveUp string

// analyse fills the facts in, or returns why it could not.
func (s *solver) analyse(facts *controller.Analysis) (doubt string) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case gaveUp:
			doubt = string(cause)
		default:
			doubt = fmt.Sprint("the controller's source was not understood: ", cause)
		}
	}()
	s.readKinds(facts)
	if len(s.kinds) == 0 {
		return ""
	}
	s.readCode()
	s.run()
	s.report(facts)
	return ""
}

// solver holds one analysis.
type solver struct {
	ctx     context.Context
	program *gotypes.Program
	info    *gotypes.Info
	code
	objects
	roots
	gates

	// cells have news, and tasks are other work to do.
	cells []*cell
	tasks []func()
	// credit is the work that may still be done.
	credit, spent int

	instances map[instanceKey]*instance
	globals   map[*types.Var]*cell
	views     map[*cell]*views
	refs      map[ref]*ref
	traces    uint32
	links     map[link]bool
	tooMany   *source
	crowds    typeutil.Map
	// calledBack holds the functions and objects that outside code has been given.
	calledBack map[calledBack]bool
	methodSets typeutil.MethodSetCache

	fields       map[*types.Struct]map[string]*field
	lookups      map[lookupKey]lookup
	implementers map[lookupKey][]types.Type
	holdsOurs    map[types.Type]bool
	places       map[token.Pos]string
	pointers     map[types.Type]types.Type
}

func newSolver(ctx context.Context, program *gotypes.Program) *solver {
	return &solver{
		ctx:     ctx,
		program: program,
		info:    program.Info,
		credit:  startingCredit,
		tooMany: &source{how: outside, at: &step{}, why: "its value is mixed with too many others for colvet to follow"},
		code: code{
			functions:      map[*types.Func]*function{},
			literals:       map[*ast.FuncLit]*function{},
			unboundMethods: map[*function]*function{},
			packages:       map[*gotypes.Checked]*packageCode{},
			methodsNamed:   map[string][]*function{},
			selected:       map[string]bool{},
		},
		objects: objects{
			versions:     map[*types.TypeName]*version{},
			statusFields: map[*types.Var]bool{},
			specTypes:    map[types.Type]bool{},
			writes:       map[*assignment]*write{},
		},
		roots:        roots{usedTypes: map[*types.TypeName]bool{}},
		instances:    map[instanceKey]*instance{},
		globals:      map[*types.Var]*cell{},
		views:        map[*cell]*views{},
		fields:       map[*types.Struct]map[string]*field{},
		lookups:      map[lookupKey]lookup{},
		implementers: map[lookupKey][]types.Type{},
	}
}

// The work is held to a multiple of the source that was read, so no program makes it grow faster than that.
const (
	startingCredit = 20_000_000
	creditPerNode  = 100
)

func (s *solver) earn() { s.credit += creditPerNode }

// spend counts work, and ends the analysis once that is past the credit. Work that is cheap for each item is charged
// at a fraction of the items, as in spend(len(list) / 16).
func (s *solver) spend(work int) {
	s.spent += work
	if s.spent > s.credit {
		panic(gaveUp("the controller is too complex for colvet to follow"))
	}
}

func (s *solver) later(task func()) { s.tasks = append(s.tasks, task) }

// run works until every wanted cell has all its values.
func (s *solver) run() {
	for {
		for len(s.cells)+len(s.tasks) > 0 {
			if s.ctx.Err() != nil {
				panic(gaveUp("the run was interrupted"))
			}
			tasks, cells := s.tasks, s.cells
			s.tasks = nil
			s.cells = nil
			for _, task := range tasks {
				task()
			}
			for _, c := range cells {
				s.refresh(c)
			}
		}
		if !s.startMore() {
			return
		}
	}
}

// need returns once the cell has all its values.
func (s *solver) need(c *cell) {
	s.want(c)
	s.run()
}

func (s *solver) where(at *step) string {
	if s.places[at.pos] == "" {
		put(&s.places, at.pos, s.program.Position(at.pos).Where())
	}
	return s.places[at.pos]
}
