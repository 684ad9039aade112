package colvettest

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// Storage is all that an aggregated apiserver serves.
type Storage struct {
	// Groups are the server's own *server.APIGroupInfo values, as it would install them. Their stores need no etcd.
	Groups []any
	// Options is &metav1.TableOptions{}. If it is left out, convertors get nil, and are never asked for NoHeaders.
	Options any
	// Samples are further objects. Each goes to the resources whose storage has its Go type.
	Samples []any
	// Binary, Exceptions and FailOn are as in Options.
	Binary     string
	Exceptions []string
	FailOn     string
}

// CheckStorage does as CheckTable for every listable resource of every version, so one that is added later needs no new
// test. A *testing.T gets a subtest for each. Nothing is read from a storage or written to it.
func CheckStorage(t TB, storage Storage) {
	t.Helper()
	defeatCache()
	r, err := storage.check(t, placeOfCall())
	if err != nil {
		t.Fatalf("colvet: %v", err)
		return
	}
	r.tell(t)
}

func (s Storage) check(t TB, at place) (*report, error) {
	samples, err := samplesOf(s.Samples)
	if err := errors.Join(err, checkOptions(s.Options)); err != nil {
		return nil, err
	}
	var found served
	for i, info := range s.Groups {
		if err := found.addGroup(reflect.Indirect(reflect.ValueOf(info))); err != nil {
			return nil, fmt.Errorf("in Groups[%d]: %w", i, err)
		}
	}
	if len(found.resources) == 0 {
		return nil, errors.New("no resource in the Groups can be listed; give the APIGroupInfo values that the server installs")
	}
	for i := range found.resources {
		found.resources[i].options = s.Options
	}
	if err := found.share(samples); err != nil {
		return nil, err
	}
	r, err := judgeConverted(t, found.resources, at, Options{Binary: s.Binary, Exceptions: s.Exceptions, FailOn: s.FailOn})
	if err == nil {
		r.Skipped = append(r.Skipped, found.skipped...)
	}
	return r, err
}

// served is what the groups hold.
type served struct {
	resources []resource
	skipped   []skip
}

// addGroup takes the versions in PrioritizedVersions, since a server installs no other.
func (s *served) addGroup(info reflect.Value) error {
	if info.Kind() != reflect.Struct || info.FieldByName("VersionedResourcesStorageMap").Kind() != reflect.Map {
		return errors.New("it is no *server.APIGroupInfo")
	}
	versions := info.FieldByName("PrioritizedVersions")
	if versions.Len() == 0 {
		return errors.New("it has no PrioritizedVersions, so a server would refuse it; add the group's types to the scheme first")
	}
	for i := 0; i < versions.Len(); i++ {
		if err := s.addVersion(info, versions.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (s *served) addVersion(info, groupVersion reflect.Value) error {
	version := groupVersion.FieldByName("Version")
	storages := info.FieldByName("VersionedResourcesStorageMap").MapIndex(version)
	if !storages.IsValid() {
		return nil
	}
	for entries := storages.MapRange(); entries.Next(); {
		plural, storage := entries.Key().String(), entries.Value().Elem()
		isSubresource := strings.Contains(plural, "/")
		if isSubresource || !isListable(storage) {
			continue
		}
		name := subject{strings.TrimSuffix(plural+"."+groupVersion.FieldByName("Group").String(), "."), version.String()}
		if err := s.add(name, storage, defaulter{info.FieldByName("Scheme"), groupVersion}); err != nil {
			return fmt.Errorf("%s: %w", name.name(), err)
		}
	}
	return nil
}

func (s *served) add(name subject, storage reflect.Value, defaults defaulter) error {
	object, objectErr := resultOf(storage, "New")
	list, listErr := resultOf(storage, "NewList")
	if err := errors.Join(objectErr, listErr); err != nil {
		return fmt.Errorf("%w; build the storage as the server does", err)
	}
	switch {
	case onlyTakesRequests(storage):
		s.skipped = append(s.skipped, skip{subject: name, Reason: "it takes requests and keeps no objects, so its list is empty"})
		return nil
	case !isStructPointer(object) || !canHold(list, object.Type().Elem()):
		s.skipped = append(s.skipped, skip{subject: name, Reason: "its list cannot hold what New returns; check it on a running server"})
		return nil
	}
	r := resource{subject: name, objectType: object.Type().Elem(), listType: list.Type().Elem(), setDefaults: defaults.apply}
	r.convert, _ = convertorOf(storage.Interface())
	r.isOnlyListed = !hasAnyMethod(storage, "Get", "Watch")
	if isNamespaced, err := resultOf(storage, "NamespaceScoped"); err == nil {
		r.isClusterScoped = !isNamespaced.Bool()
	}
	s.resources = append(s.resources, r)
	return nil
}

// isListable holds for a rest.Lister.
func isListable(storage reflect.Value) bool {
	if !hasMethod(storage, "List") || !hasMethod(storage, "NewList") {
		return false
	}
	_, isConvertor := convertorOf(storage.Interface())
	return isConvertor
}

// onlyTakesRequests holds for an API that has a list only so that clients which list everything do not fail.
func onlyTakesRequests(storage reflect.Value) bool {
	return hasMethod(storage, "Create") && !hasAnyMethod(storage, "Get", "Watch", "Update", "Delete")
}

func hasAnyMethod(v reflect.Value, names ...string) bool {
	for _, name := range names {
		if hasMethod(v, name) {
			return true
		}
	}
	return false
}

// share gives each sample to the resources of its type.
func (s *served) share(samples []object) error {
	for _, sample := range samples {
		isUsed := false
		for i, r := range s.resources {
			if t := sample.value.Type().Elem(); t == r.objectType || t == r.listType {
				s.resources[i].samples = append(r.samples, sample)
				isUsed = true
			}
		}
		if !isUsed {
			return fmt.Errorf("%s is a %s, which no listable storage has; give the type that its New returns", sample.what, sample.value.Type())
		}
	}
	return nil
}
