package source

import (
	"context"
	"fmt"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// usedFiles is what kustomizations took in, and so is not judged on its own.
type usedFiles struct {
	// patches is keyed by real path, and rendered by the place of a document.
	patches  map[string]bool
	rendered map[model.Position]bool
}

func (r *reader) renderKustomizations(ctx context.Context, all []found) (haul, usedFiles) {
	var result haul
	used, reaches := usedFiles{map[string]bool{}, map[model.Position]bool{}}, map[string]bool{}
	for _, f := range all {
		k := r.kustomizationAt(f)
		for _, patch := range k.patchFiles() {
			used.patches[patch] = true
		}
		// A component means something only inside an overlay.
		if ctx.Err() != nil || !f.named && (k.Kind == types.ComponentKind || !r.reachesCRD(ctx, k, reaches)) {
			continue
		}
		rendered := r.renderKustomization(ctx, k)
		if rendered.err != nil {
			result.entries = append(result.entries, f.unreadable(model.Inputf("%s: cannot render the kustomization: %w", f.path, rendered.err)))
		}
		result.add(rendered.haul)
		for _, pos := range rendered.used {
			used.rendered[pos] = true
		}
	}
	return result, used
}

// renderKustomization first builds with outlines in place of the CRDs, since kustomize is slow on their schemas.
// Only if something reaches into a schema is it built again in full.
func (r *reader) renderKustomization(ctx context.Context, k *kustomization) rendering {
	inFull := func() rendering {
		disk := r.newDisk(ctx, k, false)
		output, err := disk.build()
		if err != nil {
			return rendering{err: err}
		}
		return r.trace(ctx, "kustomize", output, disk.origins, k.path)
	}
	disk := r.newDisk(ctx, k, true)
	output, err := disk.build()
	switch {
	case disk.refusal != nil || err != nil && !disk.entersSchema:
		return rendering{err: err}
	case disk.entersSchema:
		return inFull()
	}
	objects, err := yamlfile.New(k.path, output).AllObjects(ctx)
	if err != nil {
		return inFull()
	}
	var result rendering
	var key strings.Builder
	plain, untouched := homes(disk.origins), true
	for _, o := range objects {
		home, essence := plain[crd.Named(o.Node).String()], crd.Essence(o.Part, o.Node)
		fmt.Fprint(&key, essence, crd.UsesWebhook(o.Node))
		if home.essence != essence {
			untouched = false
			continue
		}
		d := home.definitions[0].Clone()
		d.Webhook = crd.UsesWebhook(o.Node)
		result.definitions, result.used = append(result.definitions, d), append(result.used, home.pos)
	}
	if untouched {
		return result
	}
	// Overlays that come to the same are read once.
	return r.renderings.Get(fmt.Sprint(key.String(), disk.bodies), func() rendering {
		if whole, ok := r.schemas.filledIn(ctx, output); ok {
			return r.trace(ctx, "kustomize", whole, disk.origins, k.path)
		}
		return inFull()
	})
}
