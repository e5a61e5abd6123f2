package controlplane

import (
	"cmp"
	"encoding/json"
)

// operator returns the IstioOperator document that istioctl renders from. Its
// settings are istio-pilot's, so that adopting that charm's istiod changes little.
func (o Options) operator(model, version string) []byte {
	type tree = map[string]any
	tag := cmp.Or(o.Tag, version)
	values := tree{
		// Without this only istioctl install makes the webhook that checks objects with no revision label.
		"defaultRevision": "default",
		"pilot":           tree{"image": o.Pilot},
		"global": tree{
			"istioNamespace": model, "revision": "default", "hub": o.Hub, "tag": tag,
			"proxy": tree{"image": o.Proxy}, "proxy_init": tree{"image": o.ProxyInit},
		},
	}
	spec := tree{
		"profile": "minimal", "hub": o.Hub, "tag": tag,
		"meshConfig": tree{"accessLogFile": "/dev/stdout"}, "values": values,
	}
	if o.CNIBinDir != "" {
		spec["components"] = tree{"cni": tree{"enabled": true, "namespace": model}}
		values["cni"] = tree{"cniBinDir": o.CNIBinDir, "cniConfDir": o.CNIConfDir}
		// The plugin redirects traffic before the sidecar runs, which would cut init containers off.
		values["sidecarInjectorWebhook"] = tree{"injectedAnnotations": tree{"traffic.sidecar.istio.io/excludeOutboundIPRanges": "0.0.0.0/0"}}
	}
	text, _ := json.Marshal(tree{ // strings always encode
		"apiVersion": "install.istio.io/v1alpha1", "kind": "IstioOperator", "metadata": tree{"namespace": model}, "spec": spec,
	})
	return text
}
