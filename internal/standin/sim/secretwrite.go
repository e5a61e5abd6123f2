package sim

import (
	"cmp"
	"fmt"
	"maps"
	"time"
)

// secretWrite is all that one run does to one secret. Empty fields change nothing.
type secretWrite struct {
	id     string
	secret *secret // nil if there is no such secret, which only the commit finds out
	isNew  bool

	content                      map[string]string
	label, description, rotation string
	expires                      time.Time
	grants                       map[string]*relation
	revokes                      map[string]bool
	removeRevisions              []int
	remove                       bool
	track                        bool // the unit refreshed to the pending content
}

// secretWrite returns the pending write of a secret, starting one if need be.
func (c *Context) secretWrite(id string) *secretWrite {
	p := &c.pending
	if p.secrets == nil {
		p.secrets, p.secretLabels = map[string]*secretWrite{}, map[string]*secretWrite{}
	}
	if p.secrets[id] == nil {
		p.secrets[id] = &secretWrite{id: id, secret: c.m.secrets[id], grants: map[string]*relation{}, revokes: map[string]bool{}}
		p.secretOrder = append(p.secretOrder, p.secrets[id])
	}
	return p.secrets[id]
}

// update takes over the fields of change that are set.
func (c *Context) update(w *secretWrite, change secretWrite) {
	// Content equal to the newest revision is dropped, and so does not undo an
	// earlier secret-set of the same run.
	unchanged := w.secret != nil && !w.isNew && !w.secret.gone && maps.Equal(change.content, w.secret.latest().content)
	if len(change.content) > 0 && !unchanged {
		w.content = change.content
	} else if change.label+change.description+change.rotation == "" && change.expires.IsZero() {
		return
	}
	w.remove, w.removeRevisions = w.remove && w.isNew, nil // of an update and a removal, the later stands
	if change.label != "" {
		delete(c.pending.secretLabels, w.label)
		w.label, c.pending.secretLabels[change.label] = change.label, w
	}
	w.description, w.rotation = cmp.Or(change.description, w.description), cmp.Or(change.rotation, w.rotation)
	w.expires = cmp.Or(change.expires, w.expires)
}

// remove drops one revision, or with 0 the secret. Either way the agent forgets
// all else that this run has done to the secret.
func (c *Context) remove(w *secretWrite, revision int) {
	delete(c.pending.secretLabels, w.label)
	*w = secretWrite{
		id: w.id, secret: w.secret, isNew: w.isNew, grants: map[string]*relation{}, revokes: map[string]bool{},
		remove: w.remove || w.isNew || revision <= 0, removeRevisions: append(w.removeRevisions, revision),
	}
}

func (c *Context) checkSecrets() error {
	u := c.unit
	for _, w := range c.pending.secretOrder {
		s := w.secret
		switch {
		case (s == nil || s.gone) && w.remove:
			continue
		case s == nil || s.gone:
			return errSecretNotFound(w.id)
		case !s.ownedBy(u):
			return fmt.Errorf("cannot change secret %q: %w", w.id, errPermission)
		case s.owner == u.app.name && !u.isLeader():
			return fmt.Errorf("cannot change secret %q: %w", w.id, errNotLeader)
		}
		if other := c.m.labels[ownerLabel{s.owner, w.label}]; other != nil && other != s && !c.releasesLabel(other) {
			return errLabelTaken(w.label)
		}
	}
	return nil
}

// releasesLabel reports whether this run removes or relabels s.
func (c *Context) releasesLabel(s *secret) bool {
	w := c.pending.secrets[s.id]
	return w != nil && w.remove || c.relabels(s)
}

func (c *Context) relabels(s *secret) bool {
	w := c.pending.secrets[s.id]
	return w != nil && !w.isNew && w.label != "" && w.label != s.label
}

func errLabelTaken(label string) error {
	return fmt.Errorf("secret with label %q already exists", label)
}

func (w *secretWrite) apply(u *unit) {
	s, m := w.secret, u.m
	if s == nil || s.gone {
		return
	}
	if w.remove {
		s.remove()
		return
	}
	m.secrets[s.id] = s
	s.setLabel(cmp.Or(w.label, s.label))
	s.description, s.updated = cmp.Or(w.description, s.description), m.now()
	if w.content != nil {
		s.setContent(w.content)
	}
	if w.rotation != "" && w.rotation != s.rotation {
		s.rotation = w.rotation
		s.scheduleRotation()
	}
	if r := s.latest(); !w.expires.IsZero() && !w.expires.Equal(r.expires) {
		r.expires, r.remindAt = w.expires, time.Time{}
		m.secretDue = earliest(m.secretDue, w.expires)
	}
	if w.track {
		s.track(u)
	}
	maps.Copy(s.grants, w.grants)
	maps.DeleteFunc(s.grants, func(subject string, _ *relation) bool { return w.revokes[subject] })
	for _, number := range w.removeRevisions {
		if r := s.revision(number); r != nil {
			s.removeRevision(r)
		}
	}
}
