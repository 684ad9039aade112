package cluster

import (
	_ "k8s.io/client-go/plugin/pkg/client/auth"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/colvet/colvet/internal/model"
)

// LoadConfig finds the cluster as kubectl does, except that it never falls back to localhost:8080.
func LoadConfig(kubeconfig string, overrides *clientcmd.ConfigOverrides) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	rules.WarnIfAllMissing = false
	// Migration would write to the user's home.
	rules.MigrationRules = nil
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, model.Inputf("no cluster is configured; give --kubeconfig or set KUBECONFIG")
	}
	if err != nil {
		return nil, model.Inputf("kubeconfig: %w", err)
	}
	return config, nil
}
