package hooks

import "context"

// Network is how an endpoint is reached. Every address is text, because Juju
// may give a host name where an IP address is usual.
type Network struct {
	Interfaces       []Interface `json:"bind-addresses"`
	IngressAddresses []string    `json:"ingress-addresses"`
	EgressSubnets    []string    `json:"egress-subnets"`
}

// Interface is a network interface that a workload may listen on.
type Interface struct {
	Name      string    `json:"interface-name"`
	MAC       string    `json:"mac-address"`
	Addresses []Address `json:"addresses"`
}

// Address is one address of an [Interface].
type Address struct {
	Value    string `json:"value"`
	Hostname string `json:"hostname"`
	CIDR     string `json:"cidr"`
}

// Network describes the network that an endpoint is bound to.
func (c *Client) Network(ctx context.Context, endpoint string) (Network, error) {
	return query[Network](ctx, c, "network-get", endpoint)
}

// RelationNetwork is [Client.Network] as the other end of a relation sees it,
// which differs when that end is in another model.
func (c *Client) RelationNetwork(ctx context.Context, id RelationID) (Network, error) {
	return query[Network](ctx, c, "network-get", "-r", id.String(), id.Endpoint)
}

// PrivateAddress returns the unit's address, whatever the endpoint. Prefer [Client.Network].
func (c *Client) PrivateAddress(ctx context.Context) (string, error) {
	return query[string](ctx, c, "unit-get", "private-address")
}

// PublicAddress returns the address that juju status shows. Prefer [Client.Network].
func (c *Client) PublicAddress(ctx context.Context) (string, error) {
	return query[string](ctx, c, "unit-get", "public-address")
}
