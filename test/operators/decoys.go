package operators

import (
	"fmt"
	"slices"
)

// decoy is a way for a column to look written and stay blank.
type decoy struct {
	name   string
	weight int
	fits   bool
	// plant is given the chain that would have filled the column, to bend it or send it elsewhere.
	plant func(chain)
}

func (d *drawer) planDecoy(c plannedColumn) {
	k, t := c.kind, c.target
	other := d.otherKind(k)
	decoys := []decoy{
		{"never mentioned", 6, true, func(chain) {}},
		{"only read", 20, true, func(w chain) { k.add(w.endingIn(reads)) }},
		{"only cleared", 10, true, func(w chain) { k.add(w.endingIn(clears)) }},
		{"given a zero", 4, t.carriesLeaf(), func(w chain) {
			w.value = t.leaf.zero
			w.ends = assignments
			k.add(w)
		}},
		{"only a reason", 12, t.isCondition(), func(w chain) {
			w.ends = reasons
			k.add(w)
		}},
		{"written and lost", 10, true, func(w chain) {
			w.doomed = true
			k.add(w)
		}},
		{"written on the other kind", 12, !other.mustStayBlank(t.header), func(w chain) { writeElsewhere(w, other, t) }},
		{"written at another path", 25, t.twin != "" && !k.mustStayBlank(t.twin), func(w chain) {
			targets := d.targets()
			twin := slices.IndexFunc(targets, func(candidate target) bool { return candidate.header == t.twin })
			writeElsewhere(w, k, targets[twin])
		}},
		{"written on a pod", 15, t.header == "Message" || t.header == "Phase", func(w chain) {
			k.errands = append(k.errands, fmt.Sprintf(podStatements, d.freshName("pod"), t.header))
		}},
		{"written by a test's builder", 6, true, d.writeInBuilder},
		{"written in a test", 4, true, d.writeInTest},
		{"written in a function that nobody calls", 6, true, d.writeInDeadFunction},
		{"fetched apart and saved wrongly", 2, !k.savesWrongly, func(w chain) {
			w.savesWrongly = true
			d.sendOnErrand(k, w)
		}},
	}
	decoys = slices.DeleteFunc(decoys, func(candidate decoy) bool { return !candidate.fits })
	chosen := weighted(d, decoys, func(candidate decoy) int { return candidate.weight })
	write := c.writingChain().after(chosen.name)
	c.Idioms = write.trail
	chosen.plant(write)
}

const podStatements = `%[1]s := &corev1.Pod{}
%[1]s.Status.%[2]s = "Pending"
logf.FromContext(ctx).Info("expecting", "pod", %[1]s)`

// writeElsewhere writes a target that has no column. One that has a column is written already.
func writeElsewhere(w chain, k *kind, t target) {
	isWritten := slices.ContainsFunc(k.chains, func(c chain) bool { return c.target.header == t.header })
	if isWritten || k.hasColumn(t.header) {
		return
	}
	w.kind = k
	w.target = t
	k.add(w)
}

func (d *drawer) writeInBuilder(w chain) {
	builders := file{samplesPackage, "samples.go"}
	name := d.freshName("New" + w.kind.name)
	const builder = "func %s() *%[2]s {\nobj := &%[2]s{}\n%s\nreturn obj\n}"
	d.source.declare(builders, fmt.Sprintf(builder, name, w.kind.goType(), d.followFromObj(builders, w)))
	d.declareTest(fmt.Sprintf("obj := samples.%s()", name))
}

func (d *drawer) writeInTest(w chain) {
	d.declareTest(fmt.Sprintf("obj := &%s{}\n%s", w.kind.goType(), d.followFromObj(testFile, w)))
}

// declareTest adds a test that stores the obj which the statements make.
func (d *drawer) declareTest(statements string) {
	const test = "func %s(t *testing.T) {\n%s\nif err := testClient.Status().Update(t.Context(), obj); err != nil {\nt.Fatal(err)\n}\n}"
	d.source.declare(testFile, "var testClient client.Client")
	d.source.declare(testFile, fmt.Sprintf(test, d.freshName("TestStatus"), statements))
}

func (d *drawer) writeInDeadFunction(w chain) {
	in := oneOf(d, w.kind.controllerFile(), reportPackage.helpersFile(), w.kind.typesFile())
	signature := "%s(obj *%s)"
	if in.goPackage == apiPackage {
		signature = "(obj *%[2]s) %[1]s()"
	}
	signature = fmt.Sprintf(signature, d.freshName("Refresh"), w.kind.goType())
	d.source.declare(in, fmt.Sprintf("func %s {\n%s\n}", signature, d.followFromObj(in, w)))
}

// followFromObj follows a chain from a pointer named obj, outside any reconciler.
func (d *drawer) followFromObj(in file, c chain) string {
	return d.begin(place{file: in, pointer: "obj", goType: c.kind.goType()}, c)
}
