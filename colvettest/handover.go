package colvettest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"time"
)

// place is the line of the test that findings point at.
type place struct {
	File string
	Line int
}

// placeOfCall returns where the exported function that asks was called.
func placeOfCall() place {
	_, file, line, _ := runtime.Caller(2)
	return place{filepath.Base(file), line}
}

// converted is what the binary reads for each resource.
type converted struct {
	subject
	place
	Conversions []conversion
}

// judgeConverted calls the convertors, and has one run of the binary judge all their tables.
func judgeConverted(t TB, resources []resource, at place, opts Options) (*report, error) {
	binary, err := findBinary(opts.Binary)
	if err != nil {
		return nil, err
	}
	var input bytes.Buffer
	for i, a := range tryAll(resources) {
		<-a.done
		if a.err != nil {
			return nil, a.err
		}
		if err := json.NewEncoder(&input).Encode(converted{resources[i].subject, at, a.conversions}); err != nil {
			return nil, err
		}
	}
	opts.Args = []string{"--converted"}
	timeout := opts.timeout(t)
	r, err := judge(binary, timeout, &input, opts.args(timeout))
	if err == nil && len(r.Resources) < len(resources) {
		return nil, fmt.Errorf("%s checked %d of %d resources; use one version of colvet and colvettest", binary, len(r.Resources), len(resources))
	}
	return r, err
}

// headStart is how long a resource has the convertors to itself. After that it is taken to hang, and the next one starts,
// so that many which hang do not each take the whole limit.
const headStart = time.Second

// attempt holds a resource's conversions once it is done.
type attempt struct {
	done        chan struct{}
	conversions []conversion
	err         error
}

func tryAll(resources []resource) []*attempt {
	var attempts []*attempt
	for _, r := range resources {
		a := &attempt{done: make(chan struct{})}
		go a.run(r)
		select {
		case <-a.done:
		case <-time.After(headStart):
		}
		attempts = append(attempts, a)
	}
	return attempts
}

func (a *attempt) run(r resource) {
	defer close(a.done)
	defer func() {
		// The convertor's own panics never get here.
		if cause := recover(); cause != nil {
			a.err = fmt.Errorf("%s: a %s could not be made up%s: %v; check it on a running server", r.name(), r.objectType, placeOfPanic(), cause)
		}
	}()
	a.conversions = r.try()
}

func checkOptions(options any) error {
	v := reflect.ValueOf(options)
	isTableOptions := isStructPointer(v) && v.Elem().FieldByName("NoHeaders").Kind() == reflect.Bool
	if options == nil || isTableOptions {
		return nil
	}
	return fmt.Errorf("the Options are a %T; give &metav1.TableOptions{}", options)
}

func samplesOf(given []any) ([]object, error) {
	var samples []object
	for i, sample := range given {
		o := object{what: fmt.Sprintf("Samples[%d]", i), value: reflect.ValueOf(sample), isSample: true}
		if !isStructPointer(o.value) {
			return nil, fmt.Errorf("%s is a %T; give a pointer to an object", o.what, sample)
		}
		samples = append(samples, o)
	}
	return samples, nil
}
