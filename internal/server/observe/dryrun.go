package observe

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

var unknownField = regexp.MustCompile(`unknown field "([^"]+)"`)

// objectAtFault are the answers that blame the object, and not the server or the user's rights.
var objectAtFault = []int32{http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusRequestEntityTooLarge}

// Validate has the server check an object strictly without storing it. The running release decides, not
// the Go types that colvet was built with.
func (c *Client) Validate(ctx context.Context, r model.Resource, object *unstructured.Unstructured) ([]crd.Problem, error) {
	if r.BuiltIn && r.Resource == "services" {
		// An address from another cluster is outside this server's range, through no fault of the fixture.
		if ip, _, _ := unstructured.NestedString(object.Object, "spec", "clusterIP"); ip != "None" {
			object = object.DeepCopy()
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIPs")
		}
	}
	body, err := object.MarshalJSON()
	if err != nil {
		return nil, err
	}
	err = c.discovery.RESTClient().Post().AbsPath(collection(r, object.GroupVersionKind().Version, object.GetNamespace())...).
		Param("dryRun", metav1.DryRunAll).Param("fieldValidation", metav1.FieldValidationStrict).
		SetHeader("Content-Type", "application/json").SetHeader("Accept", "application/json").Body(body).Do(ctx).Error()
	// A name that is taken passed validation first, and a resource that cannot be created has none.
	if err == nil || apierrors.IsAlreadyExists(err) || apierrors.IsMethodNotSupported(err) {
		return nil, nil
	}
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !slices.Contains(objectAtFault, refusal.ErrStatus.Code) {
		return nil, err
	}
	return problemsIn(refusal.ErrStatus), nil
}

func problemsIn(status metav1.Status) []crd.Problem {
	var problems []crd.Problem
	for _, m := range unknownField.FindAllStringSubmatch(status.Message, -1) {
		problems = append(problems, crd.Problem{Field: m[1], Message: m[0], IsUnknownField: true})
	}
	if status.Details != nil && len(problems) == 0 {
		for _, cause := range status.Details.Causes {
			problems = append(problems, crd.Problem{Field: cause.Field, Message: strings.TrimPrefix(cause.Field+": "+cause.Message, ": ")})
		}
		slices.SortFunc(problems, func(a, b crd.Problem) int { return strings.Compare(a.Message, b.Message) })
	}
	if len(problems) == 0 {
		problems = []crd.Problem{{Message: status.Message}}
	}
	return problems
}
