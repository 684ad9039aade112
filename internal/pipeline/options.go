package pipeline

import (
	"io"
	"time"

	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/model"
)

// Options is what a caller asks for. The root package documents the fields, and converts its own type to this one.
type Options struct {
	Inputs     []string
	Excludes   []string
	HelmValues []string
	HelmSet    []string
	Stdin      io.Reader

	Config     string
	Fixtures   []string
	Exceptions []string
	GoTypes    []string
	Snapshots  string

	Plane           string
	Builtins        bool
	Resources       []string
	Groups          []string
	IgnoreResources []string

	FailOn     model.Severity
	FailOnSkip bool
	Width      int
	Timeout    time.Duration
	Progress   func(step string)

	Kubeconfig string
	Context    string
	RESTConfig *rest.Config
	Namespace  string
	Sample     int
	ShowValues bool
	Etcd       string
	EtcdPrefix string
}

// Defaults of the options.
const (
	DefaultTimeout = 5 * time.Minute
	DefaultSample  = 200
)
