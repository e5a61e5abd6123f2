package members

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/charm/strictyaml"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Secret is the content of the one that member-clusters names, or why it cannot be read.
type Secret struct {
	Kubeconfig, Annotations string
	Err                     error
}

// List returns the members that the secret names, and those that it has dropped
// and that await cleaning up. What is unreadable or invalid keeps its last good
// value, and is never taken as dropped. It is a pure function.
func List(secret *Secret, last []Member) (members []Member, problems []error) {
	var (
		contexts  []kube.Context
		overrides map[string]map[string]string
		err       error
	)
	if secret != nil {
		if secret.Err != nil {
			return last, []error{secret.Err}
		}
		if contexts, overrides, err = parseSecret(secret.Kubeconfig, secret.Annotations); err != nil {
			return last, []error{status.Blocked("invalid member-clusters: " + err.Error()).Because(status.InvalidConfig).Err()}
		}
	}
	unlisted := slices.Clone(last)
	for _, c := range contexts {
		// A member is known by its server, so renaming its context changes nothing.
		same := func(m Member) bool { return m.Credentials.Server == c.Credentials.Server }
		if twin := slices.IndexFunc(members, same); c.Err == nil && twin >= 0 {
			c.Err = sameCluster(members[twin].Name)
		}
		if c.Err != nil {
			problems = append(problems, status.Blocked(fmt.Sprintf("member %s: %v", c.Name, c.Err)).Because(status.InvalidConfig).Err())
			same = func(m Member) bool { return m.Name == c.Name && !m.Dropped }
		}
		given, known := Member{added: true}, (*Member)(nil)
		if at := slices.IndexFunc(unlisted, same); at >= 0 {
			given, known = unlisted[at], new(unlisted[at])
			unlisted = slices.Delete(unlisted, at, at+1)
		}
		given.Name, given.Credentials, given.Annotations, given.Dropped = c.Name, c.Credentials, overrides[c.Name], false
		if m := spec.OrLastGood(given, c.Err, known); m != nil {
			members = append(members, *m)
		}
	}
	for _, m := range unlisted {
		m.Dropped = true
		members = append(members, m)
	}
	return members, problems
}

func sameCluster(other string) error {
	return fmt.Errorf("it is the same cluster as %s; remove one", other)
}

// maxKubeconfigBytes leaves room for the rest of the record within its 1 MiB.
const maxKubeconfigBytes = 512 << 10

func parseSecret(kubeconfig, annotations string) (contexts []kube.Context, overrides map[string]map[string]string, err error) {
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
