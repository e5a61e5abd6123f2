package charm

import (
	"context"
	"fmt"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// Address returns the IP address that a workload listens on to serve an
// endpoint. On Kubernetes it is the pod's, and changes with the pod. While there
// is none, the error makes the step wait.
func (u *Unit) Address(ctx context.Context, endpoint string) (string, error) {
	network, err := u.tools.Network(ctx, endpoint)
	if err != nil {
		return "", fmt.Errorf("cannot find the address for %s: %w", endpoint, err)
	}
	for _, device := range network.Interfaces {
		for _, address := range device.Addresses {
			if address.Value != "" {
				return address.Value, nil
			}
		}
	}
	return "", &status.Error{Status: status.Waiting("waiting for the unit's address"), Retry: true}
}

// Storage returns the attached instances of a storage in metadata.yaml, oldest
// first. There may be none in a unit's first hooks; another follows when one is attached.
func (u *Unit) Storage(ctx context.Context, name string) ([]hooks.Storage, error) {
	ids, err := u.tools.StorageIDs(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("cannot list storage %s: %w", name, err)
	}
	instances := make([]hooks.Storage, len(ids))
	for i, id := range ids {
		if instances[i], err = u.tools.Storage(ctx, id); err != nil {
			return nil, fmt.Errorf("cannot find storage %s: %w", id, err)
		}
	}
	return instances, nil
}

// versionKey keeps the workload version in the unit's state, as no tool reads it back.
const versionKey = "lintel.version"

// SetVersion sets the workload version that juju status shows, such as "1.2.3",
// once the step has returned without an error. One with spaces shows as "...".
func (u *Unit) SetVersion(ctx context.Context, version string) error {
	state, err := u.State(ctx)
	if err != nil || state[versionKey] == version {
		return err
	}
	u.queueWrite("set the workload version to "+version, func(ctx context.Context) error { return u.tools.SetAppVersion(ctx, version) })
	return u.SetState(ctx, map[string]string{versionKey: version})
}
