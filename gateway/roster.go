package gateway

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/charm/strictyaml"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// member is a further cluster, as the record keeps it.
type member struct {
	Name        string            `json:"name"`
	Credentials kube.Credentials  `json:"credentials"`
	Annotations map[string]string `json:"annotations,omitempty"`
	// Dropped is set from when the secret no longer lists it until it has been cleaned up.
	Dropped bool `json:"dropped,omitempty"`

	// UID is that of its namespace, which tells one cluster from another whatever
	// their names and addresses. It is empty until the cluster has answered.
	UID     string         `json:"uid,omitempty"`
	Class   string         `json:"class,omitempty"`
	Address address.Memory `json:"address,omitzero"`

	added bool // in this reconcile
}

func sameCluster(other string) error {
	return fmt.Errorf("it is the same cluster as %s; remove one", other)
}

// updateRoster brings the record's members up to date with the secret. What is
// unreadable or refused keeps its last good value, and is never taken as dropped.
func (g *gateway) updateRoster(ctx context.Context, u *charm.Unit) error {
	if g.options.Lacks(spec.ForMembers) {
		return nil
	}
	contexts, overrides, err := readRoster(ctx, u, g.options.MemberSecretID)
	if err != nil {
		return err
	}
	last := g.record.Members
	var next []member
	for _, c := range contexts {
		twin := slices.IndexFunc(next, func(m member) bool { return m.Credentials.Server == c.Credentials.Server })
		if c.Err == nil && twin >= 0 {
			c.Err = sameCluster(next[twin].Name)
		}
		// A member is known by its server, so renaming its context changes nothing.
		at := slices.IndexFunc(last, func(m member) bool {
			if c.Err != nil {
				return m.Name == c.Name && !m.Dropped
			}
			return m.Credentials.Server == c.Credentials.Server
		})
		m := member{added: true}
		if at >= 0 {
			m, last = last[at], slices.Delete(slices.Clone(last), at, at+1)
		}
		if c.Err != nil {
			u.Report(status.Blocked(fmt.Sprintf("member %s: %v", c.Name, c.Err)).Because(status.InvalidConfig))
		} else {
			m.Name, m.Credentials, m.Annotations, m.Dropped = c.Name, c.Credentials, overrides[c.Name], false
		}
		if m.Name != "" {
			next = append(next, m)
		}
	}
	for _, m := range last {
		m.Dropped = true
		if m.Name == g.forget {
			g.forgot = true
		} else {
			next = append(next, m)
		}
	}
	g.record.Members = next
	return nil
}

func readRoster(ctx context.Context, u *charm.Unit, id string) (contexts []kube.Context, overrides map[string]map[string]string, err error) {
	if id == "" {
		return nil, nil, nil
	}
	content, err := u.Secret(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	if contexts, overrides, err = parseRoster(content["kubeconfig"], content["annotations"]); err != nil {
		return nil, nil, status.Blocked("invalid member-clusters: " + err.Error()).Because(status.InvalidConfig).Err()
	}
	return contexts, overrides, nil
}

// maxKubeconfigBytes leaves room for the rest of the record within its 1 MiB.
const maxKubeconfigBytes = 512 << 10

func parseRoster(kubeconfig, annotations string) (contexts []kube.Context, overrides map[string]map[string]string, err error) {
	switch {
	case kubeconfig == "":
		return nil, nil, errors.New("the secret has no key kubeconfig; run juju update-secret")
	case len(kubeconfig) > maxKubeconfigBytes:
		return nil, nil, fmt.Errorf("the kubeconfig is over the limit of %d KiB; remove what no member needs", maxKubeconfigBytes>>10)
	}
	if contexts, err = kube.Contexts([]byte(kubeconfig)); err != nil {
		return nil, nil, err
	}
	switch {
	case len(contexts) == 0: // more likely a wrong file than a wish to delete every member
		return nil, nil, errors.New("the kubeconfig has no context; to have no members, reset the option")
	case len(contexts) > spec.MaxMembers:
		return nil, nil, fmt.Errorf("%d contexts are over the limit of %d members; remove some", len(contexts), spec.MaxMembers)
	}
	if err := strictyaml.Unmarshal(annotations, &overrides); err != nil {
		return nil, nil, fmt.Errorf("annotations: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		if !slices.ContainsFunc(contexts, func(c kube.Context) bool { return c.Name == name }) {
			return nil, nil, fmt.Errorf("annotations: %.40q is not a context of the kubeconfig; remove it", name)
		}
		if err := spec.CheckAnnotations(overrides[name]); err != nil {
			return nil, nil, fmt.Errorf("annotations: %w", err)
		}
	}
	return contexts, overrides, nil
}
