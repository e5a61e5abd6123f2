package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
)

// AddSecret adds a secret that the model owns, and returns its URI.
func (m *Model) AddSecret(args SecretArgs) (uri string, err error) {
	defer m.change()()
	if len(args.Content) == 0 {
		return "", errors.New("cannot add a secret without content: give at least one key=value")
	}
	s := m.newSecret(modelOwner, nil)
	if err := s.updateByUser(args); err != nil {
		return "", err
	}
	m.secrets[s.id] = s
	return s.uri(), nil
}

// UpdateSecret changes a user's secret. Here and in the other methods on
// secrets, ref is a name, an ID or a URI.
func (m *Model) UpdateSecret(ref string, args SecretArgs) error {
	return m.withUserSecret(ref, func(s *secret) error { return s.updateByUser(args) })
}

func (s *secret) updateByUser(args SecretArgs) error {
	content, err := decodeContent(args.Content)
	if err != nil {
		return err
	}
	if other := s.m.labels[ownerLabel{modelOwner, args.Name}]; other != nil && other != s {
		return fmt.Errorf("secret with name %q already exists", args.Name)
	}
	s.setLabel(cmp.Or(args.Name, s.label))
	s.description, s.updated = cmp.Or(args.Description, s.description), s.m.now()
	s.autoPrune = s.autoPrune || args.AutoPrune
	if len(content) > 0 {
		s.setContent(content)
	}
	s.noteObsolete()
	return nil
}

// GrantSecret lets applications read a user's secret. No hook follows.
func (m *Model) GrantSecret(ref string, apps ...string) error {
	return m.changeGrants(ref, apps, func(s *secret, app string) { s.grants[app] = nil })
}

// RevokeSecret takes a grant back. No hook follows.
func (m *Model) RevokeSecret(ref string, apps ...string) error {
	return m.changeGrants(ref, apps, func(s *secret, app string) { delete(s.grants, app) })
}

func (m *Model) changeGrants(ref string, apps []string, change func(*secret, string)) error {
	return m.withUserSecret(ref, func(s *secret) error {
		for _, app := range apps {
			if _, err := m.app(app); err != nil {
				return err
			}
		}
		for _, app := range apps {
			change(s, app)
		}
		return nil
	})
}

// RemoveSecret removes a revision of a user's secret, or all of it if revision is zero.
func (m *Model) RemoveSecret(ref string, revision int) error {
	return m.withUserSecret(ref, func(s *secret) error {
		switch r := s.revision(revision); {
		case revision == 0:
			s.remove()
		case r == nil:
			return fmt.Errorf("revision %d of secret %q not found", revision, ref)
		default:
			s.removeRevision(r)
		}
		return nil
	})
}

// Secrets describes every secret of the model, oldest first, without content.
func (m *Model) Secrets() []SecretInfo {
	defer m.look()()
	var all []SecretInfo
	for _, s := range m.allSecrets() {
		all = append(all, s.info())
	}
	return all
}

// ShowSecret describes any secret with the content of a revision, the newest if zero.
func (m *Model) ShowSecret(ref string, revision int) (SecretInfo, error) {
	defer m.look()()
	s, err := m.findSecret(ref)
	if err != nil {
		return SecretInfo{}, err
	}
	r := s.revision(cmp.Or(revision, s.latest().number))
	if r == nil {
		return SecretInfo{}, fmt.Errorf("revision %d of secret %q not found", revision, ref)
	}
	info := s.info()
	info.Content = maps.Clone(r.content)
	return info, nil
}

func (s *secret) info() SecretInfo {
	info := SecretInfo{
		ID: s.id, URI: s.uri(), Owner: s.owner, Label: s.label, Description: s.description, Revision: s.latest().number,
		Rotation: s.rotation, Expires: s.latest().expires, Created: s.created, Updated: s.updated, Access: s.access(),
	}
	if s.owner == modelOwner {
		info.Name, info.Label = s.label, ""
	}
	for _, r := range s.revisions {
		info.Revisions = append(info.Revisions, r.number)
	}
	return info
}

func (m *Model) findSecret(ref string) (*secret, error) {
	if id, err := secretID(ref); err == nil && m.secrets[id] != nil {
		return m.secrets[id], nil
	}
	if s := m.labels[ownerLabel{modelOwner, ref}]; s != nil {
		return s, nil
	}
	return nil, errSecretNotFound(ref)
}

func (m *Model) withUserSecret(ref string, f func(*secret) error) error {
	defer m.change()()
	s, err := m.findSecret(ref)
	if err != nil {
		return err
	}
	if s.owner != modelOwner {
		return fmt.Errorf("cannot change secret %q: %s owns it", ref, s.owner)
	}
	return f(s)
}
