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
	for i, conversions := range tryAll(resources) {
		if err := json.NewEncoder(&input).Encode(converted{resources[i].subject, at, <-conversions}); err != nil {
			return nil, err
		}
	}
	opts.Args = []string{"--converted"}
	timeout := opts.timeout(t)
	r, err := judge(binary, timeout, &input, opts.args(timeout))
	if err == nil && len(r.Resources) < len(resources) {
		return nil, fmt.Errorf("%s judged %d of %d resources; use one version of colvet and colvettest", binary, len(r.Resources), len(resources))
	}
	return r, err
}

// headStart is how long a resource has the convertors to itself. After that it is taken to hang, and the next one starts,
// so that many which hang do not each take the whole limit.
const headStart = time.Second

func tryAll(resources []resource) []chan []conversion {
	var results []chan []conversion
	for _, r := range resources {
		result, done := make(chan []conversion, 1), make(chan struct{})
		go func(r resource) {
			result <- r.try()
			close(done)
		}(r)
		select {
		case <-done:
		case <-time.After(headStart):
		}
		results = append(results, result)
	}
	return results
}

func checkOptions(options any) error {
	v := reflect.ValueOf(options)
	if options == nil || isStructPointer(v) && v.Elem().FieldByName("NoHeaders").Kind() == reflect.Bool {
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
