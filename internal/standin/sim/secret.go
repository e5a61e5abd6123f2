package sim

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"
)

// The secret hooks.
const (
	secretChanged = "secret-changed"
	secretRotate  = "secret-rotate"
	secretExpired = "secret-expired"
	secretRemove  = "secret-remove"
)

// modelOwner owns the secrets that a user adds.
const modelOwner = "<model>"

const day = 24 * time.Hour

// secretRetryDelay is how soon Juju repeats an expiry or a rotation that the charm has not acted on.
const secretRetryDelay = 5 * time.Minute

var rotationPeriods = map[string]time.Duration{
	"never": 0, "hourly": time.Hour, "daily": day, "weekly": 7 * day,
	"monthly": 30 * day, "quarterly": 90 * day, "yearly": 365 * day,
}

type secret struct {
	m           *Model
	id          string
	serial      int
	owner       string         // modelOwner, an application or a unit
	events      *[]secretEvent // the owner's queue; nil for a user's secret
	label       string         // the owner's; for a user's secret, its name
	description string
	rotation    string
	rotateAt    time.Time
	autoPrune   bool
	created     time.Time
	updated     time.Time
	gone        bool

	revisions    []*revision
	lastRevision int
	grants       map[string]*relation // by application or unit; nil if granted by a user
	consumers    map[string]*consumer // by unit
}

type revision struct {
	number   int
	content  map[string]string
	expires  time.Time
	readers  int       // consumers that track it
	remindAt time.Time // when secret-expired is next raised, once it has been
	obsolete bool
}

// consumer is a unit that has read a secret, which its owner can be too.
type consumer struct {
	unit     *unit
	label    string
	revision *revision
}

type ownerLabel struct{ owner, label string }

type secretEvent struct {
	hook     string
	secret   *secret
	revision int
}

// newSecret returns a secret that the model does not hold yet.
func (m *Model) newSecret(owner string, events *[]secretEvent) *secret {
	m.last.secret++
	return &secret{
		m: m, id: m.randomText("0123456789abcdefghijklmnopqrstuv", 19) + "0", serial: m.last.secret,
		owner: owner, events: events, created: m.now(), updated: m.now(),
		grants: map[string]*relation{}, consumers: map[string]*consumer{},
	}
}

func (m *Model) allSecrets() []*secret {
	return slices.SortedFunc(maps.Values(m.secrets), func(a, b *secret) int { return cmp.Compare(a.serial, b.serial) })
}

func (s *secret) uri() string {
	if s.owner == modelOwner {
		return "secret:" + s.id
	}
	return "secret://" + s.m.opts.UUID + "/" + s.id
}

func (s *secret) latest() *revision { return s.revisions[len(s.revisions)-1] }

func (s *secret) revision(number int) *revision {
	if i := slices.IndexFunc(s.revisions, func(r *revision) bool { return r.number == number }); i >= 0 {
		return s.revisions[i]
	}
	return nil
}

func (s *secret) ownedBy(u *unit) bool { return s.owner == u.name || s.owner == u.app.name }

// grantedTo reports whether an application or a unit has a grant. One made over
// a relation ends with it.
func (s *secret) grantedTo(subject string) bool {
	r, ok := s.grants[subject]
	return ok && (r == nil || !r.gone && !r.forgotten)
}

func (s *secret) access() []string {
	return slices.DeleteFunc(sortedKeys(s.grants), func(subject string) bool { return !s.grantedTo(subject) })
}

func (s *secret) setLabel(label string) {
	if old := (ownerLabel{s.owner, s.label}); s.m.labels[old] == s {
		delete(s.m.labels, old)
	}
	if s.label = label; label != "" {
		s.m.labels[ownerLabel{s.owner, label}] = s
	}
}

// setContent adds a revision unless the newest already has that content.
func (s *secret) setContent(content map[string]string) {
	if len(s.revisions) > 0 && maps.Equal(content, s.latest().content) {
		return
	}
	s.lastRevision++
	s.revisions = append(s.revisions, &revision{number: s.lastRevision, content: content})
	for _, c := range s.consumers {
		raise(&c.unit.secretEvents, secretEvent{hook: secretChanged, secret: s})
	}
	s.noteObsolete()
}

func raise(queue *[]secretEvent, e secretEvent) {
	if !slices.Contains(*queue, e) {
		*queue = append(*queue, e)
	}
}

