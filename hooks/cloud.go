package hooks

import "context"

// Cloud is the cloud that the model runs on.
type Cloud struct {
	Type           string     `json:"type"`
	Name           string     `json:"name"`
	Region         string     `json:"region"`
	Endpoint       string     `json:"endpoint"`
	CACertificates []string   `json:"cacertificates"`
	Credential     Credential `json:"credential"`
}

// Credential gives access to a [Cloud].
type Credential struct {
	AuthType   string        `json:"auth-type"`
	Attributes SecretContent `json:"attrs"`
}

// Cloud returns the model's cloud and credential. On Kubernetes it needs Juju
// 3.6.11. An application without juju trust gets [ErrNotTrusted].
func (c *Client) Cloud(ctx context.Context) (Cloud, error) {
	return query[Cloud](ctx, c, "credential-get")
}
