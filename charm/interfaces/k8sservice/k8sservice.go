// Package k8sservice is the provider's side of Kubeflow's k8s-service interface,
// which gives another charm the name and port of a Kubernetes Service.
package k8sservice

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/internal/sdi"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

const version = "v1"

// Publish lists our versions at once, and sends the Service when the other side
// has listed its own. Waiting for that is no error, but sharing no version is
// [interfaces.ErrInvalid]: report that rather than return it from the step, which
// would drop the versions. Only the leader may call it.
func Publish(ctx context.Context, rel *charm.Relation, name string, port int) error {
	theirs, err := rel.AppData(ctx)
	if err != nil {
		return err
	}
	ours, err := reply(theirs, name, port)
	return cmp.Or(rel.SetAppData(ctx, ours), err)
}

// reply returns what to write, even with an error.
func reply(theirs hooks.Databag, name string, port int) (hooks.Databag, error) {
	ours := hooks.Databag{sdi.VersionsKey: sdi.Versions(version), sdi.DataKey: ""}
	switch _, err := sdi.Agree(theirs, version); {
	case err == nil:
		// The schema wants the port as a string.
		ours[sdi.DataKey] = wire.Encode(map[string]string{"service-name": name, "service-port": strconv.Itoa(port)})
	case !errors.Is(err, interfaces.ErrIncomplete):
		return ours, err
	}
	return ours, nil
}
