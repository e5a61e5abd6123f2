package sim

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"strings"
	"time"
)

// secretByID finds a secret that the controller has, or that this run has added.
func (c *Context) secretByID(id string) *secret {
	if w := c.pending.secrets[id]; w != nil && w.isNew && !w.remove {
		return w.secret
	}
	return c.m.secrets[id]
}

// removes reports whether this run removes s or any revision of it. The agent
// then no longer counts s among those that the unit manages, but still reads it.
func (c *Context) removes(s *secret) bool {
	w := c.pending.secrets[s.id]
	return w != nil && (w.remove || len(w.removeRevisions) > 0)
}

// ownedByLabel finds a secret of the unit or its application by the owner's label.
func (c *Context) ownedByLabel(label string) *secret {
	if w := c.pending.secretLabels[label]; w != nil {
		if s := c.secretByID(w.id); s != nil && s.ownedBy(c.unit) {
			return s
		}
	}
	for _, owner := range []string{c.unit.name, c.unit.app.name} {
		if s := c.m.labels[ownerLabel{owner, label}]; s != nil && !c.relabels(s) {
			return s
		}
	}
	return nil
}

func secretGet(c *call) error {
	uri, label := c.arg(0), c.flags["label"]
	switch {
	case len(c.args) > 2:
		return c.atMost(2)
	case uri == "" && label == "":
		return usagef("require either a secret URI or label")
	case c.on("peek") && c.on("refresh"):
		return usagef("specify one of --peek or --refresh but not both")
	}
	s, err := c.secretToRead(uri, label)
	if err != nil {
		return err
	}
	content, err := c.readSecret(s, label)
	if err != nil {
		return err
	}
	if c.arg(1) == "" {
		return c.print(content)
	}
	key, encode := strings.CutSuffix(c.arg(1), "#base64")
	value, ok := content[key]
	if !ok {
		return fmt.Errorf("secret key value %q not found", key)
	}
	if encode {
		value = base64.StdEncoding.EncodeToString([]byte(value))
	}
	return c.print(value)
}

func (c *call) secretToRead(uri, label string) (*secret, error) {
	u := c.unit
	s := cmp.Or(c.ownedByLabel(label), u.secretLabels[label])
	if uri != "" {
		id, err := secretID(uri)
		if err != nil {
			return nil, err
		}
		labelled := s
		if s = c.secretByID(id); s == nil {
			return nil, errSecretNotFound(id)
		}
		if labelled != nil && labelled != s {
			return nil, errLabelTaken(label)
		}
	}
	switch {
	case s == nil || c.secretByID(s.id) == nil:
		return nil, fmt.Errorf("consumer label %q not found", label)
	case s.ownedBy(u) || s.grantedTo(u.name) || s.grantedTo(u.app.name):
		return s, nil
	case c.m.v4:
		return nil, fmt.Errorf("%q is not allowed to read this secret", u.name)
	}
	return nil, errPermission
}

// readSecret returns the content that the unit is due. Tracking and labels
// change at once, whatever becomes of the run.
func (c *call) readSecret(s *secret, label string) (map[string]string, error) {
	u, newest := c.unit, c.on("peek") || c.on("refresh")
	if w := c.pending.secrets[s.id]; w != nil && (w.isNew || newest && w.content != nil && s.ownedBy(u)) {
		w.track = w.track || c.on("refresh")
		return w.content, nil
	}
	reader := s.consumers[u.name]
	if reader == nil || c.on("refresh") {
		reader = s.track(u)
		c.m.wakeAll()
	}
	if label != "" && c.ownedByLabel(label) != s {
		delete(u.secretLabels, reader.label)
		reader.label, u.secretLabels[label] = label, s
	}
	if newest {
		return s.latest().content, nil
	}
	if s.revision(reader.revision.number) == nil {
		return nil, fmt.Errorf("secret revision %q not found", fmt.Sprintf("%s/%d", s.id, reader.revision.number))
	}
	return reader.revision.content, nil
}

func secretIDs(c *call) error {
	if err := c.atMost(0); err != nil {
		return err
	}
	all := c.m.allSecrets()
	for _, w := range c.pending.secretOrder {
		if w.isNew {
			all = append(all, w.secret)
		}
	}
	var ids []string
	for _, s := range all {
		if c.manages(s) {
			ids = append(ids, s.id)
		}
	}
	return c.print(ids)
}

// manages reports whether the secret is the unit's, or that of the application it leads.
func (c *Context) manages(s *secret) bool {
	return !c.removes(s) && (s.owner == c.unit.name || s.owner == c.unit.app.name && c.isLeader())
}

type secretMetadata struct {
	Revision    int            `json:"revision" yaml:"revision"`
	Label       string         `json:"label" yaml:"label"`
	Owner       string         `json:"owner" yaml:"owner"`
	Description string         `json:"description,omitempty" yaml:"description,omitempty"`
	Rotation    string         `json:"rotation,omitempty" yaml:"rotation,omitempty"`
	Expiry      time.Time      `json:"expiry,omitzero" yaml:"expiry,omitempty"`
	Rotates     time.Time      `json:"rotates,omitzero" yaml:"rotates,omitempty"`
	Access      []secretAccess `json:"access,omitempty" yaml:"access,omitempty"`
}

type secretAccess struct {
	Target string `json:"target" yaml:"target"`
	Scope  string `json:"scope" yaml:"scope"`
	Role   string `json:"role" yaml:"role"`
}

func secretInfoGet(c *call) error {
	ref, label := c.arg(0), c.flags["label"]
	s := c.ownedByLabel(label)
	switch {
	case len(c.args) > 1:
		return c.atMost(1)
	case ref == "" && label == "":
		return usagef("require either a secret URI or label")
	case ref != "" && label != "":
		return usagef("specify either a secret URI or label but not both")
	case ref != "":
		var err error
		if ref, err = secretID(ref); err != nil {
			return err
		}
		s = c.secretByID(ref)
	}
	if s == nil || !c.manages(s) {
		return errSecretNotFound(cmp.Or(ref, label))
	}
	return c.print(map[string]secretMetadata{s.id: c.metadata(s)})
}

func (c *Context) metadata(s *secret) secretMetadata {
	w := cmp.Or(c.pending.secrets[s.id], &secretWrite{})
	latest := &revision{number: 1}
	if !w.isNew {
		latest = s.latest()
	}
	md := secretMetadata{
		Revision: latest.number, Label: cmp.Or(w.label, s.label), Owner: "application",
		Description: cmp.Or(w.description, s.description), Rotation: cmp.Or(w.rotation, s.rotation),
		Expiry:  cmp.Or(w.expires, latest.expires).UTC().Truncate(time.Second),
		Rotates: s.rotateAt.UTC().Truncate(time.Second),
	}
	if s.owner == c.unit.name {
		md.Owner = "unit"
	}
	for _, subject := range s.access() {
		target := "application-" + subject
		if strings.Contains(subject, "/") {
			target = "unit-" + strings.Replace(subject, "/", "-", 1)
		}
		scope := "relation-" + strings.NewReplacer(":", ".", " ", "#").Replace(s.grants[subject].String())
		md.Access = append(md.Access, secretAccess{target, scope, "view"})
	}
	return md
}
