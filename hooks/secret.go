package hooks

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// SecretRef names a secret by its ID (a URI), by a label, or by both, which
// attaches the label to it.
type SecretRef struct {
	ID    string
	Label string
}

func (r SecretRef) args() []string {
	var args []string
	if r.Label != "" {
		args = append(args, "--label", r.Label)
	}
	if r.ID != "" {
		args = append(args, "--", r.ID)
	}
	return args
}

// SecretContent is what a secret holds. Keys have three or more lower-case
// letters, digits and inner hyphens. It prints as its keys alone.
type SecretContent map[string]string

// String hides the values from logs and errors.
func (c SecretContent) String() string { return fmt.Sprint("secret", slices.Sorted(maps.Keys(c))) }

// GoString hides them from the %#v verb too.
func (c SecretContent) GoString() string { return c.String() }

// Revision chooses which content of a secret to read.
type Revision int

// The revisions that a unit can ask for.
const (
	Tracked Revision = iota // the one this unit read before
	Peek                    // the newest, this once
	Refresh                 // the newest, which becomes the tracked one
)

// Secret reads a secret. It fails with [ErrNotFound] or [ErrNotGranted].
func (c *Client) Secret(ctx context.Context, ref SecretRef, revision Revision) (SecretContent, error) {
	args := ref.args()
	switch revision {
	case Peek:
		args = slices.Insert(args, 0, "--peek")
	case Refresh:
		args = slices.Insert(args, 0, "--refresh")
	}
	return query[SecretContent](ctx, c, "secret-get", args...)
}

// Owner says whose a secret is, and so who may change it.
type Owner string

// The owners of a charm's secrets.
const (
	OwnerApp  Owner = "application" // the leader manages it, and every unit reads it
	OwnerUnit Owner = "unit"
)

// Rotation is how often Juju asks the owner to rotate a secret: "never",
// "hourly", "daily", "weekly", "monthly", "quarterly" or "yearly".
type Rotation string

// SecretSpec describes a secret to add or update. An update leaves alone
// whatever is empty here.
type SecretSpec struct {
	Content     SecretContent
	Label       string
	Description string
	Owner       Owner // the application if empty; it cannot be updated
	Expiry      time.Time
	Rotation    Rotation
}

// SecretInfo is what the owner can learn about a secret.
type SecretInfo struct {
	ID          string    `json:"-"`
	Revision    int       `json:"revision"`
	Label       string    `json:"label"`
	Description string    `json:"description"`
	Owner       Owner     `json:"owner"`
	Expiry      time.Time `json:"expiry"`
	Rotation    Rotation  `json:"rotation"`
	RotatesAt   time.Time `json:"rotates"`
	Grants      []Grant   `json:"access"`
}

// SecretInfo describes a secret that this unit manages.
func (c *Client) SecretInfo(ctx context.Context, ref SecretRef) (SecretInfo, error) {
	if ref.ID != "" {
		ref.Label = "" // the tool takes one or the other
	}
	infos, err := query[map[string]SecretInfo](ctx, c, "secret-info-get", ref.args()...)
	if err != nil {
		return SecretInfo{}, err
	}
	for id, info := range infos {
		info.ID = secretURI(id)
		return info, nil
	}
	return SecretInfo{}, fmt.Errorf("cannot describe secret %s%s: %w", ref.ID, ref.Label, ErrNotFound)
}

// secretURI completes the bare ids that some tools print.
func secretURI(id string) string { return "secret:" + strings.TrimPrefix(id, "secret:") }

// AddSecret creates a secret when the hook ends well, and returns its ID now.
func (c *Client) AddSecret(ctx context.Context, spec SecretSpec) (string, error) {
	var args []string
	if spec.Owner != "" {
		args = []string{"--owner", string(spec.Owner)}
	}
	return c.writeSecret(ctx, "secret-add", spec, args...)
}

// SetSecret updates a secret when the hook ends well. New content replaces the
// old as a whole.
func (c *Client) SetSecret(ctx context.Context, id string, spec SecretSpec) error {
	_, err := c.writeSecret(ctx, "secret-set", spec, id)
	return err
}

// RemoveSecret removes a secret when the hook ends well. Until then it can be read.
func (c *Client) RemoveSecret(ctx context.Context, id string) error {
	return c.do(ctx, "secret-remove", id)
}

// RemoveSecretRevision removes one revision that nobody reads any more. Make it
// a run's only use of that secret: Juju forgets the run's earlier changes to it,
// and no longer describes or grants it. A later update cancels the removal.
func (c *Client) RemoveSecretRevision(ctx context.Context, id string, revision int) error {
	return c.do(ctx, "secret-remove", id, "--revision", strconv.Itoa(revision))
}

// writeSecret passes content through private files: these tools read no stdin,
// and arguments can be seen by other processes.
func (c *Client) writeSecret(ctx context.Context, tool string, spec SecretSpec, args ...string) (string, error) {
	flag := func(name, value string) {
		if value != "" {
			args = append(args, name+"="+value)
		}
	}
	flag("--label", spec.Label)
	flag("--description", spec.Description)
	flag("--rotate", string(spec.Rotation))
	if !spec.Expiry.IsZero() {
		flag("--expire", spec.Expiry.UTC().Format(time.RFC3339))
	}
	dir, err := os.MkdirTemp("", "secret")
	if err != nil {
		return "", fmt.Errorf("cannot hand a secret to Juju: %w", err)
	}
	defer os.RemoveAll(dir)
	for i, key := range slices.Sorted(maps.Keys(spec.Content)) {
		path := filepath.Join(dir, strconv.Itoa(i))
		if err := os.WriteFile(path, []byte(spec.Content[key]), 0o600); err != nil {
			return "", fmt.Errorf("cannot hand a secret to Juju: %w", err)
		}
		args = append(args, key+"#file="+path)
	}
	return c.line(ctx, tool, args...)
}
