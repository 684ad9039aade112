package flow

// library is the rows for some import paths, and for the packages under them. The nearest library that has a row for a
// function decides. A function with no row loses the trail of all that it is given.
type library struct {
	// importPaths are separated by spaces.
	importPaths string
	rows        []row
	// constants matches the names of constants whose value is the part that it captures.
	constants string
	// constantPrefix goes before that part.
	constantPrefix string
	// isNotKnown keeps the rows of a shorter import path from applying, so a function with no row here loses the trail.
	isNotKnown bool
}

// row gives functions an effect, whose numbers are the indexes of arguments. A name is Function, Method, Type.Method or Type.*, and * is all the others.
type row struct {
	names  string
	effect effect
}

// These stand in for import paths.
const (
	standardLibrary      = "std"
	unknownCode          = "unknown.code"
	ownFunctions         = "own"
	generatedClients     = "k8s.io/code-generator/clients"
	generatedConversions = "k8s.io/code-generator/conversions"
)

// loggingMethods are known by name alone, since the logger that a library returns has no type here.
const loggingMethods = "Info Infof InfoS Error Errorf ErrorS V WithValues WithName Event Eventf"

// finders have an effect, but only look something up by the texts that they are given.
const finders = "Get FindStatusCondition RemoveStatusCondition Sprintf"

func table() []library {
	var all []library
	for _, part := range [][]library{goLibraries(), kubernetesLibraries(), frameworks()} {
		all = append(all, part...)
	}
	return all
}