// track moves a unit to the newest revision, making it a consumer if it was none.
func (s *secret) track(u *unit) *consumer {
	c := s.consumers[u.name]
	if c == nil {
		c = &consumer{unit: u}
		s.consumers[u.name] = c
	} else {
		c.revision.readers--
	}
	c.revision = s.latest()
	c.revision.readers++
	s.noteObsolete()
	return c
}

// noteObsolete deals with old revisions that no consumer tracks any more.
func (s *secret) noteObsolete() {
	for _, r := range slices.Clone(s.revisions[:len(s.revisions)-1]) {
		switch {
		case r.readers > 0:
		case s.autoPrune:
			s.revisions = without(s.revisions, r)
		case !r.obsolete && s.events != nil:
			r.obsolete = true
			raise(s.events, secretEvent{secretRemove, s, r.number})
		}
	}
}

// removeRevision removes the whole secret with its last revision.
func (s *secret) removeRevision(r *revision) {
	if s.revisions = without(s.revisions, r); len(s.revisions) == 0 {
		s.remove()
	}
}

func (s *secret) remove() {
	s.gone = true
	s.setLabel("")
	delete(s.m.secrets, s.id)
	for _, c := range s.consumers {
		delete(c.unit.secretLabels, c.label)
	}
}

// forgetInSecrets removes what a deleted application or unit owned, tracked or was granted.
func (m *Model) forgetInSecrets(name string) {
	for _, s := range m.allSecrets() {
		delete(s.grants, name)
		if s.owner == name {
			s.remove()
		} else if c := s.consumers[name]; c != nil {
			c.revision.readers--
			delete(s.consumers, name)
			s.noteObsolete()
		}
	}
}

func (s *secret) scheduleRotation() {
	s.rotateAt = time.Time{}
	if period := rotationPeriods[s.rotation]; period > 0 {
		s.rotateAt = s.m.now().Add(period)
	}
	s.m.secretDue = earliest(s.m.secretDue, s.rotateAt)
}

// checkSecretTimers raises the rotations and expiries that are due.
func (m *Model) checkSecretTimers() {
	m.secretDue = time.Time{}
	for _, s := range m.allSecrets() {
		if m.due(s.rotateAt) {
			raise(s.events, secretEvent{hook: secretRotate, secret: s})
			s.scheduleRotation()
		}
		m.secretDue = earliest(m.secretDue, s.rotateAt)
		for _, r := range s.revisions {
			next := r.expires
			if m.due(next) {
				if r.remindAt.IsZero() || m.due(r.remindAt) {
					r.remindAt = m.now().Add(secretRetryDelay)
					raise(s.events, secretEvent{secretExpired, s, r.number})
				}
				next = r.remindAt
			}
			m.secretDue = earliest(m.secretDue, next)
		}
	}
}

// runSecretHook takes the first event of a queue, and runs its hook unless the
// event has been overtaken.
func (u *unit) runSecretHook(queue *[]secretEvent) {
	e := (*queue)[0]
	*queue = (*queue)[1:]
	s := e.secret
	switch {
	case s.gone, e.revision != 0 && s.revision(e.revision) == nil:
	case e.hook == secretChanged && s.consumers[u.name].revision == s.latest():
	case e.hook == secretRotate:
		h, before := u.secretHook(e), s.lastRevision
		h.done = func() {
			if s.lastRevision == before && !s.rotateAt.IsZero() {
				s.rotateAt = u.m.now().Add(secretRetryDelay)
				u.m.secretDue = earliest(u.m.secretDue, s.rotateAt)
			}
		}
		u.runHook(h)
	default:
		u.runHook(u.secretHook(e))
	}
}

func (u *unit) secretHook(e secretEvent) *hook {
	s, label := e.secret, ""
	if s.ownedBy(u) {
		label = s.label
	}
	if c := s.consumers[u.name]; c != nil && e.hook == secretChanged {
		label = cmp.Or(c.label, label)
	}
	h := &hook{name: e.hook, env: []string{"JUJU_SECRET_ID=" + s.uri(), "JUJU_SECRET_LABEL=" + label}}
	if e.hook == secretRemove || e.hook == secretExpired {
		h.env = append(h.env, "JUJU_SECRET_REVISION="+strconv.Itoa(e.revision))
	}
	return h
}
