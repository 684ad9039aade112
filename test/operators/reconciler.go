package operators

import (
	"fmt"
	"slices"
	"strings"
)

const reconcilerDecls = `type %[1]sReconciler struct {
	%[2]s
}

func (r *%[1]sReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	%[3]s
	return ctrl.Result{}, nil
}

func (r *%[1]sReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.%[1]s{}).Complete(r)
}`

func (d *drawer) declareReconcilers() {
	clientField := "Client client.Client"
	if d.embedsClient {
		clientField = "client.Client"
	}
	for _, k := range d.kinds {
		at := inReconcile(k, chain{kind: k})
		at.isVacant = !k.savedByErrand
		statements := append(slices.Clone(k.errands), d.fetchAndSave(at, k.chains))
		d.source.declare(k.controllerFile(), fmt.Sprintf(reconcilerDecls, k.name, clientField, strings.Join(statements, "\n")))
	}
}

// inReconcile is the start of a kind's Reconcile, where the chain's object is yet to be fetched.
func inReconcile(owner *kind, c chain) place {
	return place{
		chain:      c,
		file:       owner.controllerFile(),
		goType:     c.kind.goType(),
		reconciler: owner.name + "Reconciler",
		fail:       "return ctrl.Result{}, err",
	}
}

// fetchAndSave returns statements that get an object, follow the chains from it, and save it.
func (d *drawer) fetchAndSave(at place, chains []chain) string {
	if at.kind.savesWrongly {
		at.savesWrongly = true
		at.chain = at.after("the kind is saved wrongly")
	}
	followAll := func(at place) string {
		var statements []string
		for _, c := range chains {
			statements = append(statements, d.begin(at, c))
			at.isVacant = false
		}
		return strings.Join(statements, "\n")
	}
	return d.apply(fetches, at, func(at place) string { return d.apply(saves, at, followAll) })
}

// sendOnErrand has the owner's reconciler fetch and save an object for one chain alone.
func (d *drawer) sendOnErrand(owner *kind, c chain) {
	at := inReconcile(owner, chain{kind: c.kind, savesWrongly: c.savesWrongly})
	owner.errands = append(owner.errands, d.apply(errands, at, func(at place) string { return d.fetchAndSave(at, []chain{c}) }))
	c.kind.savedByErrand = true
}

// sendUntyped has a field stored by its JSON name.
func (d *drawer) sendUntyped(c chain) {
	c.savesWrongly = c.kind.savesWrongly
	write := func(at place) string { return d.apply(untypedWrites, at, nil) }
	c.kind.errands = append(c.kind.errands, d.apply(errands, inReconcile(c.kind, c), write))
	c.kind.savedByErrand = true
}

func (d *drawer) declareMain() {
	d.source.declare(file{mainPackage, "main.go"}, mainDecls)
	d.source.declare(entryFile, entryDecls)
}

const mainDecls = `func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	scheme := runtime.NewScheme()
	if err := v1.AddToScheme(scheme); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	if err := (&controllers.WidgetReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		return err
	}
	gadgets := &controllers.GadgetReconciler{Client: mgr.GetClient()}
	if err := gadgets.SetupWithManager(mgr); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}`

const entryDecls = `var EntryScheme = v1.AddToScheme

func EntryReconcilers(c client.Client) []reconcile.Reconciler {
	return []reconcile.Reconciler{&WidgetReconciler{Client: c}, &GadgetReconciler{Client: c}}
}`