func goLibraries() []library {
	return []library{
		{importPaths: standardLibrary + " github.com/hashicorp/golang-lru github.com/patrickmn/go-cache go.uber.org/fx", rows: []row{{"*", uses}}},
		{importPaths: ownFunctions, rows: []row{{"*", all(uses, maySetArguments)}}},
		{importPaths: "errors github.com/pkg/errors emperror.dev/errors", rows: []row{{"As", decodes(1)}, {"*", reads}}},
		{importPaths: "builtin log strings strconv time path os regexp math bytes net/url text html", rows: []row{{"*", reads}}},
		{importPaths: "context", rows: []row{{"WithValue", keepsInContext}, {"*", reads}}},
		{importPaths: "fmt", rows: []row{{"Sprintf", formats}, {"Sscan Sscanf Sscanln Fscan Fscanf Fscanln", losesTrail}, {"*", reads}}},
		{importPaths: "encoding flag database", isNotKnown: true},
		{importPaths: "encoding/base64 encoding/base32 encoding/hex encoding/pem", rows: []row{{"*", reads}}},
		{importPaths: "encoding/json sigs.k8s.io/yaml sigs.k8s.io/json gopkg.in/yaml.v2 gopkg.in/yaml.v3 go.yaml.in/yaml github.com/ghodss/yaml " +
			"github.com/json-iterator/go k8s.io/apimachinery/pkg/util/json k8s.io/apimachinery/pkg/util/yaml", rows: []row{
			{"Marshal MarshalIndent Encode", encodes(0)},
			{"Unmarshal UnmarshalStrict UnmarshalCaseSensitivePreserveInts", decodes(1)},
			{"Decode", decodes(0)},
			{"*", reads},
		}},
		{importPaths: "reflect", rows: []row{
			{"ValueOf", holdsObject},
			{"Indirect", returns(0)},
			{"FieldByName", returnsField},
			{"Elem Addr Convert", returnsSameHeld},
			{"Field FieldByIndex FieldByNameFunc Index MapIndex", returnsAnyPart},
			{"Interface", returnsHeld},
			{"Set", replacesHeld},
			{"SetBool SetBytes SetFloat SetInt SetUint SetString SetMapIndex SetLen", losesHeld},
			{"Copy", losesTrail},
			{"*", reads},
		}},
		{importPaths: "sync/atomic", rows: []row{
			{"AddInt32 AddInt64 AddUint32 AddUint64 StoreInt32 StoreInt64 StoreUint32 StoreUint64", computes(0)}, {"*", reads},
		}},
		{importPaths: "slices golang.org/x/exp/slices", rows: []row{
			{"Clone Clip Grow Compact CompactFunc Delete DeleteFunc Concat", returnsAny},
			{"Insert", inserts(2)},
			{"Replace", inserts(3)},
			{"MaxFunc MinFunc", returnsElement(0)},
			{"SortFunc SortStableFunc Reverse", all(returnsSome, reorders)},
			{"*", returnsSome},
		}},
		{importPaths: "sort", rows: []row{{"Slice SliceStable Sort Stable", all(uses, reorders)}}},
		{importPaths: "maps golang.org/x/exp/maps", rows: []row{{"Copy", copiesElements}, {"Clone", returnsAny}, {"*", returnsSome}}},
		{importPaths: "github.com/gin-gonic/gin", rows: []row{
			{"Bind BindJSON ShouldBind ShouldBindJSON ShouldBindBodyWith ShouldBindQuery ShouldBindUri", decodes(0)}, {"*", uses},
		}},
		{importPaths: "github.com/emicklei/go-restful", rows: []row{
			{"ReadEntity", decodes(0)}, {"Reads Writes Returns ReturnsWithHeaders DefaultReturns WriteEntity WriteAsJson", reads},
		}},
		{importPaths: "cmp", rows: []row{{"Or", returnsAny}, {"*", reads}}},
		{importPaths: "github.com/samber/lo", rows: []row{
			{"ToPtr EmptyableToPtr", returnsAddress},
			{"FromPtr FromPtrOr", returnsPointee},
			{"Filter Reject Uniq UniqBy Compact Must CoalesceOrEmpty", returnsAny},
			{"Find", returnsElement(0)},
			{"*", returnsSome},
		}},
		{importPaths: "golang.org/x github.com/spf13/cobra google.golang.org/grpc github.com/robfig/cron github.com/cenkalti/backoff " +
			"github.com/avast/retry-go github.com/aws/smithy-go github.com/aws/aws-sdk-go-v2 github.com/aws/aws-sdk-go", rows: []row{{"*", uses}}},
		{importPaths: "github.com/go-logr github.com/sirupsen/logrus go.uber.org/zap github.com/rs/zerolog github.com/go-kit/log " +
			"github.com/golang/glog k8s.io/klog go.uber.org/multierr github.com/hashicorp/go-multierror " +
			"github.com/google/go-cmp github.com/davecgh/go-spew github.com/prometheus go.opentelemetry.io github.com/evanphx/json-patch " +
			"gomodules.xyz/jsonpatch", rows: []row{{"*", reads}}},
		// What a library for tests writes is never in a cluster.
		{importPaths: "github.com/golang/mock go.uber.org/mock github.com/stretchr/testify github.com/onsi github.com/google/gofuzz " +
			"sigs.k8s.io/randfill", rows: []row{{"*", reads}}},
	}
}

