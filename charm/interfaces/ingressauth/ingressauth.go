// Package ingressauth is the gateway's side of Kubeflow's ingress-auth interface,
// by which a service such as oidc-gatekeeper asks to check every request.
package ingressauth

import (
	"cmp"
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/sdi"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

const version = "v1"

// Request names the service that checks requests. Header names are in lower
// case, sorted and without duplicates.
type Request struct {
	// Service is in the gateway's own namespace, and speaks plain HTTP on Port.
	// Its name is as it was sent.
	Service string
	Port    int
	// RequestHeaders are copied from the client's request to the check.
	RequestHeaders []string
	// ResponseHeaders are copied from the check's response to the upstream request.
	ResponseHeaders []string
}

// Offer lists our versions, without which the other side sends nothing. Only the
// leader may call it.
func Offer(ctx context.Context, rel *charm.Relation) error {
	return rel.SetAppData(ctx, hooks.Databag{sdi.VersionsKey: sdi.Versions(version)})
}

// Read returns what the other side asks for.
func Read(ctx context.Context, rel *charm.Relation) (Request, error) {
	bag, err := rel.AppData(ctx)
	if err != nil {
		return Request{}, err
	}
	return parse(bag)
}

func parse(bag hooks.Databag) (Request, error) {
	if _, err := sdi.Agree(bag, version); err != nil {
		return Request{}, err
	}
	data, err := sdi.Open(bag)
	if err != nil {
		return Request{}, err
	}
	request := Request{Service: data.Required("service"), Port: data.Port()}
	var requestErr, responseErr error
	request.RequestHeaders, requestErr = wire.Headers(data.Strings("allowed-request-headers"))
	request.ResponseHeaders, responseErr = wire.Headers(data.Strings("allowed-response-headers"))
	if err := cmp.Or(data.Err(), requestErr, responseErr); err != nil {
		return Request{}, err
	}
	return request, nil
}
