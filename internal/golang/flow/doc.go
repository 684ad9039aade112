// Package flow follows values through a project's Go code, to tell what its controller stores in each kind's status.
// Read is the entry point: a tree of Go source and the kinds' types go in, and the plain facts of package controller
// come out. docs/controllers.md has an example, and docs/development.md says how to add a library.
//
// Every variable, field and expression is a cell, and assignments are edges between cells. Pointers and functions flow
// forward along the edges until nothing changes. Then each field of a saved status is traced back to where its values
// begin.
//
// # Words
//
//   - A cell is a place that holds values, and a ref is something that a value refers to.
//   - A source is where a value begins, and a trail is a way back to one from a field of a status.
//   - A reading (type instance) is a function as some of its callers see it, and a step is a place in one.
//   - An anchor is the kind that a reading works on, or that a cell was made for.
//   - Outside code is any function whose body is not read. A value is lost when outside code may do anything to it.
//   - A doubt is a reason why an answer is "unknown".
//
// # Which file does which step
//
// flow.go runs the steps, and types.go has the questions about Go types that all of them ask.
//
// 1. Find the kinds and the code that ships.
//
//	objects.go, statustypes.go    the kinds, their versions, and the types that lie in a status
//	code.go, roots.go             the packages and functions, and where reading starts
//	function.go, index.go         the list of what each function does
//
// 2. Turn functions into cells and edges.
//
//	instance.go                   one reading of a function: its variables, results and writes
//	expression.go, literal.go     the cell of an expression
//	place.go                      the cells that x.f, *p or x[i] may name
//	reaching.go                   which assignments to a local variable reach a use
//	call.go, builtin.go           calls
//	method.go, implementers.go    which methods x.f may mean
//	generics.go, cases.go         type arguments
//	sharing.go, weight.go         which calls share a reading
//
// 3. Apply what outside code does, as calls to it are met.
//
//	table.go, rows.go             what each library's functions do, and the look-up
//	callee.go, outside.go         naming such a function, and calling it
//	effects.go, copies.go         the general effects, and DeepCopy
//	saves.go                      the effects that send an object to the server
//	conditions.go                 those that make and set conditions
//	conditionsets.go              Knative's sets of conditions
//	carriers.go, reflection.go    a library's values that hold the project's
//	escape.go                     values that are lost, handed over or encoded
//
// 4. Let refs flow until nothing changes. This takes turns with steps 2 and 3, since a new ref may reveal a callee.
//
//	cell.go, graph.go, source.go  the graph, and how refs move in it
//	demand.go                     work that waits until something asks for it
//	crowds.go                     merging targets where too many meet
//
// 5. Trace each status back, and record the facts. report.go runs this step and the next.
//
//	status.go                     the walk over a status
//	trace.go, trail.go, texts.go  the way back from one field
//	guards.go                     writes that an argument always shuts out
//	evidence.go, labels.go        what a trail proves of a field, and of a condition's type
//	borrowing.go                  parts that are copied from another status
//	order.go, truth.go            whether conditions keep their order, and are ever False
//	ranking.go, sidepath.go       which of several lines to name
//
// 6. Account for what was not followed.
//
//	strays.go                     conditions that are set on an unknown object
//	mentions.go                   condition types that are named, and reached no status
//	spelling.go                   names that are spelt beside a patch
//
// # Order matters
//
// The graph is built on demand, so many methods of solver that look like questions also make cells, index functions or
// spend from the limit on work: child, versionOf, indexOf and weight are some. Asking one earlier, or where it was
// skipped, can change a result.
package flow