func kubernetesLibraries() []library {
	clients := []row{
		{"UpdateStatus ApplyStatus", savesArguments(bySubresource)},
		{"Create Update Apply", savesArguments(byObject)},
		{"Patch", patchesByName},
		{"*", uses},
	}
	return []library{
		{importPaths: "k8s.io", rows: []row{{"*", uses}}},
		{importPaths: "k8s.io/api k8s.io/apimachinery/pkg/api k8s.io/apimachinery/pkg/apis k8s.io/client-go/tools/record k8s.io/client-go/tools/events",
			rows: []row{{"*", reads}}},
		// Operators borrow the condition types of the workloads that they resemble.
		{importPaths: "k8s.io/api/apps", constants: `Deployment(Available|Progressing|ReplicaFailure)`},
		{importPaths: "k8s.io/api/autoscaling", constants: `(ScalingActive|AbleToScale|ScalingLimited)`},
		{importPaths: "k8s.io/api/batch", constants: `Job(Suspended|Complete|Failed|FailureTarget|SuccessCriteriaMet)`},
		{importPaths: generatedConversions, rows: []row{{"*", converts}}},
		{importPaths: generatedClients + " k8s.io/client-go/gentype k8s.io/client-go/dynamic", rows: clients},
		{importPaths: "k8s.io/client-go/rest", rows: []row{{"Body", savesBody}, {"Into", decodes(0)}, {"*", reads}}},
		{importPaths: "k8s.io/client-go/applyconfigurations", rows: []row{{"*", setsOwnField}}},
		{importPaths: "k8s.io/utils/ptr", rows: []row{{"To", returnsAddress}, {"Deref", returnsPointee}, {"*", reads}}},
		{importPaths: "k8s.io/apimachinery/pkg/api/meta", rows: []row{
			{"SetStatusCondition", all(adds(0, given(1)), updatesInPlace)},
			{"RemoveStatusCondition", reorders},
			{"FindStatusCondition", finds(0)},
			{"Accessor", returns(0)},
			{"*", reads},
		}},
		{importPaths: "k8s.io/apimachinery/pkg/api/resource", rows: []row{
			{"Add Sub Mul Set SetMilli SetScaled UnmarshalJSON", computes(theReceiver)}, {"*", reads},
		}},
		{importPaths: "k8s.io/apimachinery/pkg/runtime", rows: []row{
			{"ToUnstructured Encode", encodes(0)},
			{"FromUnstructured FromUnstructuredWithValidation", decodes(1)},
			{"Convert", convertsOrDecodes},
			{"Decode DecodeInto", decodesLast},
			{"*", reads},
		}},
		{importPaths: "sigs.k8s.io/controller-runtime", rows: []row{
			{"Get", decodes(2)},
			{"List", decodes(1)},
			{"Create Update Apply", saves(1, byObject)},
			{"Patch", patches(byObject)},
			{"Status SubResource", returnsOwn("SubResourceWriter")},
			{"SubResourceWriter.Update SubResourceWriter.Apply SubResourceClient.Update SubResourceClient.Apply", saves(1, bySubresource)},
			{"SubResourceWriter.Patch SubResourceClient.Patch", patches(bySubresource)},
			{"SubResourceWriter.Create SubResourceClient.Create SubResourceClient.Get", reads},
			{"CreateOrUpdate", all(uses, decodes(2), saves(2, byObject))},
			{"CreateOrPatch", all(uses, decodes(2), saves(2, byObject, bySubresource))},
			{"Data", encodes(0)},
			{"For", watches},
			{"Complete Build", all(uses, calls(0, "Reconcile"))},
			{loggingMethods, reads},
			{"*", uses},
		}},
	}
}

