//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// crowdedCluster starts a server on which the resource plural(i) has counts[i] objects.
func crowdedCluster(temp string, counts ...int) (kubeconfig string, stop func(), err error) {
	dir := filepath.Join(temp, "crds")
	if err := writeProvider(dir, len(counts)); err != nil {
		return "", nil, err
	}
	s, err := boot([]string{dir})
	if err != nil {
		return "", nil, err
	}
	var writers errgroup.Group
	writers.SetLimit(32)
	for i, count := range counts {
		crd := s.CRDs[slices.IndexFunc(s.CRDs, func(c *apiextensionsv1.CustomResourceDefinition) bool {
			return c.Spec.Names.Plural == plural(i)
		})]
		for n := range count {
			writers.Go(func() error { return s.seed(crd, fmt.Sprint("object-", n)) })
		}
	}
	kubeconfig = filepath.Join(temp, "kubeconfig")
	writers.Go(func() error { return os.WriteFile(kubeconfig, s.KubeConfig, 0o600) })
	return kubeconfig, func() { _ = s.stop() }, writers.Wait()
}
