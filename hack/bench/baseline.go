//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"github.com/go-logr/logr"
	clientv3 "go.etcd.io/etcd/client/v3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// server is an envtest as most projects start it.
type server struct {
	*envtest.Environment
	etcd *clientv3.Client
}

func boot(crdFolders []string) (*server, error) {
	log.SetLogger(logr.Discard())
	s := &server{Environment: &envtest.Environment{UseExistingCluster: new(false), CRDDirectoryPaths: crdFolders, ErrorIfCRDPathMissing: true}}
	s.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	_, err := s.Start()
	if err == nil {
		s.etcd, err = clientv3.New(clientv3.Config{Endpoints: []string{s.ControlPlane.Etcd.URL.String()}})
	}
	if err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

func (s *server) stop() error { return errors.Join(s.etcd.Close(), s.Stop()) }

// seed stores an object of the CRD that has nothing but a name.
func (s *server) seed(crd *apiextensionsv1.CustomResourceDefinition, name string) error {
	namespace, version := "", ""
	if crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
		namespace = "default"
	}
	for _, v := range crd.Spec.Versions {
		if v.Storage {
			version = v.Name
		}
	}
	object := fmt.Sprintf(`{"apiVersion":"%s/%s","kind":%q,"metadata":{"name":%q,"namespace":%q,"creationTimestamp":"2024-01-15T09:30:00Z"}}`,
		crd.Spec.Group, version, crd.Spec.Names.Kind, name, namespace)
	_, err := s.etcd.Put(context.Background(), path.Join("/registry", crd.Spec.Group, crd.Spec.Names.Plural, namespace, name), object)
	return err
}

// bare starts envtest and stops it.
func bare() error {
	s, err := boot(nil)
	if err != nil {
		return err
	}
	return s.stop()
}

// baseline does the job as Kubernetes' own test did: boot the binaries, create the CRDs, seed an object
// each, and run kubectl get for each served version.
func baseline(crdFolders []string) (err error) {
	s, err := boot(crdFolders)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.stop()) }()
	// envtest removes this folder when it stops.
	dir := s.ControlPlane.APIServer.CertDir
	kubeconfig := filepath.Join(dir, "kubeconfig")
	if err := os.WriteFile(kubeconfig, s.KubeConfig, 0o600); err != nil {
		return err
	}
	for _, crd := range s.CRDs {
		if err := s.seed(crd, "sample"); err != nil {
			return err
		}
		for _, v := range crd.Spec.Versions {
			if !v.Served {
				continue
			}
			resource := crd.Spec.Names.Plural + "." + v.Name + "." + crd.Spec.Group
			get := exec.Command(filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"), "get", resource, "--kubeconfig", kubeconfig,
				"--cache-dir", filepath.Join(dir, "cache"))
			if output, err := get.CombinedOutput(); err != nil {
				return fmt.Errorf("kubectl get %s: %w: %s", resource, err, output)
			}
		}
	}
	return nil
}