func frameworks() []library {
	const (
		crossplane = "github.com/crossplane/crossplane-runtime"
		flux       = "github.com/fluxcd/pkg"
		clusterAPI = "sigs.k8s.io/cluster-api"
		ack        = "github.com/aws-controllers-k8s/runtime"
		openStack  = "github.com/openstack-k8s-operators/lib-common"
		wrangler   = "github.com/rancher/wrangler"
	)
	conditionSets := []row{
		{"NewLivingConditionSet NewReadyConditions", makesSet("Ready")},
		{"NewBatchConditionSet NewSucceededConditions", makesSet("Succeeded")},
		{"Manage", manages},
		{"For", all(startsSet, manages)},
		{"InitializeConditions", startsManaged},
		{"MarkTrue MarkTrueWithReason MarkFalse MarkUnknown SetTrue SetTrueWithReason SetFalse SetUnknown SetUnknownWithReason", all(marks(wordedAfter(0)), sumsUp)},
		{"SetCondition Set", marks(given(0))},
		{"SetConditions", sets(theReceiver, givenFrom(0))},
		{"*", reads},
	}
	return []library{
		{importPaths: crossplane + " github.com/crossplane/crossplane/apis", constants: `Type(Ready|Synced|Healthy)`, rows: []row{
			{"Available Unavailable Creating Deleting", makes(named("Ready"))},
			{"ReconcileSuccess ReconcileError ReconcilePaused", makes(named("Synced"))},
			{"WithMessage WithObservedGeneration", returns(theReceiver)},
			{"SetConditions", sets(theReceiver, givenFrom(0))},
			{"For", holdsObject},
			{"MarkConditions", marks(givenFrom(0))},
			{"*", uses},
		}},
		{importPaths: crossplane + "/pkg/reconciler/managed", rows: []row{{"NewReconciler", reconciles(kindsNamedBy(1),
			sets(0, named("Ready"), "SetConditions"), sets(0, named("Synced"), "SetConditions"))}}},
		{importPaths: crossplane + "/pkg/reconciler/providerconfig", rows: []row{{"NewReconciler", reconciles(kindsNamedBy(1), writes(0, "Users"))}}},
		{importPaths: "github.com/crossplane/upjet", rows: []row{{"*", all(uses, maySet("LastAsyncOperation", "AsyncOperation", "Test"))}}},

		{importPaths: "knative.dev/pkg knative.dev/eventing", constants: `Condition(Ready|Succeeded)`, rows: []row{{"*", uses}}},
		{importPaths: "knative.dev/pkg/apis", rows: conditionSets},
		{importPaths: "knative.dev/pkg/reconciler", rows: []row{{"PreProcessReconcile", initialisesSet(1)}}},
		{importPaths: "github.com/awslabs/operatorpkg", constants: `Condition(Ready|Succeeded)`, rows: []row{{"*", uses}}},
		{importPaths: "github.com/awslabs/operatorpkg/status", rows: conditionSets},

		{importPaths: flux, constants: `(Ready|Stalled|Reconciling|Healthy)Condition`, rows: []row{{"*", uses}}},
		{importPaths: flux + "/runtime/conditions", rows: append(conditionHelpers("SetConditions"),
			row{"MarkReconciling", sets(0, named("Reconciling"), "SetConditions")},
			row{"MarkStalled", sets(0, named("Stalled"), "SetConditions")},
			row{"SetSummary", sets(0, ofType(1), "SetConditions")},
		)},
		{importPaths: flux + "/runtime/patch", rows: []row{{"Patch", all(writes(1, "ObservedGeneration"), saves(1, bySubresource, byObject))}}},
		{importPaths: flux + "/runtime/reconcile", rows: []row{
			{"ProgressiveStatus", sets(1, named("Reconciling"), "SetConditions")},
			{"Finalize", all(sets(0, named("Ready"), "SetConditions"), sets(0, named("Stalled"), "SetConditions"))},
		}},

		{importPaths: clusterAPI, constants: `(Ready|Paused|Available|Deleting)(?:V1Beta\d)?Condition`, rows: []row{{"*", uses}}},
		{importPaths: clusterAPI + "/util/conditions " + clusterAPI + "/util/deprecated/v1beta1/conditions", rows: conditionHelpers("SetConditions")},
		{importPaths: clusterAPI + "/util/conditions/deprecated/v1beta1", rows: conditionHelpers("SetV1Beta1Conditions")},
		{importPaths: clusterAPI + "/util/conditions/v1beta2 " + clusterAPI + "/util/deprecated/v1beta1/conditions/v1beta2",
			rows: conditionHelpers("SetV1Beta2Conditions")},
		{importPaths: clusterAPI + "/util/patch " + clusterAPI + "/util/deprecated/v1beta1/patch",
			rows: []row{{"Patch", all(writes(1, "ObservedGeneration"), saves(1, bySubresource, byObject))}}},
		{importPaths: clusterAPI + "/util/paused " + clusterAPI + "/util/deprecated/v1beta1/paused", rows: []row{
			{"EnsurePausedCondition", all(sets(3, named("Paused"), "SetV1Beta2Conditions", "SetConditions"), saves(3, bySubresource))},
		}},

		{importPaths: "sigs.k8s.io/gateway-api", constants: `(?:Policy|Gateway|Route|Listener)Condition(Accepted|Programmed|ResolvedRefs|Ready)`,
			rows: []row{{"*", reads}}},

		{importPaths: ack + "/apis", constantPrefix: "ACK.",
			constants: `ConditionType(Adopted|ResourceSynced|Terminal|Recoverable|Advisory|LateInitialized|ReferencesResolved)`},
		{importPaths: ack, constants: `ConditionType(Ready)`, rows: []row{
			{"RegisterResourceManagerFactory", reconciles(kindsOfCaller,
				sets(0, named("ACK.ResourceSynced")), sets(0, namedSince(ack, "v0.53.0", "Ready")), maySet("ACK.*"))},
			{"*", uses},
		}},

		{importPaths: "github.com/openshift/library-go/pkg/operator", rows: []row{
			{"*", all(losesTrail, maySet("*Degraded", "*Available", "*Progressing", "*Upgradeable"))},
		}},

		{importPaths: openStack, rows: []row{{"PatchInstance", saves(1, bySubresource, byObject)}, {"*", uses}}},
		{importPaths: openStack + "/modules/common/condition", constants: `(\w*Ready)Condition`, rows: []row{
			{"TrueCondition FalseCondition UnknownCondition Get Mirror", makes(ofType(0))},
			{"CreateList", makesList},
			{"Init", all(adds(theReceiver, leading("Ready")), adds(theReceiver, listed(0)))},
			{"Set", adds(theReceiver, given(0))},
			{"MarkTrue MarkFalse MarkUnknown", adds(theReceiver, ofType(0))},
			{"IsTrue IsFalse IsUnknown IsError Has HasSameState AllSubConditionIsTrue Remove Sort RestoreLastTransitionTimes", reads},
		}, isNotKnown: true},

		{importPaths: wrangler + " github.com/rancher/lasso", rows: []row{
			{"UpdateStatus", savesArguments(bySubresource)}, {"Create Update", savesArguments(byObject)}, {"Patch", patchesByName}, {"*", uses},
		}},
		{importPaths: wrangler + "/pkg/condition", rows: []row{
			{"Cond", func(o *outsideCall) {
				o.returned = func(result *cell) {
					o.assign(result, o.argument(0))
					o.give(result, o.newCell(nil))
				}
			}},
			{"True False Unknown SetStatus SetStatusBool LastUpdated CreateUnknownIfNotExists", sets(0, wordless(theReceiver))},
			{"SetError SetMessageIfBlank Reason Message", sets(0, ofType(theReceiver))},
			{"*", reads},
		}},
	}
}

// conditionHelpers are the functions that Cluster API has, and that Flux has after it. They write through the object's setter.
func conditionHelpers(setter string) []row {
	return []row{
		{"Set SetWithCustomLastTransitionTime", sets(0, given(1), setter)},
		{"MarkTrue MarkFalse MarkUnknown MarkTrueWithNegativePolarity MarkFalseWithNegativePolarity", sets(0, wordedAfter(1), setter)},
		{"SetMirror SetAggregate", sets(0, ofType(1), setter)},
		{"SetSummary", sets(0, named("Ready"), setter)},
		{"SetSummaryCondition", sets(1, ofType(2), setter)},
		{"SetMirrorCondition SetMirrorConditionFromUnstructured SetAggregateCondition", sets(1, ofTypeOrOption(2, "TargetConditionType"), setter)},
		{"TrueCondition FalseCondition UnknownCondition", makes(wordedAfter(0))},
		{"Get NewSummaryCondition", makes(ofType(1))},
		{"NewMirrorCondition NewAggregateCondition", makes(ofTypeOrOption(1, "TargetConditionType"))},
		{"*", reads},
	}
}

// embeddedStructs are the fields of frameworks' structs that JSON does not show, by library and name.
var embeddedStructs = map[[2]string]bool{
	{"knative.dev/pkg/apis/duck", "Status"}:                           true,
	{"github.com/crossplane/crossplane-runtime", "ConditionedStatus"}: true,
	{"github.com/crossplane/crossplane/apis", "ConditionedStatus"}:    true,
}

// plainTypes never hold a kind's object or the project's code, as far as a status is concerned.
var plainTypes = map[string]bool{
	"context.Context": true, "time.Time": true, "github.com/go-logr/logr.Logger": true,
	"k8s.io/apimachinery/pkg/types.NamespacedName": true, "k8s.io/apimachinery/pkg/runtime.Scheme": true,
	"sigs.k8s.io/controller-runtime/pkg/reconcile.Request": true, "sigs.k8s.io/controller-runtime/pkg/reconcile.Result": true,
}
